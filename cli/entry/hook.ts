// The program in hook.cjs. Agents run `hook.cjs WIRING EVENT`, git runs `hook.cjs git HOOK`, and `guard test` runs
// `hook.cjs rehearse`. `hook.cjs mcp FOLDER PROGRAM ARGS...` starts an MCP server in a folder of the repo.
import { resolve } from 'node:path';
import { decodeText } from '../../core/text.ts';
import type { SaveCache } from '../../host/loading/code-cache.ts';
import { readInput, writeOutput } from '../../host/hook-process.ts';
import { currentComputer } from '../../host/computer.ts';
import { keepOutOfSearch } from '../../host/loading/search-path.ts';
import { answerLiveCall } from '../../session/call/live-call.ts';
import { rehearse, type Rehearsal } from '../../session/call/rehearsal.ts';
import { PAYLOAD_BYTES, respond } from '../../session/call/respond.ts';
import { warmUp } from '../../session/call/warm-up.ts';
import { ownRepo } from '../../session/call/whereabouts.ts';
import type { Diagnose } from '../../session/state/diagnosis.ts';

/** The doctor is a level above the session, and slow to load, so the session is handed a way to call it. */
const diagnose: Diagnose = async (request) => (await import('../../doctor/diagnose.ts')).diagnose(request);

export async function main(args: readonly string[], saveCache: SaveCache): Promise<void> {
  const computer = currentComputer();
  const cwd = ownRepo() ?? process.cwd();
  keepOutOfSearch(cwd);
  if (args[0] === 'git') {
    const { runGitHook } = await import('./git-hook.ts');
    process.exitCode = await runGitHook(args[1] ?? '', args.slice(2), cwd, computer);
  } else if (args[0] === 'mcp') {
    const { relayTo } = await import('../../host/process/relay.ts');
    const [folder = '', program = '', ...rest] = args.slice(1);
    process.exitCode = await relayTo(program, rest, resolve(cwd, folder));
  } else if (args[0] === 'rehearse') {
    const answers = await rehearse(JSON.parse(readInput(Infinity).bytes.toString()) as Rehearsal);
    writeOutput(JSON.stringify({ answers }));
  } else {
    const { bytes, whole } = readInput(PAYLOAD_BYTES);
    const request = { args, input: { text: decodeText(bytes), whole }, cwd, env: computer.env };
    writeOutput(await respond(request, (...call) => answerLiveCall(...call, { computer, diagnose })));
    await saveCache(async () => args.includes('pre-tool') && warmUp(computer.os));
    // All is written, and an orderly shutdown would only keep the agent waiting.
    process.exit(0);
  }
}
