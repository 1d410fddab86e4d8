// What differs in a private install: its files go where git has none, and git must be blind to all of them.
import { posix } from 'node:path';
import type { AgentId } from '../../../core/agents.ts';
import { error, ValoxError, type Finding } from '../../../core/findings.ts';
import type { Step } from '../../../core/plan/step.ts';
import type { Layout } from '../../../core/repo/layout.ts';
import { manifestPaths, type Manifest } from '../../../core/repo/manifest.ts';
import { WIRED } from '../../../core/repo/outputs.ts';
import { count, quoteArgument } from '../../../core/text.ts';
import { git, tryGit } from '../../../host/git/run.ts';
import { atomically } from '../../../host/transaction/index.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import type { Rendered } from '../../../renderers/model.ts';
import { asPrivate } from '../../../renderers/private.ts';
import { applySteps, repoScope } from '../../transaction.ts';
import type { RepoDisk } from '../disk.ts';
import { matchIgnoreRules } from '../git-view.ts';
import { excludeFromGit } from './exclude.ts';

const TRACKED = ['--cached'];
const SHOWN_AS_NEW = ['--others', '--exclude-standard'];

const inOwnFolder = (path: string): boolean => path.startsWith(`${WIRED.folder}/`);

/** Tells which of `paths` git lists. Case is folded, as Windows and macOS would write over another spelling. */
function listedByGit(disk: RepoDisk, flags: readonly string[], paths: readonly string[]): (path: string) => boolean {
  const tops = new Set(paths.map((path) => `:(literal,icase)${disk.realPathOf(path).split('/')[0]}`));
  const listed = new Set(
    git(disk.root, ['ls-files', '-z', ...flags, '--', ...tops])
      .toLowerCase()
      .split('\0'),
  );
  return (path) => listed.has(disk.realPathOf(path).toLowerCase());
}

/** Takes the steps once git is told to ignore all that `manifest` lists. Call it inside `asOnlyWriter`. */
export function applyOutOfSight(disk: RepoDisk, steps: readonly Step[], manifest: Manifest): void {
  const paths = [WIRED.config, WIRED.folder, ...manifestPaths(manifest).filter((path) => !inOwnFolder(path))];
  atomically(repoScope(disk.root), () => {
    excludeFromGit(
      disk.root,
      paths.map((path) => disk.realPathOf(path)),
    );
    applySteps(disk, steps);
  });
}

/** A pull writes over an ignored file without asking. What git tracks is the repo's from then on. */
export function withoutTracked(disk: RepoDisk, last: Manifest): Manifest {
  const isTracked = listedByGit(disk, TRACKED, [WIRED.config, ...manifestPaths(last)]);
  const keep = <T>(records: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(records).filter(([path]) => inOwnFolder(path) || !isTracked(path)));
  return { ...last, files: keep(last.files), blocks: keep(last.blocks), json: keep(last.json) };
}

/** No managed block, as its file is the repo's to have. Who needs one, or skips what .gitignore names, is told by the hook. */
export function privateLayout(root: string, { links }: Layout, agents: readonly AgentId[]): Layout {
  const byHook = agents.filter((agent) => {
    const files = RENDERERS[agent].ruleFiles;
    if (!files?.skipsIgnored) return !files;
    const matches = matchIgnoreRules(root, [files.path('valox', 'any')], ['--no-index']) ?? [];
    return matches.some(({ source, pattern }) => !pattern.startsWith('!') && !source.endsWith('info/exclude'));
  });
  return { readers: [], bridges: {}, links, ...(byHook.length > 0 && { byHook }) };
}

export function refuseVisibleRecords(disk: RepoDisk): void {
  if (tryGit(disk.root, ['ls-files', '--', WIRED.config, WIRED.folder]))
    throw new ValoxError(
      `Git tracks Valox's files in ${disk.root}, so the install cannot be private.`,
      `If the repo is wired for everyone, run \`valox sync\`. If you staged them by mistake, run \`git rm -r --cached --ignore-unmatch ${WIRED.config} ${WIRED.folder}\`.`,
    );
  const [match] = matchIgnoreRules(disk.root, [WIRED.config], ['--no-index']) ?? [];
  if (match?.pattern.startsWith('!'))
    throw new ValoxError(
      `"${match.pattern}" in ${match.source} keeps ${WIRED.config} in git's sight, so the install cannot be private.`,
      'Use the plugin here instead: `valox marketplace install`.',
    );
}

export function privateOutputs(
  pin: Rendered,
  agents: readonly AgentId[],
  layout: Layout,
  disk: RepoDisk,
  last: Manifest,
): Rendered {
  const ours = new Set(manifestPaths(last));
  const open = { isTaken: () => false, isUnignored: () => false, hasRunBits: true };
  const paths = [...pin.outputs, ...asPrivate(pin.outputs, agents, [], open).outputs]
    .map(({ path }) => path)
    .filter((path) => !inOwnFolder(path));
  const [isTracked, isNew] = [listedByGit(disk, TRACKED, paths), listedByGit(disk, SHOWN_AS_NEW, paths)];
  // Once a .gitignore of ours answers for a path, the `!` pattern that called for it no longer shows.
  const matches = matchIgnoreRules(disk.root, [...new Set(paths.map((path) => disk.realPathOf(path)))], ['--no-index']);
  const unignored = new Set(
    matches?.filter(({ pattern, source }) => pattern.startsWith('!') || ours.has(source)).map(({ path }) => path),
  );
  const isOthers = (path: string): boolean =>
    !ours.has(path) &&
    (posix.basename(path) === '.gitignore' ? !!disk.read(path) : isNew(path) && !path.endsWith('.local.json'));
  const { outputs, findings } = asPrivate(pin.outputs, agents, layout.byHook ?? [], {
    isTaken: (path) => !inOwnFolder(path) && (isTracked(path) || isOthers(path)),
    isUnignored: (path) => unignored.has(disk.realPathOf(path)),
    hasRunBits: disk.hasRunBits(),
  });
  return { outputs, findings: [...pin.findings, ...findings] };
}

/** The counterpart of `ignoredFindings`: here it is a fault that git sees a managed file. */
export function visibleFindings(disk: RepoDisk, managed: readonly string[]): Finding[] {
  const paths = [WIRED.config, WIRED.manifest, ...managed];
  const [first, ...more] = paths.filter(listedByGit(disk, [...TRACKED, ...SHOWN_AS_NEW], paths));
  if (!first) return [];
  const others = more.length > 0 ? ` and ${count(more.length, 'other')}` : '';
  return [
    error('private-visible', `Git sees this file${others} of a private install.`, {
      path: first,
      fix: `Run \`valox sync\`. If you staged it by mistake, first run \`git rm --cached ${quoteArgument(first)}\`.`,
    }),
  ];
}
