// The two policies that a backtest compares, for each repo.
import { relative } from 'node:path';
import { enclosingPlatform, locatePlatform, listProjects } from '../../authoring/platform.ts';
import { readWorkTreeLayers } from '../../authoring/work-tree.ts';
import { cached } from '../../core/cached.ts';
import { hasErrors, ValoxError, type Finding } from '../../core/findings.ts';
import { LIMITS } from '../../core/limits.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { formatBytes } from '../../core/text.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { mergeUnderLocks } from '../../guards/policy/locks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { readFileOrPipe, realPath, stat } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { checkExamples } from '../../wiring/repo/guard-examples.ts';
import { readPlatform } from '../../wiring/platform/read.ts';
import { resolveRef } from '../../wiring/platform/ref.ts';
import {
  chooseRulebooks,
  owningRepo,
  projectIn,
  buildRulebook,
  wiredHere,
  type Rulebook,
  type Standpoint,
} from '../replay/rulebook.ts';
import type { SessionRepo } from '../transcripts/projects.ts';
import { changedGuards } from './changed.ts';

export interface DraftRequest extends Standpoint {
  /** A policy.yaml. Absent means the platform's work tree. */
  file?: string;
  /** A commit of the platform to compare with, in place of what is in force. */
  against?: string;
}

export interface Comparison {
  id: number;
  current: Rulebook;
  draft: Pick<Rulebook, 'label' | 'policy'>;
  /** See `changedGuards`. */
  changed: Policy[];
}

function readDraft(path: string): Uint8Array {
  const size = stat(path)?.size ?? 0;
  if (size > LIMITS.sourceFileBytes)
    throw new ValoxError(`${path} is larger than the limit of ${formatBytes(LIMITS.sourceFileBytes)}.`);
  const bytes = readFileOrPipe(path);
  if (!bytes)
    throw new ValoxError(
      `There is no draft policy at ${path}.`,
      "Give the path of a policy.yaml, or none to try the platform's work tree.",
    );
  return bytes;
}

function isLayerPolicy(platform: string, file: string): boolean {
  return /^(?:shared|(?:groups|consumers)\/[^/]+)\/policy\.yaml$/.test(
    relative(platform, realPath(file) ?? file).replaceAll('\\', '/'),
  );
}

export function chooseComparisons(request: DraftRequest): (repo: SessionRepo | undefined) => Comparison {
  const { cwd, computer, file, against } = request;
  const bytes = file === undefined ? undefined : readDraft(file);
  // A layer's own policy.yaml is not a further layer: what has been taken out of it must show too.
  const home = file === undefined ? undefined : enclosingPlatform(realPath(file) ?? file);
  const usesWorkTree = file === undefined || (home !== undefined && isLayerPolicy(home, file));
  const here = wiredHere(request);
  const usesPlatform =
    usesWorkTree || against !== undefined || (!here && (request.source ?? enclosingPlatform(cwd)) !== undefined);
  const platform = usesPlatform ? (usesWorkTree && home) || locatePlatform(cwd, request.source, computer) : undefined;
  const projects = platform ? listProjects(platform) : [];
  const inForce = chooseRulebooks(request);
  const committed = cached((project: string | undefined): Rulebook => {
    const folder = platform!;
    const commit =
      against === undefined
        ? tryGit(folder, ['rev-parse', '--verify', 'HEAD'])
        : resolveRef(folder, against, folder).commit;
    const layers = commit ? readPlatform(folder).pin(commit, project ?? '').layers : [];
    return buildRulebook(
      commit ? `the platform at ${shortId(commit)}` : 'the built-in policy',
      layers,
      computer,
      project,
    );
  });
  const workTree = cached((project: string | undefined) =>
    buildRulebook(`the work tree of ${platform}`, readWorkTreeLayers(platform!, project), computer, project),
  );
  let made = 0;
  const compare = cached((current: Rulebook) =>
    cached((project: string | undefined): Comparison => {
      const draft = usesWorkTree
        ? workTree(project)
        : { label: `${file} on top of it`, policy: withDraft(current.policy, file!, bytes!) };
      return { id: made++, current, draft, changed: changedGuards(current.policy, draft.policy) };
    }),
  );
  return (repo) => {
    const owner = owningRepo(repo, here);
    const project = projectIn(projects, owner, request.project);
    const usesPin = !platform || (against === undefined && here !== undefined && owner?.root === here.root);
    return compare(usesPin ? inForce(repo) : committed(project))(project);
  };
}

/** The draft as one more layer. A custom guard in it replaces the one of the same id. */
function withDraft(current: Policy, path: string, bytes: Uint8Array): Policy {
  const { policy, findings } = compilePolicy([
    { path: 'policy.yaml', bytes, executable: false, origin: { layer: 'machine', path } },
  ]);
  // The draft may set a guard that only the current policy declares.
  const isSound = ({ message }: Finding): boolean =>
    current.declared?.some(({ id }) => message.includes(`no guard "${id}"`)) ?? false;
  const problems = [...findings, ...checkExamples(policy)].flatMap((finding): Finding[] => {
    if (finding.code !== 'unknown-guard') return [finding];
    return isSound(finding) ? [] : [{ ...finding, severity: 'error' }];
  });
  if (hasErrors(problems))
    throw new ValoxError(`The draft at ${path} has errors.`, 'Correct them, then run this again.', problems);
  const declared = current.declared?.filter(({ id }) => !policy.declared?.some((guard) => guard.id === id));
  return mergeUnderLocks({ ...current, declared }, policy, false);
}
