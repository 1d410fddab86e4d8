import { resolve } from 'node:path';
import { AGENT_IDS } from '../../../core/agents.ts';
import { error, type Finding } from '../../../core/findings.ts';
import { compareText, count } from '../../../core/text.ts';
import { readCaseFile } from '../../../history/guard-cases/case-file.ts';
import { isWrong, judgeRows, type Judged } from '../../../history/guard-cases/run.ts';
import { builtInCases } from '../../../guards/cases/table.ts';
import { exampleCases } from '../../../guards/policy/examples.ts';
import type { Policy, Preset } from '../../../guards/policy/model.ts';
import { guardAction } from '../../../guards/policy/presets.ts';
import { defineCommand, type Invocation } from '../../command.ts';
import { table } from '../../reports/table.ts';
import { parsePreset, policyHere, PRESET_OPTION, type PolicyHere } from './policy-here.ts';

const MOST_LISTED = 40;
const STRICT: Policy = { version: 1, preset: 'strict' };

/** The table is labelled for `strict`. Under `standard`, a case that only strict's own guards stop must pass. */
async function judgeBuiltIn(
  preset: Preset,
  { hookFile }: PolicyHere,
  { computer }: Pick<Invocation, 'computer'>,
): Promise<Judged[]> {
  const strict = await judgeRows(builtInCases(), STRICT, hookFile, computer);
  if (preset === 'strict') return strict;
  const policy: Policy = { version: 1, preset };
  const relabelled = strict.map((row) =>
    row.guards.length > 0 && row.guards.every((guard) => guardAction(guard, policy) === 'off')
      ? { ...row, expect: 'allow' as const }
      : row,
  );
  return judgeRows(relabelled, policy, hookFile, computer);
}

function summarise(rows: readonly Judged[]): string[] {
  return AGENT_IDS.map((agent) => {
    const sent = rows.filter(({ agents }) => agents[agent]);
    const right = sent.filter(({ agents, expect }) => agents[agent] === expect).length;
    return sent.length === 0 ? '-' : `${right}/${sent.length}${right < sent.length ? ' FAIL' : ''}`;
  });
}

/** An area's look-alikes are counted with it. */
function areaTable(rows: readonly Judged[]): string[] {
  const areaOf = ({ area }: Judged): string => area.replace(/^lookalike:/, '');
  const areas = [...new Set(rows.map(areaOf))].sort(compareText);
  const body = areas.map((area) => [area, ...summarise(rows.filter((row) => areaOf(row) === area))]);
  return table([['area', ...AGENT_IDS], ...body, ['all', ...summarise(rows)]]);
}

function describeJudgedCall({ command, tool, path, url, name }: Judged): string {
  const text = (command ?? `${tool} ${path ?? url ?? name}`).replace(/\s+/g, ' ');
  return text.length > 120 ? `${text.slice(0, 119)}…` : text;
}

function wrongFinding(row: Judged): Finding {
  const answered = Object.entries(row.agents);
  const differing = answered.filter(([, got]) => got !== row.expect).map(([agent]) => agent);
  const where = differing.length < answered.length ? ` in ${differing.join(', ')}` : '';
  const by = row.guards.length > 0 ? ` (${row.guards.join(', ')})` : '';
  return error(
    'guard-case',
    `${row.id}: expected ${row.expect}, got ${row.got}${by}${where}: ${describeJudgedCall(row)}`,
  );
}

function unlabelledLines(rows: readonly Judged[]): string[] {
  if (rows.length === 0) return [];
  const stopped = rows.filter(({ got }) => got !== 'allow');
  return [
    ...table(stopped.map((row) => [row.id, row.got, row.guards.join(', '), describeJudgedCall(row)])),
    `${stopped.length} of ${count(rows.length, 'case')} with no "expect" would be stopped.`,
  ];
}

export const testCommand = defineCommand({
  summary: "Send guard cases through the hook as every agent's payloads",
  details:
    "Without a file: the built-in table, under the preset strict, and the examples of the policy's own guards. " +
    'With a file: its cases, under the policy in force here. No command in a case is ever run.',
  args: { '[file]': 'one JSON case a line' },
  options: { preset: PRESET_OPTION },
  agentsMayRun: true,
  examples: ['valox guard test', 'valox guard test guard-cases.jsonl --preset strict'],
  async run(invocation) {
    const {
      args: [file],
      cwd,
      computer,
      json,
    } = invocation;
    const preset = parsePreset(invocation.options.preset);
    const here = await policyHere(invocation, preset);
    const rows = file === undefined ? exampleCases(here.policy) : readCaseFile(resolve(cwd, file), file);
    const [builtIn, own] = await Promise.all([
      file === undefined ? judgeBuiltIn(preset ?? 'strict', here, invocation) : [],
      judgeRows(rows, here.policy, here.hookFile, computer),
    ]);
    const cases = [...builtIn, ...own];
    const labelled = cases.filter(({ expect }) => expect);
    const wrong = labelled.filter(isWrong);
    const data = { total: cases.length, wrong: wrong.length, hook: here.hookFile, cases };
    if (cases.length === 0)
      return { lines: [], findings: [error('no-cases', 'It holds no cases.', { path: file })], data };

    const scope =
      file === undefined
        ? `${builtIn.length} built in, preset ${preset ?? 'strict'}; ${count(own.length, 'example')} from ${here.description}`
        : here.description;
    const maybeStrict =
      file && here.policy.preset !== 'strict' && wrong.some(({ expect, got }) => expect === 'ask' && got === 'allow');
    const verdict = [
      ...areaTable(labelled),
      '',
      'Each cell is right/sent. A case goes only to the agents that have a tool for it.',
      `${wrong.length > 0 ? 'FAIL' : 'PASS'}: ${labelled.length - wrong.length} of ${count(labelled.length, 'case')} right (${scope}).`,
      ...(maybeStrict ? ['If the file is labelled for the preset strict, add --preset strict.'] : []),
    ];
    return {
      lines: [...unlabelledLines(cases.filter(({ expect }) => !expect)), ...(labelled.length > 0 ? verdict : [])],
      findings: wrong.slice(0, json ? undefined : MOST_LISTED).map(wrongFinding),
      data,
    };
  },
});
