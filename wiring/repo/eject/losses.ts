// What an ejected repo no longer has, because only Valox could do it.
import { VERIFIER } from '../../../core/agents.ts';
import { warning, type Finding } from '../../../core/findings.ts';
import { manifestPaths, type Manifest } from '../../../core/repo/manifest.ts';
import { WIRED, type JsonOutput, type RepoView } from '../../../core/repo/outputs.ts';
import { someOf, toBuffer } from '../../../core/text.ts';
import { isForAgents, type PlainFile } from '../../../renderers/plain/files.ts';
import { isStartedFromRoot } from '../../../renderers/plain/servers.ts';
import { readSnapshot } from '../state.ts';

const NEEDS_VALOX = /`valox [a-z]|^\s*valox [a-z]|\.valox[/.]/m;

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
  servers: readonly JsonOutput[],
): Finding[] {
  const about = (code: string, names: readonly string[], message: string, fix: string): Finding[] =>
    names.length > 0 ? [warning(code, `${message}: ${someOf([...new Set(names)])}.`, { fix })] : [];
  return [
    warning('not-kept', `Plain files cannot keep: ${lostFeatures(repo, last).join('; ')}.`),
    ...about(
      'needs-valox',
      files
        .filter(({ content }) => NEEDS_VALOX.test(toBuffer(content).toString('latin1')))
        .map(({ path }) => /(?<=(^|\/)skills\/)[^/]+/.exec(path)?.[0] ?? path),
      'These still tell an agent to use Valox',
      'Reword or delete them, unless everyone here has the `valox` command.',
    ),
    ...about(
      'mcp-relative-paths',
      servers.flatMap(({ entries }) => entries.filter(({ value }) => isStartedFromRoot(value)).map(({ at }) => at[1]!)),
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
