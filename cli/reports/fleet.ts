// The fleet's table. Its widths are fixed before the first row is known, so that a terminal can show rows as they come.
import stringWidth from 'string-width';
import { basename, dirname, relative, sep } from 'node:path';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import type { Finding } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { affectsRepo, summariseChanges } from '../../core/sources/changes.ts';
import { count, formatBytes, quoteArgument } from '../../core/text.ts';
import type { FleetRow } from '../../wiring/fleet/jobs.ts';
import { fitted } from './table.ts';

export const AGENT_LEGEND = `Agents: ${AGENT_IDS.map((agent) => `${AGENTS[agent].short} ${agent}`).join(', ')}`;

export interface Columns {
  header: string[];
  /** On a terminal, the widths of the columns after the repo's. The last takes what it needs, up to this. */
  widths: number[];
  cells(row: FleetRow, narrow: boolean): string[];
}

export const STATUS_COLUMNS: Columns = {
  header: ['PROJECT', 'PIN', 'BEHIND', 'DRIFT', 'CONTEXT', 'AGENTS'],
  widths: [13, 7, 6, 5, 7, 11],
  cells: ({ project = '?', pin, changes, drift, contextBytes, agents = [] }, narrow) => [
    project,
    pin ? shortId(pin) : '?',
    changes ? String(changes.length) : '?',
    drift === undefined ? '?' : drift === 0 ? 'none' : String(drift),
    contextBytes === undefined ? '?' : formatBytes(contextBytes),
    !narrow
      ? agents.join(',')
      : agents.length === AGENT_IDS.length
        ? 'all'
        : agents.map((agent) => AGENTS[agent].short).join(' '),
  ],
};

export function writeColumns(dryRun: boolean): Columns {
  const planned: Partial<Record<FleetRow['result'], string>> = dryRun ? { updated: 'to update', wired: 'to wire' } : {};
  return {
    header: ['RESULT', 'PIN', 'CHANGES'],
    widths: [10, 7, 37],
    cells: ({ result, pin, project, changes = [], commit, pushed }) => [
      planned[result] ?? result,
      pin ? shortId(pin) : '',
      [
        commit && `committed ${shortId(commit)}`,
        pushed && `pushed to ${pushed}`,
        result === 'wired' && `project ${project}`,
        result === 'updated' && (summariseChanges(changes.filter(affectsRepo)) || 'the pin alone'),
      ]
        .filter(Boolean)
        .join('; '),
    ],
  };
}

/** Each repo's path from the deepest folder that holds them all. */
export function repoLabels(roots: readonly string[]): string[] {
  let common = dirname(roots[0] ?? '');
  while (common !== dirname(common) && !roots.every((root) => root.startsWith(common + sep))) common = dirname(common);
  return roots.map((root) => relative(common, root).split(sep).join('/') || basename(root));
}

/** One line of the table that fits `terminalWidth`. A long path loses its start, and any other cell its end. */
export function fittedLine(
  cells: readonly string[],
  { widths }: Columns,
  labels: readonly string[],
  terminalWidth: number,
): string {
  const room = terminalWidth - widths.reduce((sum, width) => sum + width + 2, 0);
  const labelWidth = Math.max(8, Math.min(room, Math.max(...labels.map((label) => stringWidth(label)))));
  const all = [labelWidth, ...widths.slice(0, -1), (widths.at(-1) ?? 0) + Math.max(0, room - labelWidth)];
  const fit = (cell: string, column: number): string => fitted(cell, all[column] ?? 0, column === 0 ? 'start' : 'end');
  return cells.map(fit).join('  ').trimEnd();
}

/** A repo's findings under its name, with fixes that run from anywhere. */
export function repoFindings({ root, findings }: Pick<FleetRow, 'root' | 'findings'>, label: string): Finding[] {
  return findings.map(({ diff: _diff, path, message, fix, ...finding }) => ({
    ...finding,
    path: path && !/^(shared|groups|consumers)\//.test(path) ? `${label}/${path}` : label,
    message: path && /^(shared|groups|consumers)\//.test(path) ? `${path}: ${message}` : message,
    fix: fix?.replace(
      /`valox (?=sync|update|install|uninstall|eject)/g,
      () => `\`valox -C ${quoteArgument(root.split(sep).join('/'))} `,
    ),
  }));
}

/** Forty repos tend to draw the same warning, and would bury the table and the errors under it. */
export function withWarningsFolded(findings: readonly Finding[], byCode: boolean = false): Finding[] {
  // The warnings about a change of code or guards each need reading, so only their repeats are folded.
  const kindOf = ({ code, message }: Finding): string => (byCode || code === 'duplicate-delivery' ? code : message);
  const kinds = new Map<string | Finding, Finding[]>();
  for (const finding of findings) {
    const kind = finding.severity === 'warning' ? kindOf(finding) : finding;
    if (!kinds.get(kind)?.push(finding)) kinds.set(kind, [finding]);
  }
  return [...kinds.values()].flatMap(([first, ...rest]) => {
    const more = rest.length > 0 ? ` (And ${rest.length} more like it; --json has them all.)` : '';
    return first ? [{ ...first, message: first.message + more }] : [];
  });
}

export function totalsLine(rows: readonly { result: string }[], dryRun: boolean): string {
  const results = [...new Set(rows.map(({ result }) => result))];
  const totals = results.map((result) => `${rows.filter((row) => row.result === result).length} ${result}`);
  return `${count(rows.length, 'repo')}: ${totals.join(', ')}.${dryRun ? ' Dry run: nothing was written.' : ''}`;
}
