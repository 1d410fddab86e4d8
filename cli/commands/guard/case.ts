import { resolve } from 'node:path';
import { ValoxError } from '../../../core/findings.ts';
import type { Outcome } from '../../../core/hooks/events.ts';
import { editText, quoteArgument } from '../../../core/text.ts';
import { readCaseFile } from '../../../history/guard-cases/case-file.ts';
import { caseFromEntry } from '../../../history/guard-cases/from-log.ts';
import { readBytes, writeFile } from '../../../host/files.ts';
import type { LogEntry } from '../../../session/log/format.ts';
import { readLog } from '../../../session/log/read.ts';
import { defineCommand } from '../../command.ts';
import { parseChoice } from '../../options/values.ts';

const DEFAULT_FILE = 'guard-cases.jsonl';

function findEntry(entries: readonly LogEntry[], typed: string): LogEntry {
  const entry = typed === 'last' ? entries.at(-1) : entries.find(({ n }) => String(n) === typed.replace(/^#/, ''));
  if (entry) return entry;
  throw new ValoxError(`The log has no entry "${typed}".`, 'Take the number from the first column of `valox log`.');
}

function expectation(typed: string | undefined, { decision, code }: LogEntry): Outcome {
  if (typed !== undefined) return parseChoice<Outcome>(typed, ['allow', 'ask', 'deny'], 'a decision');
  // Whatever became of a call with an approval code, the guards' own answer was to ask.
  return code || decision === 'approved' ? 'ask' : decision;
}

export const caseCommand = defineCommand({
  summary: 'Turn a logged call into a case for `guard test`, which tries it in every agent',
  args: { '[entry]': 'its number in `valox log` (default: the last)' },
  options: {
    expect: { value: 'DECISION', help: 'allow, ask or deny (default: what was decided)' },
    to: { value: 'FILE', help: `the case file to add to (default: ${DEFAULT_FILE})` },
    area: { value: 'NAME', help: "the case's area (default: the guard that fired)" },
    why: { value: 'TEXT', help: 'the reason for the label' },
  },
  writes: true,
  agentsMayRun: true,
  examples: ['valox guard case 412 --expect deny', 'valox guard case --expect allow --to cases.jsonl'],
  run({ args: [typed = 'last'], options: { expect, to = DEFAULT_FILE, area, why }, cwd, computer, dryRun, valox }) {
    const entry = findEntry(readLog(computer.valoxHome).entries, typed);
    const row = caseFromEntry(entry, computer.home, { expect: expectation(expect, entry), area, why });
    const path = resolve(cwd, to);
    const bytes = readBytes(path);
    const twin = bytes && readCaseFile(path, to).find(({ id }) => id === row.id);
    if (twin && twin.expect !== row.expect) {
      throw new ValoxError(`${to} already has this call as ${row.id}, expecting ${twin.expect}.`, 'Edit that line.');
    }
    if (!twin && !dryRun) {
      const withRow = (text: string): string => {
        const newline = text.includes('\r\n') ? '\r\n' : '\n';
        return text + (/[^\n]$/.test(text) ? newline : '') + JSON.stringify(row) + newline;
      };
      writeFile(path, editText(bytes ?? Buffer.alloc(0), withRow));
    }
    const done = twin ? 'Already in' : dryRun ? 'Would add to' : 'Added to';
    return {
      lines: [
        `${done} ${to}:`,
        `  ${JSON.stringify(row)}`,
        `Try it in every agent with \`${valox} guard test ${quoteArgument(to)}\`.`,
      ],
      data: { file: path, case: row },
    };
  },
});
