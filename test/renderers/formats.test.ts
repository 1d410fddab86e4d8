import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { AGENT_IDS, DEFAULT_AGENTS } from '../../core/agents.ts';
import { BLOCK_MARKERS } from '../../core/repo/outputs.ts';
import { frontMatterText, quoted, yamlLines } from '../../renderers/writing/front-matter.ts';
import { findHookBlockers, findShadowing, manualSteps } from '../../renderers/index.ts';
import { render, viewOf } from '../support/rendering.ts';

const SKILL = '---\nname: ship\ndescription: "Check this: then that"\nmetadata:\n  owner: web\n---\nShip it.\n';
const VERIFIER = '---\ndescription: Checks work\nreadonly: true\n---\nSay "no" with C:\\path and """.\n';
const header = (text) => parseYaml(frontMatterText(text));

describe('scoped rules', () => {
  const layer = {
    'rules/jvm.md': '---\ndescription: "a --- b: c"\nglobs: ["**/*.{java,kt}", "*.md"]\nwhy: An outage\n---\nBody.\n',
  };
  const { text, paths } = render(layer, ['cursor', 'copilot', 'antigravity', 'grok']);

  test('are bare and comma-joined for Cursor, with braces expanded', () => {
    expect(frontMatterText(text('.cursor/rules/valox/jvm.mdc'))).toBe(
      'description: a -- b: c\nglobs: **/*.java,**/*.kt,*.md\nalwaysApply: false',
    );
  });

  test('are YAML for the others', () => {
    const globs = '**/*.java,**/*.kt,*.md';
    expect(header(text('.github/instructions/valox/jvm.instructions.md'))).toEqual({ applyTo: globs });
    expect(header(text('.agents/rules/valox.jvm.md'))).toEqual({ trigger: 'glob', description: 'a --- b: c', globs });
    expect(header(render(layer, ['claude']).text('.claude/rules/valox/jvm.md'))).toEqual({
      paths: ['**/*.{java,kt}', '*.md'],
    });
  });

  test('are an index line to a committed file where the agent has no scope', () => {
    expect(text('.grok/rules/valox.jvm.md')).toMatch(
      /`\*\*\/\*\.\{java,kt\}`, `\*\.md`, read `\.valox\/rules\/jvm\.md`: a --- b: c/,
    );
    expect(text('.grok/rules/valox.jvm.md')).not.toContain('Body.');
    expect(text('.valox/rules/jvm.md')).toContain('Body.');
  });

  test('never carry `why`', () => {
    expect(paths.filter((path) => text(path).includes('An outage'))).toEqual([]);
  });
});

test('an always-on rule says so to Cursor', () => {
  expect(render({ 'rules/a.md': 'A.\n' }, ['cursor']).text('.cursor/rules/valox/a.mdc')).toContain(
    '\nalwaysApply: true\n',
  );
});

test('markers, fences and open comments in a rule stay inside it', () => {
  const { begin, end } = BLOCK_MARKERS.html;
  const layer = {
    'rules/a.md': `Never touch \`${end}\` or \`${begin}\`.\n`,
    'rules/b.md': '---\ndescription: b\n---\n---\npaths: [x]\n---\nStill always on.\n',
    'rules/c.md': 'Code:\n````\nopen\n',
    'rules/d.md': 'Note:\n<!-- open\n',
  };
  const { text, measure } = render(layer, AGENT_IDS);
  expect(text('AGENTS.md').match(/valox:(begin|end)/g)).toEqual(['valox:begin', 'valox:end']);
  expect(text('AGENTS.md')).toContain('open\n````\n');
  expect(text('AGENTS.md')).toContain('<!-- open\n-->\n');
  expect(frontMatterText(render(layer, ['claude']).text('.claude/rules/valox/b.md'))).toBe('');
  expect(measure().findings).toEqual([]);
});

test('any text survives as a YAML or TOML value', () => {
  const tricky = fc.constantFrom(
    '---',
    ': ',
    ' #',
    '"',
    '\\',
    '\n',
    'no',
    '1',
    '\u2028',
    '\x7f',
    '\x85',
    '😀',
    ' ',
    'a',
    '*',
  );
  const texts = fc.oneof(
    fc.string(),
    fc.array(tricky).map((parts) => parts.join('')),
  );
  fc.assert(
    fc.property(texts, (value) => {
      const [line] = yamlLines({ value });
      expect(line).not.toContain('---');
      expect(parseYaml(line)).toEqual({ value });
      expect(parseToml(`value = ${quoted(value)}`).value).toBe(value);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('skills', () => {
  const layer = { 'rules/a.md': 'A.\n', 'skills/ship/SKILL.md': SKILL, 'skills/ship/bin/go.sh': '#!/bin/sh\n' };
  const folders = (agents) =>
    render(layer, agents)
      .paths.filter((path) => path.endsWith('SKILL.md'))
      .map((path) => path.split('/')[0]);

  test('go to the fewest folders', () => {
    expect(folders(['claude', 'cursor', 'grok', 'copilot'])).toEqual(['.claude']);
    expect(folders(['codex', 'cursor', 'grok', 'copilot', 'antigravity'])).toEqual(['.agents']);
    expect(folders(DEFAULT_AGENTS)).toEqual(['.agents', '.claude']);
  });

  test('keep their front matter, side files and run bits', () => {
    const { text, outputs } = render(layer, ['claude']);
    expect(header(text('.claude/skills/ship/SKILL.md'))).toEqual(header(SKILL));
    expect(outputs.find(({ path }) => path === '.claude/skills/ship/bin/go.sh').executable).toBe(true);
  });
});

test('a read-only subagent is rendered for every agent, without editing tools', () => {
  const { text } = render({ 'rules/a.md': 'A.\n', 'agents/checker.md': VERIFIER }, AGENT_IDS);
  expect(parseToml(text('.codex/agents/checker.toml'))).toMatchObject({
    name: 'checker',
    sandbox_mode: 'read-only',
    developer_instructions: 'Say "no" with C:\\path and """.\n',
  });
  expect(header(text('.cursor/agents/checker.md')).readonly).toBe(true);
  for (const path of [
    '.claude/agents/checker.md',
    '.grok/agents/checker.md',
    '.github/agents/checker.agent.md',
    '.agents/agents/checker.md',
  ]) {
    expect(String(header(text(path)).tools)).toMatch(/^(Read|view_file)(?!.*(Write|Edit|replace))/);
  }
});

describe('hook blockers', () => {
  test.each([
    ['.claude/settings.json', '{"disableAllHooks":true}', 'error'],
    ['.claude/settings.json', '{"permissions":{"allow":"Bash"}}', 'error'],
    ['.claude/settings.json', '{"hooks":{"Stop":[{"command":"x"}]}}', 'error'],
    ['.claude/settings.json', '{ // note\n}', 'error'],
    ['.codex/hooks.json', '{"_note":1,"hooks":{}}', 'error'],
    ['.codex/config.toml', '[features]\nother = true\nhooks = false\n', 'error'],
    ['.github/copilot/settings.json', '{"disableAllHooks":true}', 'error'],
  ])('%s holding %j', (path, content, severity) => {
    expect(findHookBlockers(viewOf({ [path]: content }), AGENT_IDS, { local: false })).toMatchObject([
      { path, severity },
    ]);
  });

  test('local settings count only when asked for', () => {
    const view = viewOf({ '.claude/settings.local.json': '{"disableAllHooks":true}' });
    expect(findHookBlockers(view, AGENT_IDS, { local: false })).toEqual([]);
    expect(findHookBlockers(view, AGENT_IDS, { local: true })).toHaveLength(1);
  });

  test("sound settings and other people's hooks are no finding", () => {
    const view = viewOf({
      '.claude/settings.json':
        '\uFEFF{"model":"x","new":1,"hooks":{"Stop":[{"hooks":[{"type":"prompt","prompt":"p"}]}]}}',
      '.codex/config.toml': '[features]\nx = true\n[other]\nhooks = false\n',
    });
    expect(findHookBlockers(view, AGENT_IDS, { local: true })).toEqual([]);
  });
});

test('a local rule, skill or subagent with a pinned name is reported', () => {
  const { input } = render(
    { 'rules/scope.md': 'A.\n', 'skills/ship/SKILL.md': SKILL, 'agents/checker.md': VERIFIER },
    DEFAULT_AGENTS,
  );
  const hiding = {
    '.claude/rules/scope.md': 'Mine.',
    '.cursor/rules/Scope.mdc': 'Mine.',
    '.grok/skills/ship/SKILL.md': 'Mine.',
    '.claude/agents/mine.md': '---\nname: checker\n---\n',
  };
  const found = findShadowing(viewOf({ ...hiding, '.claude/rules/other.md': 'Mine.' }), input);
  expect(found.map(({ path }) => path).sort()).toEqual(Object.keys(hiding).sort());
});

test('the manual steps are those of the chosen agents, and Node', () => {
  expect(manualSteps(DEFAULT_AGENTS).join('\n')).toMatch(/marketplace install[^]*\/hooks[^]*Node/);
  expect(manualSteps(['grok']).join('\n')).not.toMatch(/Claude|Codex/);
});
