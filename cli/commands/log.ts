import { count } from '../../core/text.ts';
import { linkStat, removeFolder, rename } from '../../host/files.ts';
import { logPaths, type LogEntry } from '../../session/log/format.ts';
import { describeCall } from '../../session/log/logged-call.ts';
import { readLog, type Log } from '../../session/log/read.ts';
import { defineCommand, type CommandGroup, type Outcome } from '../command.ts';
import { parseAgents, parseChoice, parseCount } from '../options/values.ts';
import { table } from '../reports/table.ts';

const MOST_FINDINGS = 10;
const DECISIONS = ['allow', 'ask', 'deny', 'approved'];

function verification({ path, entries, findings }: Log): Outcome {
  const head = entries.at(-1)?.hash;
  const data = { path, total: entries.length, intact: findings.length === 0, head };
  const counted = count(entries.length, 'entry', 'entries');
  if (findings.length === 0) {
    const whole = `PASS: the chain of ${counted} is whole. Its last hash is ${head?.slice(0, 16)}.`;
    return { lines: [head ? whole : `No decisions are logged yet in ${path}, so verification was NOT RUN.`], data };
  }
  const fix = 'Once you know why, start a new log with `valox log clear`.';
  const shown = findings.slice(0, MOST_FINDINGS);
  return {
    lines: [`FAIL: the chain of ${counted} is broken in ${count(findings.length, 'place')}.`],
    findings: shown.map((finding) => (finding === shown.at(-1) ? { ...finding, fix } : finding)),
    data,
  };
}

function logRow({ n, time, agent, decision, guard, noted, code, root, call, reason }: LogEntry): string[] {
  const when = new Date(time);
  const local = `${when.toLocaleDateString('sv')} ${when.toLocaleTimeString('sv')}`;
  const why = [
    guard,
    decision === 'allow' && code && '(approved)',
    ...(noted ?? []).map((note) => `${note.guard} (${note.action})`),
  ];
  const what = (call ? describeCall(call) : (reason ?? '')).replace(/\s+/g, ' ');
  const project = root.split(/[\\/]/).at(-1) ?? '';
  return [
    String(n),
    local,
    project,
    agent,
    decision,
    why.filter(Boolean).join(' '),
    what.length > 100 ? `${what.slice(0, 99)}…` : what,
  ];
}

const show = defineCommand({
  summary: 'Show the latest decisions, and verify the log',
  options: {
    last: { value: 'N', help: 'how many entries to show (default: 50, and all with --json)' },
    decision: { value: 'WORD', help: `only entries with this decision: ${DECISIONS.join(', ')}` },
    guard: { value: 'ID', help: 'only entries in which this guard fired' },
    agents: { value: 'LIST', help: "only these agents' entries" },
  },
  agentsMayRun: true,
  examples: ['valox log', 'valox log --decision deny --last 10'],
  run({ options, computer, json }) {
    const { guard } = options;
    const decision = options.decision && parseChoice(options.decision, DECISIONS, 'a decision');
    const agents = options.agents === undefined ? undefined : parseAgents(options.agents);
    const log = readLog(computer.valoxHome);
    const matching = log.entries.filter(
      (entry) =>
        (!decision || entry.decision === decision) &&
        (!agents || agents.includes(entry.agent)) &&
        (!guard || [entry, ...(entry.noted ?? [])].some((firing) => firing.guard === guard)),
    );
    const entries = matching.slice(-parseCount('last', options.last, json ? Infinity : 50));
    const verified = verification(log);
    const rows =
      entries.length > 0
        ? table([['#', 'time', 'repo', 'agent', 'decision', 'guard', 'call'], ...entries.map(logRow)])
        : [];
    const shown =
      log.entries.length > 0
        ? [...rows, '', `Showing ${entries.length} of ${log.entries.length}, from ${log.path}.`]
        : [];
    return { ...verified, lines: [...shown, ...verified.lines], data: { ...verified.data, entries } };
  },
});

const verify = defineCommand({
  summary: 'Check that no entry was changed, removed or cut off',
  agentsMayRun: true,
  examples: ['valox log verify'],
  run: ({ computer }) => verification(readLog(computer.valoxHome)),
});

const clear = defineCommand({
  summary: 'Start a new log, keeping the present one beside it until the next clear',
  writes: true,
  examples: ['valox log clear'],
  run({ computer, dryRun }) {
    const { folder } = logPaths(computer.valoxHome);
    if (!linkStat(folder)) return { lines: ['There is no log to clear.'] };
    const kept = `${folder}-cleared`;
    if (!dryRun) {
      removeFolder(kept);
      rename(folder, kept);
    }
    return { lines: [`${dryRun ? 'Would move' : 'Moved'} the log to ${kept}.`], data: { kept } };
  },
});

const log: CommandGroup = {
  summary: "Show and verify the log of the guards' decisions",
  commands: { show, verify, clear },
  default: 'show',
};
export default log;
