import { join } from 'node:path';
import type { Finding } from '../../core/findings.ts';
import type { Machine } from '../../core/machine.ts';
import { BUNDLE_FOLDER } from '../../host/self.ts';
import { runInParallel } from '../../host/threads.ts';
import type { PinTarget } from '../platform-ref.ts';
import { recordedTarget } from '../platform-source.ts';
import { localPlatformOf } from '../registry.ts';
import { readRepoConfig } from '../repo-config.ts';
import { findingsOf, runJob, type FleetJob, type FleetRow } from './jobs.ts';

export interface FleetRequest extends Omit<FleetJob, 'root' | 'problems' | 'target'> {
  repos: readonly string[];
  /** One platform for all the repos, in place of the one that each records. */
  target?: PinTarget;
  onRow?: (row: FleetRow, index: number) => void;
}

/** Repos that share a platform and a ref share one look at it. */
function targetFinder(ref: string | undefined, machine: Machine): (root: string) => Promise<PinTarget> {
  const targets = new Map<string, Promise<PinTarget>>();
  return async (root) => {
    const config = readRepoConfig(root);
    const key = JSON.stringify([config.source, localPlatformOf(root, config, machine), ref ?? config.ref]);
    const target = targets.get(key) ?? recordedTarget(config.source, ref ?? config.ref, root, machine);
    targets.set(key, target);
    return target;
  };
}

/** `findings` are about the platforms, and are given once rather than for each repo. */
export async function runFleet({
  repos,
  onRow,
  target: given,
  ...request
}: FleetRequest): Promise<{ rows: FleetRow[]; findings: Finding[] }> {
  const targetOf = given ? () => Promise.resolve(given) : targetFinder(request.ref, request.machine);
  const machine = { ...request.machine, env: { ...request.machine.env } };
  const findings = new Map<string, Finding>();
  const jobs = await Promise.all(
    repos.map(async (root): Promise<FleetJob> => {
      try {
        const target = await targetOf(root);
        for (const finding of target.findings) findings.set(finding.message, finding);
        return { ...request, machine, root, target: { ...target, findings: [] }, problems: [] };
      } catch (thrown) {
        return { ...request, machine, root, problems: findingsOf(thrown) };
      }
    }),
  );
  const rows = await runInParallel(jobs, {
    script: join(BUNDLE_FOLDER, 'fleet-worker.js'),
    work: runJob,
    onResult: onRow,
  });
  return { rows, findings: [...findings.values()] };
}
