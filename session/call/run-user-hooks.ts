import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import { keepOutOfSearch } from '../../host/loading/search-path.ts';
import { runProcess } from '../../host/process/run.ts';
import { findBash, findProgram, type ProgramFiles } from '../../host/process/programs.ts';
import type { Fields } from '../../core/formats/records.ts';
import {
  applies,
  claudeShapedPayloads,
  userHookAnswer,
  type HookRun,
  type UserHook,
} from '../../protocols/user-hook-calls.ts';
import type { HookContext } from './context.ts';

/** `layer` is the folder that holds the hook's `hooks/` and `scripts/`. */
export type LocatedHook = UserHook & { layer: string };

/** Left of the agent's timeout for Valox's own work: an agent that gives up on the hook would run a denied call. */
const RESERVE_SECONDS = 10;

/** The program and arguments that run a hook: itself where it has `args`, and otherwise a shell. */
export function userHookLaunch(
  { command, args, shell }: UserHook,
  variables: Record<string, string>,
  computer: Computer,
  files?: ProgramFiles,
): [string, string[]] {
  const replaced = (text: string, by: (name: string) => string): string =>
    text.replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced?: string, bare?: string) => {
      const name = braced ?? bare ?? '';
      return Object.hasOwn(variables, name) ? by(name) : whole;
    });
  if (args) {
    const [name = '', ...rest] = [command, ...args].map((word) => replaced(word, (key) => variables[key] ?? ''));
    return [name, rest];
  }
  const bash = shell === 'powershell' ? undefined : findBash(computer, files);
  if (bash) return [bash, ['-c', command]];
  const script = `${replaced(command, (name) => `\${env:${name}}`)}\nexit $LASTEXITCODE`;
  return [
    findProgram('pwsh', computer, files)?.command ?? 'powershell',
    ['-NoProfile', '-NonInteractive', '-Command', script],
  ];
}

async function run(
  hook: LocatedHook,
  payload: Fields,
  { name, agent }: HookEvent,
  { root, computer }: HookContext,
): Promise<HookRun> {
  const folders = {
    CLAUDE_PROJECT_DIR: root,
    CLAUDE_PLUGIN_ROOT: join(hook.layer, hook.root ?? ''),
    VALOX_HOOKS: join(hook.layer, 'hooks'),
  };
  const variables = { ...folders, VALOX_AGENT: agent };
  const seconds = Math.max(1, Math.min(hook.timeout ?? Infinity, HOOK_TIMEOUT_SECONDS[name] - RESERVE_SECONDS));
  const { startError, stoppedBy, ...result } = await runProcess(...userHookLaunch(hook, variables, computer), {
    cwd: root,
    env: { ...computer.env, ...variables },
    input: JSON.stringify(payload),
    timeoutMs: seconds * 1000,
    keepChildren: true,
    keepPath: true,
  });
  if (startError) return { ...result, status: undefined, failure: `could not start (${startError})` };
  const failure = stoppedBy === 'timeout' ? `took more than ${seconds} s and was stopped` : 'was stopped';
  return result.status === undefined ? { ...result, failure } : result;
}

/** Runs the hooks that the event matches, side by side. One that is listed twice runs once. */
export function runUserHooks(
  hooks: readonly LocatedHook[],
  event: HookEvent,
  context: HookContext,
): Promise<HookAnswer[]> {
  keepOutOfSearch(context.root);
  const runs = claudeShapedPayloads(event, context.payload, context.place).flatMap((payload) => {
    const matching = hooks.filter((hook) => applies(hook, payload));
    const distinct = new Map(
      matching.map((hook) => [JSON.stringify([hook.layer, hook.root, hook.command, hook.args]), hook]),
    );
    return [...distinct.values()].map(async (hook) =>
      userHookAnswer(hook, await run(hook, payload, event, context), event),
    );
  });
  return Promise.all(runs);
}
