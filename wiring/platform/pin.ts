// Moving a repo to a commit of a platform: the part that install and update share.
import { join } from 'node:path';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { shortId, type CommitInfo } from '../../core/snapshot/objects.ts';
import type { Snapshot } from '../../core/snapshot/snapshot.ts';
import { changesBetween, type SourceChange } from '../../core/sources/changes.ts';
import { allSources } from '../../core/sources/kinds/index.ts';
import { PROJECT_CONFIG } from '../../core/sources/layers.ts';
import { nameProblem } from '../../core/sources/names.ts';
import { didYouMean } from '../../core/suggest.ts';
import { describeLoosening } from '../../guards/policy/compare.ts';
import { BUNDLE_FOLDER } from '../../host/self.ts';
import { compilePin, type Compiled } from '../repo/compile.ts';
import { converge, type Converged, type WriteOptions } from '../repo/converge.ts';
import { openDisk } from '../repo/disk.ts';
import { checkExamples } from '../repo/guard-examples.ts';
import type { PinTarget } from './ref.ts';
import type { PlatformReader } from './read.ts';
import { rememberCheckout, rememberInstallation, rememberRepo } from './registry.ts';
import { readSnapshot } from '../repo/state.ts';

export interface Pinned extends Converged {
  root: string;
  target: PinTarget;
  commit: CommitInfo;
  compiled: Compiled;
  /** The pin before, when there was one. */
  from?: string;
  hasProjectLayer: boolean;
  groups: string[];
  changes: SourceChange[];
}

interface PinRequest extends WriteOptions {
  root: string;
  command: 'install' | 'update';
  config: Pick<RepoConfig, '$schema' | 'project' | 'agents' | 'ci' | 'private'>;
  target: PinTarget;
  platform: PlatformReader;
  /** Accept that the project's folder has gone from the platform. */
  dropProject?: boolean;
  /** Render the target as a draft, and leave the repo's records at this pin. */
  draftOver?: { config: RepoConfig; snapshot: Snapshot };
}

export function requireProjectAt(platform: PlatformReader, commit: string, project: string): void {
  const projects = [...(platform.projectsAt(commit)?.keys() ?? [])];
  if (projects.includes(project)) return;
  const known =
    projects.length > 0
      ? ` Its projects: ${projects.slice(0, 12).join(', ')}${projects.length > 12 ? ', ...' : ''}.`
      : '';
  throw new ValoxError(
    `The platform has no folder consumers/${project}/ at ${shortId(commit)}.${didYouMean(project, projects) || known}`,
    'Commit that folder in the platform, or leave out --project to get the shared rules alone.',
  );
}

/** A renamed or mistakenly deleted folder would otherwise strip a repo of its own rules without a word. */
function refuseVanishedProject(
  { platform, target, config }: PinRequest,
  changes: readonly SourceChange[],
  before: Compiled,
  now: Compiled,
): void {
  const hasConfig = ({ pinned }: Compiled): boolean =>
    pinned.layers.some(({ kind, files }) => kind === 'project' && files.some(({ path }) => path === PROJECT_CONFIG));
  const lost = changes
    .filter(({ change, origin }) => change === 'removed' && origin.layer === 'project')
    .map(({ name }) => name);
  if (hasConfig(before) && changes.length > 0 && now.pinned.snapshot.projectTree === null) lost.push(PROJECT_CONFIG);
  const remains = hasConfig(now) || allSources(now.sources).some(({ source }) => source.origin.layer === 'project');
  if (remains || lost.length === 0) return;
  const others = [...(platform.projectsAt(target.commit)?.keys() ?? [])].filter((name) => name !== config.project);
  throw new ValoxError(
    `Everything in consumers/${config.project}/ is gone at ${shortId(target.commit)}, and ${lost
      .slice(0, 5)
      .join(', ')} did not move to shared/.${didYouMean(config.project, others)} Nothing was changed.`,
    'If the folder was renamed, run `valox update --project NEW-NAME`. If it was meant to go, run `valox update --drop-project`.',
  );
}

function reviewFindings(before: Compiled, now: Compiled, changes: readonly SourceChange[]): Finding[] {
  return [
    ...changes
      .filter(({ runsCode }) => runsCode)
      .map(({ kind, name, change, origin, callOut }) =>
        warning(
          'code-changed',
          callOut ?? `The ${kind} ${name} was ${change}, and holds code that runs on your machine.`,
          {
            path: origin.path,
            fix: 'Read it before you commit this update.',
          },
        ),
      ),
    ...describeLoosening(before.policy, now.policy).map((sentence) =>
      warning('guard-loosened', `Guards are loosened. ${sentence}`),
    ),
  ];
}

/** Call it inside `asOnlyWriter`. */
export function pinRepo(request: PinRequest): Pinned {
  const { root, target, platform, computer } = request;
  const { project, agents } = request.config;
  const badName = nameProblem(project);
  if (badName) throw new ValoxError(`The project name "${project}" ${badName}.`, 'Give another with --project.');

  const pinned = platform.pin(target.commit, project);
  const compiled = { ...compilePin(pinned), draftOver: request.draftOver?.snapshot };
  compiled.findings.push(...checkExamples(compiled.policy));
  const previous = readSnapshot(openDisk(root)).value;
  const before = previous && compilePin(previous);
  const changes = before ? changesBetween(before.sources, compiled.sources, agents) : [];
  const sourcesAreSound = compiled.findings.every(({ severity, code }) => severity !== 'error' || code === 'no-rules');
  if (sourcesAreSound && before?.pinned.snapshot.project === project && !request.dropProject)
    refuseVanishedProject(request, changes, before, compiled);

  const config = request.draftOver?.config ?? {
    ...request.config,
    source: target.source,
    ref: target.follow,
    commit: target.commit,
  };
  let converged: Converged;
  try {
    converged = converge({ ...request, config, compiled, previous: before });
  } catch (thrown) {
    // An uncommitted source is the likeliest reason why a commit has no rules, or broken ones.
    if (!(thrown instanceof ValoxError)) throw thrown;
    throw new ValoxError(thrown.message, thrown.fix, [...target.findings, ...thrown.findings]);
  }
  if (!request.dryRun && !converged.stopped) {
    rememberRepo(root, computer);
    rememberInstallation(join(BUNDLE_FOLDER, 'valox.js'), computer);
    if (target.checkout) rememberCheckout(target.source, target.checkout, computer);
  }
  return {
    ...converged,
    root,
    target,
    commit: pinned.commit,
    compiled,
    from: previous?.snapshot.commit,
    hasProjectLayer: pinned.snapshot.projectTree !== null,
    groups: [...pinned.snapshot.groupTrees.keys()],
    changes,
    findings: [...target.findings, ...(before ? reviewFindings(before, compiled, changes) : []), ...converged.findings],
  };
}
