import { resolve } from 'node:path';
import { error, ValoxError } from '../../core/findings.ts';
import { count, decodeText } from '../../core/text.ts';
import { parseVerdict } from '../../evidence/verdict/parse.ts';
import { readFileOrPipe, readStandardInput } from '../../host/files.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  summary: "Check that a verifier's answer is a well-formed verdict",
  details: 'Exits 0 for any well-formed verdict, REVISE and BLOCK included, and 1 with each defect otherwise.',
  args: { '<file>': 'the answer, or - for standard input' },
  agentsMayRun: true,
  examples: ['valox verdict verdict.md', 'valox verdict - --json'],
  run({ args: [file = ''], cwd }) {
    const bytes = file === '-' ? readStandardInput() : readFileOrPipe(resolve(cwd, file));
    if (!bytes)
      throw new ValoxError(`${file} is not a file.`, 'Name the file that holds the answer, or - for standard input.');
    const { verdict, defects } = parseVerdict(decodeText(bytes));
    const path = file === '-' ? 'stdin' : file;
    const summary = verdict
      ? `Well formed: ${verdict.verdict}, with ${count(verdict.findings.length, 'finding')} and ${count(verdict.verification.length, 'check')}.`
      : `Not a valid verdict: ${count(defects.length, 'defect')}.`;
    return {
      lines: [summary],
      findings: defects.map(({ code, message, line }) => error(code, message, { path, line })),
      data: { verdict: verdict?.verdict ?? null, report: verdict ?? null },
    };
  },
});
