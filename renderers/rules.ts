import { posix } from 'node:path';
import type { AgentId } from '../core/agents.ts';
import { warning, type Finding } from '../core/findings.ts';
import { briefPath, type FileOutput, type Output } from '../core/repo/outputs.ts';
import type { Rule } from '../core/sources/model.ts';
import { orderedName } from '../core/sources/rule.ts';
import { RENDERERS } from './all.ts';
import { withFrontMatter } from './writing/front-matter.ts';
import type { Rendered, RenderInput } from './model.ts';
import { deliveredPaths } from './delivered-paths.ts';
import { needsBlock, renderDigest } from './rule-digest.ts';
import { linkedSources, undeliveredLinks, withLinksFrom, type FindDelivered } from './rule-links.ts';
import { agentNames, combinedText, fileText, givenTo, indexedPath, indexLine, isFor } from './rule-text.ts';

interface RuleFileOptions {
  owner: 'valox' | 'valox-machine';
  /** All of the repo's agents, whether or not they get this rule. */
  agents: readonly AgentId[];
  /** Where the rule's full text is, for an index line. */
  indexed: string;
  find?: FindDelivered;
}

function hasForm(agent: AgentId, rule: Rule): boolean {
  return RENDERERS[agent].ruleFiles?.modes.includes(rule.mode) ?? false;
}

/** The files that bring a rule to each of `recipients` once, and to no other agent. */
export function renderRuleFiles(rule: Rule, recipients: readonly AgentId[], options: RuleFileOptions): FileOutput[] {
  const guests = recipients.map((agent) => RENDERERS[agent].ruleFiles?.guest?.agent);
  return recipients.flatMap((agent): FileOutput[] => {
    const files = RENDERERS[agent].ruleFiles;
    if (!files || guests.includes(agent)) return [];
    const native = hasForm(agent, rule);
    const { guest } = files;
    const optOut = guest && options.agents.includes(guest.agent) && !recipients.includes(guest.agent);
    const frontMatter = files.frontMatter(native ? rule : { ...rule, mode: 'always', globs: [] });
    const path = files.path(options.owner, orderedName(rule));
    const { body } = withLinksFrom(posix.dirname(path), rule, options.find);
    const text = fileText(rule, native ? body : `${indexLine(rule, options.indexed)}\n`);
    const content = withFrontMatter(optOut ? [...frontMatter, guest.optOut] : frontMatter, text);
    return [{ kind: 'file', path, content }];
  });
}

function leak(rule: Rule, block: string, outsiders: readonly AgentId[]): Finding {
  return warning(
    'rule-reaches-other-agents',
    `The rule ${rule.name} is not for ${agentNames(outsiders)}, but ${block} is shared, so it goes there too, marked with whom it is for.`,
    { path: rule.origin.path, fix: "Add them to the rule's `agents` list, or make the rule a skill." },
  );
}

export function renderRules(input: RenderInput): Rendered {
  const {
    sources: { rules },
    agents,
    layout,
  } = input;
  const find = deliveredPaths(input);
  const linked = new Set(rules.flatMap(linkedSources));
  const { block, readers, byHook = [] } = layout;
  const outputs: Output[] = [];
  const findings = rules.flatMap((rule) => undeliveredLinks(rule, find));
  const inBlock = new Map<Rule, readonly AgentId[] | undefined>();
  const outsideBlock = new Map<Rule, readonly AgentId[]>();

  for (const rule of rules) {
    let recipients = agents.filter((agent) => isFor(rule, agent));
    const isIndexed = rule.mode !== 'always' && recipients.some((agent) => !hasForm(agent, rule));
    if (isIndexed || linked.has(rule.origin.path)) {
      const path = indexedPath(rule);
      outputs.push({ kind: 'file', path, content: fileText(withLinksFrom(posix.dirname(path), rule, find)) });
    }
    recipients = recipients.filter((agent) => !byHook.includes(agent));
    if (block && recipients.some(needsBlock)) {
      const outsiders = readers.filter((agent) => !isFor(rule, agent));
      inBlock.set(withLinksFrom(posix.dirname(block), rule, find), outsiders.length > 0 ? recipients : undefined);
      if (outsiders.length > 0) findings.push(leak(rule, block, outsiders));
      // The block has only an index line for a rule that is not always on, and an agent's own form beats that.
      recipients = recipients.filter(
        (agent) => !readers.includes(agent) || (rule.mode !== 'always' && hasForm(agent, rule)),
      );
    }
    outsideBlock.set(rule, recipients);
    outputs.push(...renderRuleFiles(rule, recipients, { owner: 'valox', agents, indexed: indexedPath(rule), find }));
  }

  if (block && inBlock.size > 0) {
    const content = combinedText([...inBlock.keys()], indexedPath, (rule) => inBlock.get(rule));
    outputs.push({ kind: 'block', path: block, comment: 'html', content });
    for (const agent of agents) {
      const [kind, bridge] = [layout.bridges[agent], RENDERERS[agent].bridge];
      if (kind && bridge) outputs.push(bridge.output(kind, block));
    }
  }
  for (const agent of agents) {
    const given = rules.filter((rule) => outsideBlock.get(rule)?.includes(agent));
    outputs.push(...renderDigest(agent, given, layout, find));
  }
  for (const agent of byHook) {
    const given = givenTo(agent, rules).map((rule) => withLinksFrom('', rule, find));
    if (given.length > 0)
      outputs.push({ kind: 'file', path: briefPath(agent), content: combinedText(given, indexedPath) });
  }
  return { outputs, findings };
}
