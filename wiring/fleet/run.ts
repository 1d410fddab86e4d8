import { join } from 'node:path';
import type { Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { BUNDLE_FOLDER } from '../../host/self.ts';
import { runInParallel } from '../../host/process/threads.ts';
import type { PinTarget } from '../platform/ref.ts';
import { recordedTarget } from '../platform/source.ts';
import { findLocalPlatform } from '../platform/registry.ts';
import { readRepoConfig } from '../repo/config.ts';
import { thrownFindings, type FleetJob, type FleetRow } from './jobs.ts';

export const FLEET_WORKER = join(BUNDLE_FOLDER, 'cli/fleet-worker.js');

export interface FleetRequest extends Omit<FleetJob, 'root' | 'problems' | 'target'> {
  repos: readonly string[];
  /** One platform for all the repos, in place of the one that each records. */
  target?: PinTarget;
  /** What the worker threads run too. */
  work: (job: FleetJob) => Promise<FleetRow>;
  onRow?: (row: FleetRow, index: number) => void;
}

/** Repos that share a platform and a ref share one look at it. */
function targetFinder(ref: string | undefined, computer: Computer): (root: string) => Promise<PinTarget> {
  const targets = new Map<string, Promise<PinTarget>>();
  return async (root) => {
    const config = readRepoConfig(root);
    const key = JSON.stringify([config.source, findLocalPlatform(root, config, computer), ref ?? config.ref]);
    const target = targets.get(key) ?? recordedTarget(config.source, ref ?? config.ref, root, computer);
    targets.set(key, target);
    return target;
  };
}

/** `findings` are about the platforms, and are given once rather than for each repo. */
export async function runFleet({
  repos,
  onRow,
  work,
  target: given,
  ...request
}: FleetRequest): Promise<{ rows: FleetRow[]; findings: Finding[] }> {
  const targetOf = given ? () => Promise.resolve(given) : targetFinder(request.ref, request.computer);
  const computer = { ...request.computer, env: { ...request.computer.env } };
  const findings = new Map<string, Finding>();
  const jobs = await Promise.all(
    repos.map(async (root): Promise<FleetJob> => {
      try {
        const target = await targetOf(root);
        for (const finding of target.findings) findings.set(finding.message, finding);
        return { ...request, computer, root, target: { ...target, findings: [] }, problems: [] };
      } catch (thrown) {
        return { ...request, computer, root, problems: thrownFindings(thrown) };
      }
    }),
  );
  const rows = await runInParallel(jobs, {
    script: FLEET_WORKER,
    work,
    onResult: onRow,
  });
  return { rows, findings: [...findings.values()] };
}
