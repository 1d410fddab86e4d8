// Translates another tool's front matter into a Valox rule, keeping its scope.
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import type { FrontMatter } from '../../core/formats/front-matter.ts';
import { asFlag, asList, type Parsed } from '../../core/sources/document.ts';
import { splitGlobs } from '../../core/sources/globs.ts';
import type { Rule } from '../../core/sources/model.ts';
import { parseRule, RULE_KEYS } from '../../core/sources/rule.ts';
import { isRecord, valueAt } from '../../core/formats/records.ts';
import { absolutePath, type Original } from './find.ts';
import { slugify } from './formats.ts';

type Data = Record<string, unknown>;

/** rulesync's names, where they are not simply ours with a suffix. AGENTS.md is read by every agent. */
const EVERY_TARGET = ['*', 'agentsmd'];

const OWN_SCOPES = Object.values(AGENTS).flatMap(({ imports }) =>
  imports.rulesyncScope ? [imports.rulesyncScope] : [],
);

function fromRulesync(written: Data): Data {
  const { root, targets, cursor, antigravity, agentsmd, ...rest } = written;
  const data = Object.fromEntries(Object.entries(rest).filter(([key]) => !OWN_SCOPES.some(([own]) => own === key)));
  const part = (value: unknown): Data => (isRecord(value) ? value : {});
  const named = asList(targets);
  const agents = AGENT_IDS.filter((id) => named.some((target) => target.startsWith(id)));
  const subproject = part(agentsmd).subprojectPath;
  const scopes = [data.globs, part(cursor).globs, ...OWN_SCOPES.map((keys) => valueAt(written, keys))];
  const globs =
    scopes.find((each) => splitGlobs(each)?.length !== 0) ??
    (typeof subproject === 'string' ? `${subproject}/**` : undefined);
  // `**/*` is rulesync's way of saying that a rule has no scope.
  const isScoped = asFlag(root) !== true && globs !== undefined && splitGlobs(globs)?.join() !== '**/*';
  const manual = asFlag(root) !== true && !isScoped;
  return {
    ...data,
    description: data.description ?? part(cursor).description,
    globs: isScoped ? globs : undefined,
    alwaysApply: manual ? part(cursor).alwaysApply : undefined,
    trigger: manual && globs === undefined ? part(antigravity).trigger : undefined,
    agents: named.length === 0 || named.some((target) => EVERY_TARGET.includes(target)) ? undefined : agents,
  };
}

function translated({ format }: Original, data: Data): Data {
  if (format.id === 'rulesync') return fromRulesync(data);
  const pathsDecide = format.reader && AGENTS[format.reader].imports.pathsDecide;
  if (pathsDecide && splitGlobs(data.paths)?.length) return { ...data, alwaysApply: undefined };
  const unmarked = data.alwaysApply === undefined || data.alwaysApply === null;
  return format.manual && unmarked ? { ...data, alwaysApply: false } : data;
}

/** A file in a subfolder governs that folder alone. */
function withinFolder(rule: Rule, folder: string): Rule {
  if (!folder) return rule;
  if (rule.mode === 'on-request') return { ...rule, description: `${rule.description} (for ${folder})` };
  const prefix = folder.replace(/[[\]{}(),]/g, '\\$&');
  const inside = (glob: string): string => {
    const [, negation = '', pattern = ''] = /^(!?)\/?(.*)$/.exec(glob) ?? [];
    return pattern.startsWith(folder)
      ? glob
      : `${negation}${prefix}${pattern.includes('/') || pattern === '**' ? '' : '**/'}${pattern}`;
  };
  return { ...rule, mode: 'scoped', globs: rule.mode === 'always' ? [`${prefix}**`] : rule.globs.map(inside) };
}

export interface Converted {
  rule: Rule;
  /** The front matter that has no meaning in the rule, one line for each key. */
  comments: string[];
}

export function convertRule(original: Original, document: FrontMatter): Parsed<Converted> {
  const name = slugify(`${original.folder}${original.name}`, 'rule');
  const data = Object.fromEntries(
    Object.entries(translated(original, document.data)).filter(([, value]) => value !== undefined),
  );
  const { value, findings } = parseRule(
    name,
    { layer: 'project', path: absolutePath(original) },
    { ...document, data },
  );
  if (!value) return { findings: findings.filter(({ code }) => code !== 'unknown-key') };

  const isUsed = (key: string): boolean =>
    /^(globs|paths|applyTo)$/.test(key) ? value.mode === 'scoped' : key !== 'name' && RULE_KEYS.includes(key);
  const comments = Object.entries(document.data)
    .filter(([key, each]) => !isUsed(key) && each !== null && splitGlobs(each)?.length !== 0)
    .map(([key, each]) => `${key}: ${JSON.stringify(each)}`);
  return {
    value: { rule: withinFolder(value, original.folder), comments },
    findings: findings.filter(({ code }) => code === 'unused-key'),
  };
}
