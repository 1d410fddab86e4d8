// What git will and will not carry to other clones.
import { AGENTS } from '../../core/agents.ts';
import { error, type Finding } from '../../core/findings.ts';
import { WIRED, type RepoView } from '../../core/repo/outputs.ts';
import { compareText, count, quoteArgument } from '../../core/text.ts';
import { runGit, tryGit } from '../../host/git/run.ts';
import type { RepoDisk } from './disk.ts';

const ROOT_INSTRUCTIONS = Object.values(AGENTS).flatMap(({ rivalInstructions = [] }) => rivalInstructions);

export interface InstructionFiles {
  /** AGENTS.md files in subfolders, which count towards Codex's size limit. */
  nested: string[];
  /** Root instruction files that git ignores. They are one person's, and must not shape what everyone gets. */
  personal: string[];
}

export function findInstructionFiles(disk: RepoDisk): InstructionFiles {
  const patterns = ['*/AGENTS.md', '*/AGENTS.override.md', ...ROOT_INSTRUCTIONS];
  const carried = tryGit(disk.root, [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...patterns,
  ])?.split('\0');
  if (!carried) return { nested: [], personal: [] };
  return {
    nested: [...new Set(carried.filter((path) => /\/AGENTS(\.override)?\.md$/.test(path)))],
    personal: ROOT_INSTRUCTIONS.filter((path) => !carried.includes(path) && disk.realPathOf(path) === path),
  };
}

export function viewWithout(view: RepoView, paths: readonly string[]): RepoView {
  return {
    read: (path) => (paths.includes(path) ? undefined : view.read(path)),
    list: (folder) => view.list(folder),
    linkTarget: (path) => (paths.includes(path) ? undefined : view.linkTarget(path)),
  };
}

interface IgnoreMatch {
  source: string;
  line: number;
  pattern: string;
  path: string;
}

/** The last pattern that matches each path, which may be a `!` one. */
export function matchIgnoreRules(
  root: string,
  paths: readonly string[],
  flags: readonly string[],
): IgnoreMatch[] | undefined {
  const { status, stdout } = runGit(root, ['check-ignore', '--stdin', '-z', '--verbose', ...flags], {
    input: paths.join('\0'),
  });
  if (status > 1) return undefined;
  return [...stdout.toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)].map(
    ([, source = '', line, pattern = '', path = '']) => ({ source, line: Number(line), pattern, path }),
  );
}

function ignoreMatches(root: string, paths: readonly string[], flags: readonly string[]): IgnoreMatch[] | undefined {
  return matchIgnoreRules(root, paths, flags)?.filter(({ pattern }) => !pattern.startsWith('!'));
}

/** Such as `build/` or `*.png`, which name no place. One that hides a whole folder of agents' files is meant. */
function isIncidental({ pattern, path }: IgnoreMatch): boolean {
  const name = pattern.replace(/^\*\*\//, '').replace(/\/(\*\*?)?$/, '');
  return !name.includes('/') && !/^\*+$/.test(name) && !name.startsWith('.') && !(path === name);
}

/** Those of `managed` that git ignores by accident, or would but for the exceptions that `last` names. */
export function incidentallyIgnored(disk: RepoDisk, managed: readonly string[], last: readonly string[]): string[] {
  const paths = new Set([WIRED.config, WIRED.manifest, ...managed].map((path) => disk.realPathOf(path)));
  const hidden = (ignoreMatches(disk.root, [...paths], ['--no-index']) ?? []).filter(isIncidental);
  return [...new Set([...last.filter((path) => paths.has(path)), ...hidden.map(({ path }) => path)])].sort(compareText);
}

/** Whether git carries a file that matches `glob` and that `own` shows. */
export function tracksOwnFile(root: string, own: RepoView, glob: string): boolean {
  const paths = tryGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', glob])?.split('\0');
  return (
    paths?.some((path) => path !== '' && !path.startsWith(`${WIRED.folder}/`) && own.read(path) !== undefined) ?? false
  );
}

/**
 * One finding for each ignore pattern that hides managed files, other than those about to be `excepted`.
 * Undefined outside a git repo, where it cannot be told.
 */
export function ignoredFindings(
  disk: RepoDisk,
  managed: readonly string[],
  excepted: readonly string[] = [],
): Finding[] | undefined {
  const paths = [WIRED.config, WIRED.manifest, ...managed]
    .map((path) => disk.realPathOf(path))
    .filter((path) => !excepted.includes(path));
  const all = ignoreMatches(disk.root, paths, ['--no-index']);
  if (!all) return undefined;
  // The repo's own patterns count even for tracked files: Grok skips those, and the next new rule would not be added.
  // One person's patterns count only where they keep a file from being added.
  const isShared = ({ source }: IgnoreMatch): boolean => /^(?!\/|[A-Za-z]:|")(.*\/)?\.gitignore$/.test(source);
  const personal = all.filter((match) => !isShared(match)).map(({ path }) => path);
  const matches = [
    ...all.filter(isShared),
    ...(personal.length > 0 ? (ignoreMatches(disk.root, personal, []) ?? []) : []),
  ];

  const byPattern = new Map<string, IgnoreMatch[]>();
  for (const match of matches)
    byPattern.set(`${match.source}:${match.line}`, [...(byPattern.get(`${match.source}:${match.line}`) ?? []), match]);
  return [...byPattern.values()].map((group) => {
    const { source, line, pattern, path } = group[0]!;
    const others = group.length > 1 ? ` and ${count(group.length - 1, 'other managed file')}` : '';
    const remedy = isIncidental(group[0]!)
      ? 'Run `valox sync`, which adds an exception, or narrow that line'
      : 'Remove or narrow that line';
    const fix = `${remedy}; \`git check-ignore -v --no-index ${quoteArgument(path)}\` shows what still matches.`;
    return error(
      'ignored',
      `"${pattern}" makes git ignore ${path}${others}, so a clone may lack ${others ? 'them' : 'it'}.`,
      { path: source, line, fix },
    );
  });
}
