// The drift report: parity, and then everything that only this machine can tell.
import { dirname, join } from 'node:path';
import { distinct, error, errorMessage, ValoxError, warning, type Finding } from '../core/findings.ts';
import { manifestPaths } from '../core/repo/manifest.ts';
import { ownView } from '../core/plan/plan.ts';
import { findGitFolder } from '../host/git/folder.ts';
import { PRIVATE_LIMIT } from '../renderers/private.ts';
import type { Diagnosis, DiagnosisRequest } from '../session/state/diagnosis.ts';
import { openDisk } from '../wiring/repo/disk.ts';
import { checkParity, type Parity } from '../wiring/repo/parity.ts';
import { undoFile } from '../wiring/transaction.ts';
import type { DoctorCheck, Patient } from './check.ts';
import { agentVersionsCheck } from './checks/agent-versions.ts';
import { behindCheck } from './checks/behind.ts';
import { betterSyncCheck } from './checks/better-sync.ts';
import { cloneSetupCheck } from './checks/clone-setup.ts';
import { localDeliveryCheck } from './checks/local-delivery.ts';
import { machinePolicyCheck } from './checks/machine-policy.ts';
import { looseningCheck } from './checks/loosening.ts';
import { nestedWorktreesCheck } from './checks/nested-worktrees.ts';
import { shadowingCheck } from './checks/shadowing.ts';
import { stateFolderCheck } from './checks/state-folder.ts';
import { subfolderStartCheck } from './checks/subfolder-start.ts';
import { trustCheck } from './checks/trust.ts';

/** Keyed by what each looks at, for the message when one cannot run. */
const CHECKS: Record<string, DoctorCheck> = {
  'how far the pin is behind': behindCheck,
  'delivery on this machine': localDeliveryCheck,
  'local rules that hide pinned ones': shadowingCheck,
  'what the machine layer loosens': looseningCheck,
  'the layout': betterSyncCheck,
  "this clone's set-up": cloneSetupCheck,
  "the agents' trust": trustCheck,
  "the agents' versions": agentVersionsCheck,
  "the machine layer's policy": machinePolicyCheck,
  VALOX_HOME: stateFolderCheck,
  worktrees: nestedWorktreesCheck,
  "the session's folder": subfolderStartCheck,
};

const STANDING_LIMITS = [
  PRIVATE_LIMIT,
  'mcp-limit',
  'subagent-limit-not-held',
  'skill-not-manual',
  'skill-description-too-long',
  'link-not-delivered',
  'formatter-unaware',
];

/** What an agent cannot do, or a cut that takes only the repo's own text. It is no drift, and would be repeated in every session. */
function isStandingLimit({ code, severity }: Finding): boolean {
  return STANDING_LIMITS.includes(code) || (severity === 'warning' && code.endsWith('-cut'));
}

async function attempt(subject: string, check: DoctorCheck, patient: Patient): Promise<Finding[]> {
  try {
    return await check(patient);
  } catch (thrown) {
    const fix = thrown instanceof ValoxError ? thrown.fix : undefined;
    return [warning('not-run', `NOT RUN: checking ${subject}. ${errorMessage(thrown).split('\n')[0]}`, { fix })];
  }
}

/** The files that decide what git ignores among ours. */
function ignoreRulePaths(root: string, managed: readonly string[]): string[] {
  const folders = new Set(['.']);
  for (const path of managed)
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  const common = findGitFolder(root)?.common;
  return [
    ...[...folders].map((folder) => join(root, folder, '.gitignore')),
    ...(common ? [join(common, 'info', 'exclude')] : []),
  ];
}

export async function diagnose(request: DiagnosisRequest): Promise<Diagnosis> {
  const watched = new Set([undoFile(request.root) ?? request.root]);
  const watch = (path: string): void => void watched.add(path);
  const disk = openDisk(request.root, watch);
  let parity: Parity;
  try {
    parity = checkParity(disk, request.computer);
  } catch (thrown) {
    if (!(thrown instanceof ValoxError) || !request.session) throw thrown;
    parity = { findings: [error('not-run', `NOT RUN: checking parity. ${thrown.message}`, { fix: thrown.fix })] };
  }

  const { findings, repo } = parity;
  if (repo) {
    const { manifest, config, compiled } = repo;
    ignoreRulePaths(disk.root, manifestPaths(manifest)).forEach(watch);
    const rendering = { sources: compiled.sources, agents: config.agents, layout: manifest.layout };
    const patient: Patient = {
      ...request,
      ...repo,
      root: disk.root,
      disk,
      own: ownView(disk, manifest),
      rendering,
      watch,
    };
    for (const [subject, check] of Object.entries(CHECKS)) findings.push(...(await attempt(subject, check, patient)));
  }
  const reported = findings.filter((finding) => !request.session || !isStandingLimit(finding));
  return { findings: distinct(reported).map((finding) => ({ ...finding, diff: undefined })), watched: [...watched] };
}
