import { dirname } from 'node:path';
import { mergeAnswers } from '../../core/hooks/answers.ts';
import { INJECTED_PREFIX, type HookAnswer } from '../../core/hooks/events.ts';
import { USER_HOOKS_FILE, type UserHook } from '../../protocols/user-hook-calls.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { fromMachineLayer } from '../state/machine-cache.ts';
import { readDataFile } from '../state/repo-data.ts';
import { quietly } from '../../core/quietly.ts';
import type { LocatedHook } from '../call/run-user-hooks.ts';

/** The plugin never executes a repo's code. */
function repoHooks(context: HookContext): LocatedHook[] {
  const { via, dataFolder } = context;
  const text = via === 'repo' ? readDataFile(context, USER_HOOKS_FILE) : undefined;
  const stored = text === undefined ? undefined : quietly(() => JSON.parse(text) as { hooks: UserHook[] });
  return stored?.hooks.map((hook) => ({ ...hook, layer: dataFolder })) ?? [];
}

function machineHooks(context: HookContext): Promise<{ hooks: LocatedHook[]; problems: string[] }[] | undefined> {
  return fromMachineLayer(context, 'hooks/hooks.json', null, (files) =>
    Promise.all(
      files.map(async ({ bytes, origin }) => {
        const { parseUserHooks } = await import('../../protocols/user-hooks.ts');
        const { hooks, findings } = parseUserHooks(bytes, origin.path);
        return {
          hooks: hooks.map((hook) => ({ ...hook, layer: dirname(dirname(origin.path)) })),
          problems: findings.map(({ message }) => `${INJECTED_PREFIX} ${origin.path}: ${message}`),
        };
      }),
    ),
  );
}

export const userHooksHandler: HookHandler = async (event, context) => {
  const own = (await machineHooks(context)) ?? [];
  const hooks = [...repoHooks(context), ...own.flatMap((list) => list.hooks)];
  const problems = event.name === 'session-start' ? own.flatMap((list) => list.problems) : [];
  const notices = problems.map((notice): HookAnswer => ({ notice, context: notice }));
  if (hooks.length === 0) return mergeAnswers(notices);
  const { runUserHooks } = await import('../call/run-user-hooks.ts');
  const everyCall = (event.name.endsWith('start') && hooks.some((hook) => hook.event.includes('ToolUse'))) || undefined;
  return mergeAnswers([{ everyCall }, ...notices, ...(await runUserHooks(hooks, event, context))]);
};
