import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolveSources } from '../../core/sources/resolve.ts';
import { frontMatterText } from '../../renderers/writing/front-matter.ts';
import { renderSkill, skillFindings } from '../../renderers/skills.ts';

function skillFrom(text, sideFiles = {}) {
  const files = Object.entries({ 'SKILL.md': text, ...sideFiles }).map(([path, content]) => ({
    path: `skills/ship/${path}`,
    bytes: Buffer.from(content),
    executable: false,
  }));
  const { sources, findings } = resolveSources([{ kind: 'shared', root: 'shared', files }]);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return sources.skills[0];
}
const filesFor = (skill, agent) =>
  Object.fromEntries(renderSkill(skill, '', [agent]).map(({ path, content }) => [path.slice(6), String(content)]));
const header = (...lines) => `---\nname: ship\ndescription: Ships\n${lines.join('\n')}\n---\nShip it.`;

test.for([
  header('# Why.', 'metadata:', '  version: 1.10', "  id: '007'", '  date: 2026-01-02', 'empty:'),
  header('base: &base [a]', 'copy: *base', 'allowed-tools: Bash(git *) Read'),
  '---\r\ndescription: >\r\n  Ships\r\n  parcels\r\nname: "Ship It"\r\n---\r\n\r\n\r\n  Ship it.  \r\n\r\n',
])('every agent gets the bytes of %j', (text) => {
  for (const agent of ['claude', 'codex', 'copilot']) expect(filesFor(skillFrom(text), agent)['SKILL.md']).toBe(text);
});

test.for([
  [header('argument-hint: [file] [mode]', 'v: 1.10'), header('argument-hint: "[file] [mode]"', 'v: 1.10')],
  [header('argument-hint: [file]'), header('argument-hint: "[file]"')],
  [header('note: Use: this', '', '# Kept.'), header('note: "Use: this"', '', '# Kept.')],
  [header('paths: **/*.ts'), header('paths: ["**/*.ts"]')],
  [header('a: 1', 'a: 2'), header('a: 2')],
  ['---\r\nv: 1.10\r\n---\r\nShip it.', '---\r\nv: 1.10\r\nname: ship\r\ndescription: Ship it.\r\n---\r\nShip it.'],
  ['Ship it.\n', '---\nname: ship\ndescription: Ship it.\n---\n\nShip it.\n'],
])('Claude Code gets %j as it is, and a stricter agent with just its fault mended', ([text, mended]) => {
  const skill = skillFrom(text);
  expect(['claude', 'copilot'].map((agent) => filesFor(skill, agent)['SKILL.md'])).toEqual([text, mended]);
});

test('a byte order mark, which hides a skill from Codex, is dropped', () => {
  expect(filesFor(skillFrom(`\uFEFF${header('a: b')}`), 'codex')['SKILL.md']).toBe(header('a: b'));
});

const POLICY = 'policy:\n  allow_implicit_invocation: false\n';

test.for([
  ['its key', header('disable-model-invocation: true'), {}],
  ['a loose yes', header('disable-model-invocation: yes'), {}],
  ["Codex's own file", header('a: b'), { 'agents/openai.yaml': POLICY }],
])('a skill that is manual by %s stays so in each agent', ([, text, sideFiles]) => {
  const skill = skillFrom(text, sideFiles);
  expect(filesFor(skill, 'codex')['agents/openai.yaml']).toBe(POLICY);
  expect(parse(frontMatterText(filesFor(skill, 'grok')['SKILL.md']))['disable-model-invocation']).toBe(true);
  expect(filesFor(skill, 'claude')['SKILL.md']).toMatch(/^disable-model-invocation: (true|yes)$/m);
  expect(skillFindings([skill], 'codex')).toEqual([]);
  expect(skillFindings([skill], 'antigravity')).toMatchObject([{ code: 'skill-not-manual' }]);
});

test('the warning that a skill is not manual ends once its fix is made', () => {
  const skill = skillFrom(header('disable-model-invocation: true'), {});
  const [{ fix }] = skillFindings([skill], 'opencode');
  expect(skillFindings([{ ...skill, description: `Ships. ${fix.split('"')[1]}` }], 'opencode')).toEqual([]);
});

test("the author's own file for Codex keeps its other keys", () => {
  const own = '# Shown in the app.\ninterface:\n  display_name: Ship\n';
  const skill = skillFrom(header('disable-model-invocation: true'), { 'agents/openai.yaml': own });
  expect(filesFor(skill, 'codex')['agents/openai.yaml']).toBe(own + POLICY);
});

test('a description that Copilot would refuse is reported, not cut', () => {
  const skill = skillFrom(`---\nname: ship\ndescription: ${'long '.repeat(300)}\n---\nShip it.\n`);
  expect(skillFindings([skill], 'copilot')).toMatchObject([{ code: 'skill-description-too-long' }]);
});
