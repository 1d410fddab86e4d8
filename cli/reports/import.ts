import { basename, join } from 'node:path';
import { absolutePath, fromRoot, isInside } from '../../authoring/import/find.ts';
import type { ImportPlan } from '../../authoring/import/index.ts';
import { isNew, type Entry } from '../../authoring/import/plan.ts';
import type { Reading } from '../../authoring/import/read.ts';
import type { Removal } from '../../authoring/import/remove.ts';
import type { Finding } from '../../core/findings.ts';
import { describeWhenLoaded } from '../../core/sources/kinds/rules.ts';
import { count } from '../../core/text.ts';
import type { Invocation } from '../command.ts';
import { withWarningsFolded } from './fleet.ts';

const SKIPPED: Record<NonNullable<Reading['skipped']>, string> = {
  'own-output': "Valox's own output",
  generated: 'generated from the rulesync or ruler sources',
  link: 'only a link to another file',
  pointer: 'only an import of another file',
  empty: 'it has no text',
  private: 'marked as private',
};

/** A path as short as it can be from `cwd`. */
export function shownFrom(cwd: string, path: string): string {
  return isInside(cwd, path) ? fromRoot(cwd, path) || basename(path) : path;
}

/** Past this, the screen shows counts. */
const MOST_LINES = 12;
const MOST_WARNINGS = 4;

function noun({ original, source }: Entry): string {
  if (original.format.id === 'command') return 'command';
  return { skills: 'skill', agents: 'subagent', mcp: 'MCP server' }[source.kind] ?? 'rule';
}

export function tally(entries: readonly Entry[]): string {
  const nouns = entries.map(noun);
  const parts = [...new Set(nouns)].map((each) => count(nouns.filter((other) => other === each).length, each));
  return parts.join(', ') || 'nothing new';
}

function capped(lines: readonly string[]): string[] {
  const rest = lines.length - MOST_LINES;
  return rest > 1 ? [...lines.slice(0, MOST_LINES), `And ${rest} more; --json has them all.`] : [...lines];
}

function entryLine(entry: Entry): string {
  const { status, source } = entry;
  const what = source.rule ? describeWhenLoaded(source.rule) : noun(entry);
  if (status === 'edited') return `  imported before as ${source.fullPath}, which has been edited since`;
  return status === 'present' ? `  already in ${source.fullPath}` : `  -> ${source.fullPath} (${what})`;
}

function fileLines({ readings, entries }: ImportPlan, cwd: string): string[] {
  const ownOutput = readings.filter(({ skipped }) => skipped === 'own-output').length;
  return [
    ...readings.flatMap(({ original, skipped }) => {
      const path = shownFrom(cwd, absolutePath(original));
      if (skipped) return skipped === 'own-output' ? [] : [`${path}  skipped: ${SKIPPED[skipped]}`];
      const lines = entries.filter((entry) => entry.original === original).map(entryLine);
      return lines.length > 1 ? [path, ...lines] : lines.map((line) => path + line);
    }),
    ...(ownOutput > 0 ? [`Skipped ${count(ownOutput, 'file')} of ${SKIPPED['own-output']}.`] : []),
  ];
}

export function importLines(plan: ImportPlan, cwd: string): string[] {
  const lines = fileLines(plan, cwd);
  if (lines.length <= MOST_LINES) return lines;
  const repoLines = [...new Set(plan.entries.map(({ original }) => original.repo))].map((repo) => {
    const entries = plan.entries.filter(({ original }) => original.repo === repo);
    const held = entries.filter((entry) => !isNew(entry)).length;
    return `${shownFrom(cwd, repo)}  ${tally(entries.filter(isNew))}${held > 0 ? `; ${held} already held` : ''}`;
  });
  return capped(repoLines);
}

export function removalLines(
  removals: readonly Removal[],
  { cwd, dryRun, computer }: Pick<Invocation, 'cwd' | 'dryRun' | 'computer'>,
): string[] {
  const verb = dryRun ? 'Would remove' : 'Removed';
  const changed = removals.filter(({ removed, servers }) => removed.length + servers.length > 0);
  const items = ({ removed, servers }: Removal): string[] => [
    ...removed,
    ...servers.map(({ name, path }) => `the MCP server ${name} in ${path}`),
  ];
  const [first] = changed;
  if (!first) return ['Nothing was removed.'];
  const lines =
    changed.length > 1
      ? changed.map((each) => `${shownFrom(cwd, each.repo)}  ${count(items(each).length, 'original')}`)
      : items(first);
  const from =
    changed.length > 1
      ? `${changed.length} repos, as their pins deliver`
      : `${shownFrom(cwd, first.repo)}, as its pin delivers`;
  return [
    `${verb} from ${from} them:`,
    ...capped(lines).map((line) => `  ${line}`),
    ...(dryRun ? [] : [`Copies are in ${join(computer.valoxHome, 'backups')}. Review the changes and commit them.`]),
  ];
}

/** Errors and replaced secrets each need action. Of many other warnings, the first of each kind shows. */
export function briefFindings(findings: readonly Finding[]): Finding[] {
  if (findings.length <= MOST_WARNINGS) return [...findings];
  const isSecret = ({ code }: Finding): boolean => code === 'secret-replaced';
  const others = findings.filter((finding) => !isSecret(finding)).map((finding) => ({ ...finding, diff: undefined }));
  return [...withWarningsFolded(others, true), ...findings.filter(isSecret)];
}

export function importData({ readings, entries, proposals }: ImportPlan): object {
  return {
    imported: entries.map(({ original, source, status }) => ({
      from: absolutePath(original),
      to: source.fullPath,
      status,
      kind: source.kind,
      name: source.name,
      mode: source.rule?.mode,
      globs: source.rule?.globs,
      agents: source.rule?.agents,
    })),
    skipped: readings.flatMap(({ original, skipped }) =>
      skipped ? [{ from: absolutePath(original), reason: skipped }] : [],
    ),
    proposals,
  };
}
