import { readDocument } from '../document.ts';
import type { Rule } from '../model.ts';
import { markdownStem } from '../names.ts';
import { parseRule } from '../rule.ts';
import type { Kind } from './model.ts';

/** An always-on rule costs its text. Any other costs only the line that says when to read it. */
export function ruleCost({ mode, name, globs, description = '', body }: Rule): number {
  return Buffer.byteLength(mode === 'always' ? body : [name, ...globs, description].join(' '));
}

export function describeWhenLoaded({ mode, globs, agents }: Rule): string {
  const when = { always: 'always', scoped: `scoped: ${globs.join(', ')}`, 'on-request': 'on request' }[mode];
  return agents ? `${when}; only ${agents.join(', ')}` : when;
}

export function ruleFields(rule: Rule): Record<string, unknown> {
  const some = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);
  return {
    description: rule.description,
    globs: some(rule.globs),
    'on-request': rule.mode === 'on-request' || undefined,
    agents: some(rule.agents),
    why: rule.why,
    'enforced-by': some(rule.enforcedBy),
  };
}

export const rules: Kind<Rule> = {
  noun: 'rule',
  folder: 'rules',
  shape: { each: 'file', ending: '.md', stem: markdownStem },
  parse: (name, origin, [file]) => parseRule(name, origin, readDocument(file.bytes, origin.path)),
  name: ({ name }) => name,
  fingerprint: ({ mode, description, globs, body, linkBase, order }) => [
    mode,
    description,
    globs,
    body,
    linkBase,
    order,
  ],
  cost: ruleCost,
  when: describeWhenLoaded,
  details: ({ description, mode, globs, agents, why, enforcedBy }) => ({
    description,
    mode,
    globs,
    agents,
    why,
    enforcedBy,
  }),
  document: (rule) => ({ fields: ruleFields({ ...rule, globs: rule.globs.toSorted() }), body: rule.body }),
  perAgent: true,
  proposed: true,
};
