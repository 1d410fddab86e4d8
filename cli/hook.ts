// The entry of hook.cjs. Agents run `hook.cjs WIRING EVENT`, git runs `hook.cjs git HOOK`, and `guard test` runs
// `hook.cjs rehearse`.
import { messageOf } from '../core/findings.ts';
import { decodeText } from '../core/text.ts';
import { readInput, writeOutput } from '../host/hook-process.ts';
import { currentMachine } from '../host/machine.ts';
import { answerLiveCall, loadCompanion } from '../session/live-call.ts';
import { PAYLOAD_BYTES, respond } from '../session/respond.ts';
import { ownRepo } from '../session/whereabouts.ts';

async function main(args: readonly string[]): Promise<number> {
  const machine = currentMachine();
  const cwd = ownRepo() ?? process.cwd();
  if (args[0] === 'git') return loadCompanion().runGitHook(args[1] ?? '', args.slice(2), cwd, machine);
  if (args[0] === 'rehearse') {
    const { rehearse } = await import('../session/rehearsal.ts');
    const answers = await rehearse(JSON.parse(readInput(Infinity).bytes.toString()) as Parameters<typeof rehearse>[0]);
    writeOutput(JSON.stringify({ answers }));
    return 0;
  }
  const { bytes, whole } = readInput(PAYLOAD_BYTES);
  const request = { args, input: { text: decodeText(bytes), whole }, cwd, env: machine.env };
  writeOutput(await respond(request, (...call) => answerLiveCall(...call, machine)));
  return 0;
}

main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (thrown) => {
    writeOutput(`Valox's hook failed: ${messageOf(thrown)}\n`, 2);
    // Every agent reads 2 as "stop this call"; at a stop it would mean "go on", perhaps for ever.
    process.exitCode = process.argv.includes('pre-tool') ? 2 : 1;
  },
);
