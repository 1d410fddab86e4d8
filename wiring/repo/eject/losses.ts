// What an ejected repo no longer has, because only Valox could do it.
import { posix } from 'node:path';
import { VERIFIER } from '../../../core/agents.ts';
import { warning, type Finding } from '../../../core/findings.ts';
import { manifestPaths, type Manifest } from '../../../core/repo/manifest.ts';
import { WIRED, type JsonOutput, type RepoView } from '../../../core/repo/outputs.ts';
import { someOf, toBuffer } from '../../../core/text.ts';
import { isForAgents, type PlainFile } from '../../../renderers/plain/files.ts';
import { launchedFromRoot } from '../../../renderers/plain/servers.ts';
import { DIGEST_FOLDER } from '../../../renderers/rule-digest.ts';
import { readSnapshot } from '../state.ts';

/** The rules that were between the markers, as they will read. */
export interface PlainBlock {
  path: string;
  text: string;
}

/** The name of the skill, rule or subagent that a file is, or is part of. */
const sourceName = (path: string): string =>
  /(?<=(^|\/)skills\/)[^/]+/.exec(path)?.[0] ??
  posix
    .basename(path)
    .replace(/^shared(-\d+)?\.(?=.*\.)/, '')
    .split('.')[0]!;

/** A block or a digest holds many rules, so it goes by its path. */
function speakingOfValox(files: readonly PlainFile[], blocks: readonly PlainBlock[]): string[] {
  const speaks = (text: string): boolean => /\bvalox\b/i.test(text);
  return [
    ...files
      .filter(({ content }) => speaks(toBuffer(content).toString('latin1')))
      .map(({ from, path }) => (from.startsWith(`${DIGEST_FOLDER}/`) ? path : sourceName(path))),
    ...blocks.filter(({ text }) => speaks(text)).map(({ path }) => path),
  ];
}

function lostFeatures(repo: RepoView, last: Manifest): string[] {
  const paths = manifestPaths(last);
  const layers = readSnapshot(repo).value?.layers ?? [];
  const hasLessons = layers.some(({ files }) => files.some(({ path }) => path.startsWith('lessons/')));
  return Object.entries({
    'the guards, gates and checkpoints': true,
    'the lessons': hasLessons,
    "the platform's own hooks": paths.some((path) => path.startsWith(`${WIRED.userHooks}/`)),
    'the hold on the verifier, whose verdict nothing checks any more': paths.some((path) => path.includes(VERIFIER)),
  }).flatMap(([feature, had]) => (had ? [feature] : []));
}

export function ejectionFindings(
  repo: RepoView,
  last: Manifest,
  files: readonly PlainFile[],
  blocks: readonly PlainBlock[],
  servers: readonly JsonOutput[],
): Finding[] {
  const about = (code: string, names: readonly string[], message: string, fix: string): Finding[] =>
    names.length > 0 ? [warning(code, `${message}: ${someOf([...new Set(names)], 20)}.`, { fix })] : [];
  return [
    warning('not-kept', `Plain files cannot keep: ${lostFeatures(repo, last).join('; ')}.`),
    ...about(
      'needs-valox',
      speakingOfValox(files, blocks),
      'The text of these still speaks of Valox',
      'Reword or delete them, unless everyone here has the `valox` command.',
    ),
    ...about(
      'mcp-relative-paths',
      servers.flatMap(({ path, entries }) =>
        entries.filter(({ value }) => launchedFromRoot(path, value)).map(({ at }) => at[1]!),
      ),
      "These MCP servers have relative paths, which now work only in a session that starts at the repo's root",
      'Start sessions there.',
    ),
    ...about(
      'missing',
      Object.keys(last.files).filter((path) => isForAgents(path) && !repo.read(path)),
      'These managed files had been deleted, and stay so',
      'If that was not meant, copy them from an earlier commit.',
    ),
  ];
}
