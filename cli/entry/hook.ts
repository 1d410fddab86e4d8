// The program in hook.cjs. Agents run `hook.cjs WIRING EVENT`, git runs `hook.cjs git HOOK`, and `guard test` runs
// `hook.cjs rehearse`.
import { errorMessage, ValoxError } from '../../core/findings.ts';
import { decodeText } from '../../core/text.ts';
import type { BeforeExit } from '../../host/code-cache.ts';
import { readInput, writeOutput } from '../../host/hook-process.ts';
import { currentComputer } from '../../host/computer.ts';
import { answerLiveCall } from '../../session/call/live-call.ts';
import { loadCompanion } from '../../session/call/load-companion.ts';
import { rehearse, type Rehearsal } from '../../session/call/rehearsal.ts';
import { PAYLOAD_BYTES, respond } from '../../session/call/respond.ts';
import { warmUp } from '../../session/call/warm-up.ts';
import { ownRepo } from '../../session/call/whereabouts.ts';

async function main(args: readonly string[], beforeExit: BeforeExit): Promise<void> {
  const computer = currentComputer();
  const cwd = ownRepo() ?? process.cwd();
  if (args[0] === 'git') {
    process.exitCode = await loadCompanion().runGitHook(args[1] ?? '', args.slice(2), cwd, computer);
  } else if (args[0] === 'rehearse') {
    const answers = await rehearse(JSON.parse(readInput(Infinity).bytes.toString()) as Rehearsal);
    writeOutput(JSON.stringify({ answers }));
  } else {
    const { bytes, whole } = readInput(PAYLOAD_BYTES);
    const request = { args, input: { text: decodeText(bytes), whole }, cwd, env: computer.env };
    writeOutput(await respond(request, (...call) => answerLiveCall(...call, computer)));
    await beforeExit(async () => args.includes('pre-tool') && warmUp(computer.os));
    // All is written, and an orderly shutdown would only keep the agent waiting.
    process.exit(0);
  }
}

/** Called by cli/entry/hook-loader.ts. */
export function run(beforeExit: BeforeExit): void {
  main(process.argv.slice(2), beforeExit).catch((thrown: unknown) => {
    const fix = thrown instanceof ValoxError && thrown.fix ? ` ${thrown.fix}` : '';
    writeOutput(`Valox's hook failed: ${errorMessage(thrown)}${fix}\n`, 2);
    // Every agent reads 2 as "stop this call"; at a stop it would mean "go on", perhaps for ever.
    process.exitCode = process.argv.includes('pre-tool') ? 2 : 1;
  });
}
