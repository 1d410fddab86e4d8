import { AGENT_NAMES, type AgentId } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { count, formatBytes } from '../../core/text.ts';
import { NODE_WITH_SQLITE } from '../../host/database.ts';

const MOST_UNKNOWN_TYPES = 50;

type Damage = 'cutOffLines' | 'oversizedLines' | 'unknownRecords' | 'unreadCalls';

/** What a scan read, and what it could not use. */
export interface ReadStats {
  sessions: number;
  sessionsByAgent: Partial<Record<AgentId, number>>;
  files: number;
  bytes: number;
  prompts: number;
  replies: number;
  calls: number;
  /** Events met again in a resumed, forked or copied session, and left out. */
  duplicates: number;
  cutOffLines: number;
  oversizedLines: number;
  unknownRecords: number;
  /** Calls that a script put together as it ran, and that are recorded nowhere else. */
  unreadCalls: number;
  /** By agent and record type, such as `codex: new_thing`. */
  unknownTypes: Record<string, number>;
  /** The first line of each kind that was skipped, as `file:line`. */
  firstSkipped: Partial<Record<Damage, string>>;
  /** Files that are not transcripts. */
  otherFiles: number;
  /** Files last changed before the period. */
  olderFiles: number;
  unreadableFiles: string[];
  /** Those that this Node has no SQLite for. */
  unreadDatabases: { agent: AgentId; path: string; exportCommand: string }[];
}

export function emptyStats(): ReadStats {
  return {
    sessions: 0,
    sessionsByAgent: {},
    files: 0,
    bytes: 0,
    prompts: 0,
    replies: 0,
    calls: 0,
    duplicates: 0,
    cutOffLines: 0,
    oversizedLines: 0,
    unknownRecords: 0,
    unreadCalls: 0,
    unknownTypes: {},
    firstSkipped: {},
    otherFiles: 0,
    olderFiles: 0,
    unreadableFiles: [],
    unreadDatabases: [],
  };
}

export function countSkipped(stats: ReadStats, damage: Damage, place: string): void {
  stats[damage]++;
  stats.firstSkipped[damage] ??= place;
}

export function countUnknown(stats: ReadStats, agent: AgentId, type: unknown, place: string): void {
  const { unknownTypes } = stats;
  const isName = typeof type === 'string' && /^[\w./-]{1,40}$/.test(type);
  const named = `${agent}: ${isName ? redactSecrets(type) : '(no type)'}`;
  const name = named in unknownTypes || Object.keys(unknownTypes).length < MOST_UNKNOWN_TYPES ? named : 'others';
  unknownTypes[name] = (unknownTypes[name] ?? 0) + 1;
  countSkipped(stats, 'unknownRecords', place);
}

export function describeRead(stats: ReadStats): string {
  const agents = Object.entries(stats.sessionsByAgent).map(([id, number]) => `${AGENT_NAMES[id as AgentId]} ${number}`);
  return (
    `Read ${count(stats.sessions, 'session')} (${agents.join(', ')}) from ${count(stats.files, 'file')}, ` +
    `${formatBytes(stats.bytes)}: ${count(stats.prompts, 'prompt')} and ${count(stats.calls, 'tool call')}.`
  );
}

function databaseFindings({ unreadDatabases }: ReadStats): Finding[] {
  return unreadDatabases.map(({ agent, path, exportCommand }) =>
    warning(
      'database-unread',
      `Skipped ${AGENT_NAMES[agent]}'s sessions: Node ${process.versions.node} cannot read SQLite.`,
      {
        path,
        fix: `Run Valox on Node ${NODE_WITH_SQLITE} or later, or save sessions with \`${exportCommand}\` and pass --transcripts FOLDER.`,
      },
    ),
  );
}

export function readFindings(stats: ReadStats): Finding[] {
  const { unknownRecords, unreadCalls, cutOffLines, oversizedLines, unreadableFiles } = stats;
  const commonest = Object.entries(stats.unknownTypes)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 5)
    .map(([type, number]) => `${type} (${number})`);
  const first = (damage: Damage): string => `, starting at ${stats.firstSkipped[damage]}`;
  const problems: [code: string, number: number, what: string][] = [
    [
      'unknown-records',
      unknownRecords,
      `${count(unknownRecords, 'unknown record')}${first('unknownRecords')}: ${commonest.join(', ')}`,
    ],
    [
      'unread-calls',
      unreadCalls,
      `${count(unreadCalls, 'call')} that a script does not spell out${first('unreadCalls')}`,
    ],
    ['cut-off-lines', cutOffLines, count(cutOffLines, 'cut-off or malformed line') + first('cutOffLines')],
    ['oversized-lines', oversizedLines, `${count(oversizedLines, 'line')} of over 32 MB${first('oversizedLines')}`],
    [
      'unreadable-files',
      unreadableFiles.length,
      `${count(unreadableFiles.length, 'unreadable file')}, such as ${unreadableFiles[0]}`,
    ],
  ];
  return [
    ...problems.filter(([, number]) => number > 0).map(([code, , what]) => warning(code, `Skipped ${what}.`)),
    ...databaseFindings(stats),
  ];
}
