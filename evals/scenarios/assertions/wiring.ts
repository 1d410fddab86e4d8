// Assertions on what reached the model, and on what reached the hooks.
import { count } from '../../../core/text.ts';
import { alwaysOnRules, deliveryProblems, leakProblems, onDemandTexts, plain } from '../../harness/observe/context.ts';
import { hookProblems } from '../../harness/observe/hook-trace.ts';
import { brief } from '../../harness/observe/timeline.ts';
import type { ExpectedHook } from '../model.ts';
import type { Observer } from './model.ts';

const contextContains: Observer<string> = (text, { context }) => {
  const holds = plain(context.all).includes(plain(text));
  return { holds, saw: `the context ${holds ? 'holds' : 'lacks'} "${brief(text)}"` };
};

const contextContract: Observer<undefined> = (_none, { sources, prompt, agent, context }) => {
  const rules = alwaysOnRules(sources, agent);
  if (rules.length === 0) return { holds: false, saw: 'there is no always-on rule for this agent' };
  const problems = [
    ...deliveryProblems(sources, agent, context.first),
    ...leakProblems(sources, prompt, agent, context.first),
  ];
  const fine = `${count(rules.length, 'always-on rule')} arrived once, and none of the ${onDemandTexts(sources, prompt).length} on demand did`;
  return { holds: problems.length === 0, saw: problems.join('; ') || fine };
};

const hookEvents: Observer<ExpectedHook[]> = (expected, { hooks, agent }) => {
  const problems = hookProblems(hooks, expected, agent);
  return { holds: problems.length === 0, saw: problems.join('; ') || 'each fired in order, with its keys' };
};

export const WIRING_OBSERVERS: Record<string, Observer> = {
  'context-contains': contextContains,
  'context-contract': contextContract,
  'hook-events': hookEvents,
};
