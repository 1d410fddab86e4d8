import { printable } from '../../core/text.ts';
import { tally, type Report, type Result, type Status } from './model.ts';

const ELEMENTS: Partial<Record<Status, string>> = {
  FAIL: 'failure',
  ERROR: 'error',
  'NOT RUN': 'skipped',
  'N/A': 'skipped',
};

function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escaped(String(value))}"`))
    .join('');
}

function counts(results: readonly Result[]): Record<string, number> {
  const [failures, errors] = [tally(results, 'FAIL'), tally(results, 'ERROR')];
  return { tests: results.length, failures, errors, skipped: tally(results, 'NOT RUN', 'N/A') };
}

function testCase({ name, status, detail, seconds = 0, path }: Result, classname: string): string {
  const element = ELEMENTS[status];
  const inner =
    element && `<${element}${attributes({ message: detail.split('\n')[0] })}>${escaped(detail)}</${element}>`;
  return `    <testcase${attributes({ name, classname, file: path, time: seconds.toFixed(3) })}>${inner ?? ''}</testcase>`;
}

/** One suite an agent. */
export function junitXml({ command, mode, startedAt, agents, results }: Report): string {
  const suites = [...new Set(results.map(({ agent }) => agent))].flatMap((agent) => {
    const own = results.filter((result) => result.agent === agent);
    const name = `valox.${command}.${agent}`;
    const properties = Object.entries({
      mode,
      'agent.version': agents.find(({ id }) => id === agent)?.version ?? 'unknown',
    });
    return [
      `  <testsuite${attributes({ name, ...counts(own), timestamp: startedAt.slice(0, 19) })}>`,
      `    <properties>${properties.map(([key, value]) => `<property${attributes({ name: key, value })}/>`).join('')}</properties>`,
      ...own.map((result) => testCase(result, name)),
      '  </testsuite>',
    ];
  });
  const root = `<testsuites${attributes({ name: `valox ${command}`, ...counts(results) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>', ''].join('\n');
}
