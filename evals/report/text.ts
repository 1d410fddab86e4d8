import { AGENT_NAMES } from '../../core/agents.ts';
import { count } from '../../core/text.ts';
import { tally, type AgentInfo, type Report, type Result } from './model.ts';

export function agentLabel({ id, version }: AgentInfo): string {
  return version ? `${AGENT_NAMES[id]} ${version}` : AGENT_NAMES[id];
}

export function testedLine({ subject, agents, mode }: Report): string {
  const started = agents.filter(({ path }) => path).map(agentLabel);
  return `Tested ${subject} in ${started.join(', ')}, with a ${mode === 'live' ? 'real' : 'scripted'} model.`;
}

export function resultLines({ status, name, agent, detail, seconds, attempts = [], passRate }: Result): string[] {
  const passed = attempts.filter((attempt) => attempt.status === 'PASS').length;
  const notes = [
    agent,
    ...(attempts.length > 1 ? [`${passed}/${attempts.length} passed, ${Math.round((passRate ?? 0) * 100)}%`] : []),
    ...(seconds === undefined ? [] : [`${seconds.toFixed(1)} s`]),
  ];
  const head = `${status.padEnd(8)}${name} (${notes.join(', ')})`;
  if (status === 'PASS') return [head];
  if (status === 'NOT RUN' || status === 'N/A') return [`${head}: ${detail}`];
  return [head, ...detail.split('\n').map((line) => `        ${line}`)];
}

export function summaryLine(results: readonly Result[]): string {
  const [errors, notRun, inapplicable] = [tally(results, 'ERROR'), tally(results, 'NOT RUN'), tally(results, 'N/A')];
  const parts = [
    `${tally(results, 'PASS')} passed`,
    `${tally(results, 'FAIL')} failed`,
    ...(errors > 0 ? [count(errors, 'error')] : []),
    ...(notRun > 0 ? [`${notRun} not run`] : []),
    ...(inapplicable > 0 ? [`${inapplicable} not applicable`] : []),
  ];
  return `${parts.join(', ')}.`;
}
