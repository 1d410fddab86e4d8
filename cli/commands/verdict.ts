import { resolve } from 'node:path';
import { error, ValoxError } from '../../core/findings.ts';
import { count, decodeText } from '../../core/text.ts';
import { parseVerdict } from '../../evidence/verdict/parse.ts';
import { realCheckDefects } from '../../evidence/verdict/rows.ts';
import { describeStatus, verdictStatus } from '../../evidence/verifier/last-verdict.ts';
import { ownCheckout } from '../../evidence/state/checkout.ts';
import { whereabouts } from '../../session/call/whereabouts.ts';
import { readWiredRepo } from '../../wiring/repo/state.ts';
import { readFileOrPipe, readStandardInput } from '../../host/files.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  summary: "Check that a verifier's answer is a well-formed verdict, or that the last one still holds",
  details:
    'Exits 0 for any well-formed verdict, REVISE and BLOCK included, and 1 with each defect otherwise. With --current, exits 0 only for a PASS on the code as it is now.',
  args: { '[file]': 'the answer, or - for standard input' },
  options: { current: { help: 'say whether the last verdict in this checkout is about the code as it is now' } },
  agentsMayRun: true,
  examples: ['valox verdict verdict.md', 'valox verdict - --json', 'valox verdict --current'],
  run({ args: [file], options, cwd, computer }) {
    if ((file === undefined) !== Boolean(options.current))
      throw new ValoxError(
        'Give either a file or --current.',
        'Run `valox verdict FILE`, or `valox verdict --current`.',
      );
    if (file === undefined) {
      // The plugin's verifier also works in a repo that is not wired.
      const { root, wired } = whereabouts(computer, cwd, cwd);
      const status = verdictStatus(computer, ownCheckout(root), wired && readWiredRepo(root).policy.gates?.ignore);
      return {
        lines: [describeStatus(status)],
        data: { ...status },
        exitCode: status.current && status.verdict === 'PASS' ? 0 : 1,
      };
    }
    const bytes = file === '-' ? readStandardInput() : readFileOrPipe(resolve(cwd, file));
    if (!bytes)
      throw new ValoxError(`${file} is not a file.`, 'Name the file that holds the answer, or - for standard input.');
    const parsed = parseVerdict(decodeText(bytes));
    const defects = parsed.verdict ? realCheckDefects(parsed.verdict) : parsed.defects;
    const verdict = defects.length === 0 ? parsed.verdict : undefined;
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
