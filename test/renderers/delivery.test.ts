import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS, DEFAULT_AGENTS } from '../../core/agents.ts';
import { listFiles, readText } from '../../host/files.ts';
import { parseLayout } from '../../core/repo/layout.ts';
import { chooseLayout, measureDelivery, renderAgents } from '../../renderers/index.ts';
import { needsBlock } from '../../renderers/rule-digest.ts';
import { render, viewOf } from '../support/rendering.ts';
import { PUBLIC_DATA } from '../support/world.ts';

const LAYER = {
  'rules/evidence.md': '# Evidence\n\nRun it before you claim it.\n',
  'rules/scope.md': 'Stay in scope.\n',
  'rules/sql.md': '---\ndescription: Migrations\nglobs: "db/**"\n---\nNever edit an old migration.\n',
  'rules/release.md': '---\ndescription: Cutting a release\non-request: true\n---\nTag from main.\n',
  'skills/ship/SKILL.md': '---\nname: ship\ndescription: Use when shipping\n---\nShip it.\n',
};
const OURS = '# Ours\n\nUse pnpm.\n';

const SHAPES = {
  'neither file': {},
  'its own CLAUDE.md': { 'CLAUDE.md': OURS },
  'its own AGENTS.md': { 'AGENTS.md': OURS },
  'both files': { 'CLAUDE.md': 'Be brief.\n', 'AGENTS.md': OURS },
  'an empty CLAUDE.md': { 'CLAUDE.md': '' },
  'a comment-only CLAUDE.md': { 'CLAUDE.md': '<!--\nlater\n-->\n', 'AGENTS.md': OURS },
  'its own .claude/CLAUDE.md': { '.claude/CLAUDE.md': OURS },
  'an import in .claude/CLAUDE.md': { '.claude/CLAUDE.md': '@../AGENTS.md\n' },
  'an import quoted as code': { 'CLAUDE.md': 'Never write `@AGENTS.md`.\n```\n@AGENTS.md\n```\n' },
  'AGENTS.override.md': { 'AGENTS.override.md': OURS, 'AGENTS.md': 'Other.\n' },
  'CLAUDE.md linked to AGENTS.md': { 'CLAUDE.md': { linkTo: 'AGENTS.md' }, 'AGENTS.md': OURS },
  'AGENTS.md linked to CLAUDE.md': { 'AGENTS.md': { linkTo: 'CLAUDE.md' }, 'CLAUDE.md': OURS },
  '.claude/CLAUDE.md linked to AGENTS.md': { '.claude/CLAUDE.md': { linkTo: 'AGENTS.md' }, 'AGENTS.md': '' },
  'a UTF-16 CLAUDE.md': { 'CLAUDE.md': Buffer.from('\uFEFF@AGENTS.md\n', 'utf16le') },
  'AGENTS.md excluded': { 'AGENTS.md': OURS, '.claude/settings.json': '{"claudeMdExcludes":["**/AGENTS.md"]}' },
  'a linked skills folder': { '.claude/skills': { linkTo: '.agents/skills' } },
};

const COMBINATIONS = Array.from({ length: 63 }, (_, index) =>
  AGENT_IDS.filter((_agent, bit) => (index + 1) & (1 << bit)),
);
const codes = ({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`);

describe.each(Object.entries(SHAPES))('a repo with %s', (_name, own) => {
  test('gives each rule once to every combination of agents, with one owner for each path', () => {
    for (const agents of COMBINATIONS) {
      const { measure, paths, findings } = render(LAYER, agents, own);
      const { deliveries, findings: measured } = measure();
      expect([agents, ...findings, ...measured]).toEqual([agents]);
      expect(deliveries).toMatchObject(agents.map((agent) => ({ agent, always: 2, scoped: 1, onRequest: 1 })));
      expect(new Set(paths).size).toBe(paths.length);
      expect(paths.filter((path) => own[path]?.linkTo)).toEqual([]);
    }
  });
});

test('the order of agents changes nothing', () => {
  expect(render(LAYER, AGENT_IDS.toReversed()).outputs).toEqual(render(LAYER, AGENT_IDS).outputs);
});

test('the three shapes get the layouts of the design', () => {
  const always = (own) =>
    render({ 'rules/a.md': 'A.\n' }, DEFAULT_AGENTS, own).paths.filter((path) => path.endsWith('.md'));
  expect(always({ 'CLAUDE.md': OURS })).toEqual(['.claude/rules/valox/a.md', 'AGENTS.md']);
  expect(always({})).toEqual(['.claude/CLAUDE.md', '.claude/rules/valox/a.md', 'AGENTS.md']);
  expect(always({ 'AGENTS.md': OURS })).toEqual(['.claude/rules/valox/_import.md', 'AGENTS.md']);
});

test('an import of AGENTS.md is once for Claude Code, and a warning for Copilot, which sends it again', () => {
  const own = { 'CLAUDE.md': 'See @AGENTS.md\n' };
  expect(codes(render(LAYER, DEFAULT_AGENTS, own).measure())).toEqual([]);
  const { findings } = render(LAYER, AGENT_IDS, own).measure();
  expect(findings).toMatchObject([
    { code: 'duplicate-delivery', path: 'CLAUDE.md', message: expect.stringMatching(/^Copilot/) },
  ]);
});

test("one person's CLAUDE.local.md neither shapes the layout nor loses a rule", () => {
  const local = { 'CLAUDE.local.md': 'Mine.\n' };
  expect(chooseLayout(viewOf(local), DEFAULT_AGENTS)).toEqual(chooseLayout(viewOf({}), DEFAULT_AGENTS));
  expect(codes(render(LAYER, DEFAULT_AGENTS, { 'AGENTS.md': OURS }).measure(local))).toEqual([]);
});

test('a checkout without links chooses the same layout, loses no rule, and names the stub', () => {
  const stub = render(LAYER, AGENT_IDS, { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': OURS });
  expect(stub.outputs).toEqual(render(LAYER, AGENT_IDS, SHAPES['CLAUDE.md linked to AGENTS.md']).outputs);
  expect(stub.measure().findings).toMatchObject([{ severity: 'warning', code: 'link-stub', path: 'CLAUDE.md' }]);
});

test('a forged layout cannot lead outside the repo or hide a loss', () => {
  const { input } = render(LAYER, DEFAULT_AGENTS);
  const forged = {
    ...input,
    layout: parseLayout('block=../AGENTS.md .claude/skills=.git/hooks .agents/skills=elsewhere'),
  };
  const { outputs } = renderAgents(forged);
  expect(outputs.filter(({ path }) => /^\.\.|^\.git\//.test(path))).toEqual([]);
  const files = Object.fromEntries(outputs.map(({ path, content = '' }) => [path, content]));
  expect(codes(measureDelivery(viewOf(files), forged))).toEqual([
    'error rule-not-delivered',
    'error skill-not-delivered',
  ]);
});

describe('a later change', () => {
  const wired = render(LAYER, DEFAULT_AGENTS, { 'CLAUDE.md': OURS });

  test.each([
    ['an override file', { 'AGENTS.override.md': 'Mine.\n' }, /Codex does not get 4 rules.*AGENTS\.override\.md/],
    ['a link stub', { 'AGENTS.md': 'CLAUDE.md' }, /AGENTS\.md is a symbolic link that git checked out as a stub/],
    ['UTF-16', { 'AGENTS.md': Buffer.from(`\uFEFF${wired.text('AGENTS.md')}`, 'utf16le') }, /saved as UTF-16/],
    [
      'an exclusion',
      { '.claude/settings.json': '{"claudeMdExcludes":["**/rules/**"]}' },
      /settings exclude \.claude\/rules/,
    ],
    ['an index line that leads nowhere', { '.valox/rules/sql.md': undefined }, /Codex does not get the rule sql/],
  ])('%s is an error that names the cause', (_name, changes, message) => {
    expect(wired.measure(changes).findings[0]).toMatchObject({
      severity: 'error',
      message: expect.stringMatching(message),
    });
  });

  test('a pasted copy is a warning for each agent that reads it', () => {
    const { findings } = wired.measure({ 'CLAUDE.md': '  # Evidence\r\nRun it before you claim it.  \r\n' });
    expect(findings.map(({ message }) => message.split(' more than')[0])).toEqual(
      ['Claude Code', 'Cursor', 'Grok'].map((agent) => `${agent} gets the rule evidence`),
    );
  });

  test('CRLF and a BOM change no count', () => {
    const saved = wired.paths
      .filter((path) => !path.endsWith('.json'))
      .map((path) => [path, `\uFEFF${wired.text(path).replaceAll('\n', '\r\n')}`]);
    expect(wired.measure(Object.fromEntries(saved))).toEqual(wired.measure());
  });
});

test('rules that repeat or quote each other are not duplicates', () => {
  const layer = {
    'rules/a.md': 'Same.\n',
    'rules/b.md': 'Same.\n',
    'rules/c.md': 'Same.\nAnd more.\n',
    'rules/d.md': '---\nglobs: x/**\n---\nSame.\n',
  };
  expect(codes(render(layer, AGENT_IDS).measure())).toEqual([]);
});

describe("a rule's agents list", () => {
  test.each(AGENT_IDS.filter((agent) => !needsBlock(agent)))('keeps it to %s', (agent) => {
    const rendered = render({ ...LAYER, 'rules/only.md': `---\nagents: [${agent}]\n---\nOnly here.\n` }, AGENT_IDS);
    expect([...rendered.findings, ...rendered.measure().findings]).toEqual([]);
    const forAll = {
      ...rendered.input,
      sources: {
        ...rendered.input.sources,
        rules: rendered.input.sources.rules.map((rule) => ({ ...rule, agents: undefined })),
      },
    };
    const reached = measureDelivery(viewOf(rendered.files), forAll).deliveries.filter(({ always }) => always === 3);
    expect(reached.map((delivery) => delivery.agent)).toEqual([agent]);
  });

  test('draws a warning where AGENTS.md takes it to others', () => {
    const { findings, text } = render({ 'rules/only.md': '---\nagents: [codex]\n---\nOnly here.\n' }, DEFAULT_AGENTS);
    expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('not for Cursor, Grok') }]);
    expect(text('AGENTS.md')).toContain('only for Codex');
  });
});

describe("Codex's cut", () => {
  const layer = { 'rules/first.md': 'First.\n', 'rules/last.md': 'Läst.\n' };
  const { text, measure } = render(layer, ['codex']);
  const block = text('AGENTS.md');
  const endingAt = (bytes) =>
    `${'x'.repeat(bytes - Buffer.byteLength(block.slice(0, block.indexOf('Läst.') + 5)) - 1)}\n${block}`;

  test('is counted in bytes, and names only the rules past it', () => {
    expect(codes(measure({ 'AGENTS.md': endingAt(32_768) }))).toEqual(['warning codex-cut']);
    const { findings, deliveries } = measure({ 'AGENTS.md': endingAt(32_769) });
    expect(findings).toMatchObject([
      { severity: 'error', message: expect.stringMatching(/32 KiB cut drops the rule last\.$/) },
    ]);
    expect(deliveries[0].always).toBe(1);
  });

  test('counts nested files along one path, and blames Valox only where its rules tip the scale', () => {
    const nested = (files) => measure(files, Object.keys(files));
    const half = 'x'.repeat(16_380);
    expect(codes(nested({ 'a/AGENTS.md': half, 'b/AGENTS.md': half }))).toEqual([]);
    expect(nested({ 'a/AGENTS.md': half, 'a/b/AGENTS.md': half }).findings).toMatchObject([
      { severity: 'error', path: 'a/b/AGENTS.md' },
    ]);
    expect(codes(nested({ 'a/AGENTS.md': half.repeat(3) }))).toEqual(['warning codex-cut']);
    expect(codes(nested({ 'a/AGENTS.override.md': 'Short.', 'a/AGENTS.md': half.repeat(3) }))).toEqual([]);
  });

  test.each(['.agents/skills/react', '.github/skills/react/rules', 'web/.claude/skills/react'])(
    'leaves out the AGENTS.md in %s, where no session starts',
    (folder) => {
      for (const size of [32_760, 80_000]) {
        const path = `${folder}/AGENTS.md`;
        expect(codes(measure({ [path]: 'x'.repeat(size) }, [path]))).toEqual([]);
      }
    },
  );

  test('is a warning once the repo raises the limit', () => {
    const raised = { 'AGENTS.md': endingAt(40_000), '.codex/config.toml': 'project_doc_max_bytes = 65_536\n' };
    expect(codes(measure(raised))).toEqual(['warning codex-cut']);
  });
});

test("a rule past Antigravity's cut is an error", () => {
  const { findings } = render({ 'rules/long.md': `${'word '.repeat(5000)}\n` }, ['antigravity']).measure();
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('first 24000 bytes') }]);
});

const REAL_FILES = join(PUBLIC_DATA, 'rule-files');

test.skipIf(!existsSync(REAL_FILES))("other people's rule files each arrive once, unless a size limit is named", () => {
  const { input } = render({ 'rules/real.md': 'Replaced.\n' }, AGENT_IDS);
  const paths = listFiles(REAL_FILES).filter((path) => /\.mdc?$/.test(path));
  expect(paths.length).toBeGreaterThan(20);
  for (const path of paths) {
    const rules = [{ ...input.sources.rules[0], body: readText(join(REAL_FILES, path)) }];
    const real = { ...input, sources: { ...input.sources, rules } };
    const files = Object.fromEntries(renderAgents(real).outputs.map((output) => [output.path, output.content]));
    const { findings } = measureDelivery(viewOf(files), real);
    expect([path, ...findings.filter(({ message }) => !/KiB cut|only the first/.test(message))]).toEqual([path]);
  }
});
