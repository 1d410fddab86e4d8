import { enabledGates, reminderLimit } from './gate-settings.ts';
import type { Policy } from './model.ts';

const GATES = {
  beforeStop: 'tests-before-stop',
  beforeCommit: 'tests-before-commit',
  pullRequest: 'pr-before-stop',
} as const;

type Items = string | readonly string[] | undefined;

function onlyIn(items: Items, others: Items): string[] {
  return [items ?? []].flat().filter((item) => ![others ?? []].flat().includes(item));
}

export function weakerGates({ gates: before = {} }: Policy, { gates: after = {} }: Policy): string[] {
  const [was, is] = [enabledGates(before), enabledGates(after)];
  const fewer = reminderLimit(after) < reminderLimit(before);
  return [
    ...(Object.keys(GATES) as (keyof typeof GATES)[])
      .filter((key) => was[key] && !is[key])
      .map((key) => `The gate "${GATES[key]}" is switched off.`),
    ...(was.beforeStop || was.beforeCommit
      ? [
          ...onlyIn(after['test-command'], before['test-command']).map(
            (command) => `"${command}" counts as running the tests.`,
          ),
          ...onlyIn(after.ignore, before.ignore).map((path) => `Edits to ${path} need no test run.`),
          ...(fewer ? ['The gates remind the agent fewer times.'] : []),
        ]
      : []),
    ...onlyIn(after['verifier-commands'], before['verifier-commands']).map(
      (command) => `The verifier may run "${command}".`,
    ),
  ];
}

export function weakerCapabilities(
  { capabilities: before = {} }: Policy,
  { capabilities: after = {} }: Policy,
): string[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [was = {}, is = {}] = [before[name], after[name]];
    const freed = [
      ...onlyIn(was.commands, is.commands),
      ...onlyIn(was.tools, is.tools),
      ...onlyIn(is.except, was.except),
    ];
    const unnamed = onlyIn(Object.keys(was.specifics ?? {}), Object.keys(is.specifics ?? {}));
    return [
      ...freed.map((use) => `"${use}" no longer needs the capability "${name}".`),
      ...unnamed.map((specific) => `A use of the capability "${name}" need not name its ${specific}.`),
    ];
  });
}
