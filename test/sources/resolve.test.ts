import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFrontMatter } from '../../core/formats/front-matter.ts';
import { markdownProblem } from '../../core/formats/markdown.ts';
import { parsePlatformConfig } from '../../core/sources/platform-config.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { parseYaml } from '../../core/formats/yaml.ts';

const layer = (root, files) => ({
  kind: root === 'shared' ? 'shared' : 'project',
  root,
  files: Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content), executable: false })),
});
const resolve = (shared, project = {}) => resolveSources([layer('shared', shared), layer('consumers/shop', project)]);
const codes = ({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`);
const withHeader = (header, file = 'a.md') => resolve({ [`rules/${file}`]: `---\n${header}\n---\nText.\n` });

describe('a rule', () => {
  const clean = '---\ndescription: 金額: in cents\nglobs:\n  - "src/**/*.{ts,tsx}"\n  - db/*.sql\n---\n\n# Money\n';
  const expected = resolve({ 'rules/a.md': clean });

  test('has its description, globs and body', () => {
    expect(expected.findings).toEqual([]);
    expect(expected.sources.rules).toMatchObject([
      {
        name: 'a',
        mode: 'scoped',
        description: '金額: in cents',
        globs: ['src/**/*.{ts,tsx}', 'db/*.sql'],
        body: '# Money\n',
      },
    ]);
  });

  test.each(
    Object.entries({
      BOM: `\uFEFF${clean}`,
      CRLF: clean.replaceAll('\n', '\r\n'),
      'UTF-16 from PowerShell': Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16(),
      'a blank first line': `\n${clean}`,
      'spaces after the fences': clean.replaceAll('---', '--- '),
      'an indented header': clean.replace(/^[^#]*---/, (header) => header.replace(/^/gm, '  ')),
      'a stray space before a key': clean.replace('globs', ' globs'),
      tabs: clean.replaceAll('  - ', '\t- '),
      'curly quotes': clean.replace(/"(.*)"/, '“$1”'),
      'a no-break space': clean.replace('description: ', 'description:\u00a0'),
      'capital letters': clean.replace('globs', 'Globs'),
      comments: clean.replace('cents', 'cents # checked').replace('.sql', '.sql # too'),
      'no final newline': clean.trimEnd(),
    }),
  )('reads the same with %s', (_form, content) => {
    expect(resolve({ 'rules/a.md': content })).toEqual(expected);
  });

  test.each([
    ['globs: *.json', ['*.json']],
    ['globs: **/*.{java,kt}, *.md', ['**/*.{java,kt}', '*.md']],
    ['globs: ["a/**", \'*.{b, c}\']', ['a/**', '*.{b,c}']],
    ['globs: [*.ts, *.js]', ['*.ts', '*.js']],
    ['globs: [\n  "a/*",\n  "b/*",\n]', ['a/*', 'b/*']],
    ['globs: "*.ts", "*.js"', ['*.ts', '*.js']],
    ['globs: {src,lib}/**', ['{src,lib}/**']],
    ['globs: [Mm]akefile,app/[id]/*', ['[Mm]akefile', 'app/[id]/*']],
    ['globs:*.ts', ['*.ts']],
    ['globs: >-\n  a/*,\n  b/*', ['a/*', 'b/*']],
    ['globs: src\\**\\*.cs', ['src/**/*.cs']],
    ['paths:\n- **/*.ts\n- !**/*.d.ts', ['**/*.ts', '!**/*.d.ts']],
    ["applyTo: '**/*.cls, **/*.trigger'", ['**/*.cls', '**/*.trigger']],
  ])('is scoped by %j', (header, globs) => {
    expect(withHeader(header)).toMatchObject({ findings: [], sources: { rules: [{ mode: 'scoped', globs }] } });
  });

  test.each(['Check this: then that', 'use C #1', '[Beta] for APIs', '"Done" means tested', '*always* ask', '2026'])(
    'keeps the description %j',
    (description) => {
      expect(withHeader(`description: ${description}`).sources.rules[0].description).toBe(description);
    },
  );

  test.each([
    ['description:\nglobs:\nalwaysApply: true', 'a.mdc', 'always'],
    ['description: When deploying\nglobs:\nalwaysApply: false', 'a.md', 'on-request'],
    ['alwaysApply: "false"', 'a.md', 'on-request'],
    ['description: When deploying', 'a.mdc', 'on-request'],
    ['description: When deploying', 'a.instructions.md', 'on-request'],
    ['description: When deploying\non_request: yes', 'a.md', 'on-request'],
    ['description: About deploying', 'a.md', 'always'],
  ])('with %j in %s is %s', (header, file, mode) => {
    expect(withHeader(header, file)).toMatchObject({ findings: [], sources: { rules: [{ name: 'a', mode }] } });
  });

  test('keeps its scope below a comment', () => {
    const [rule] = resolve({ 'rules/a.md': '<!-- note -->\n---\nglobs: a/*\n---\nText.\n' }).sources.rules;
    expect(rule).toMatchObject({ globs: ['a/*'], body: '<!-- note -->\n\nText.\n' });
  });

  test.each([
    '---\nglobs: a/*\nText.\n',
    '---\nglobs: a/*\n---foo\nText.\n',
    '----\nglobs: a/*\n----\nText.\n',
    'globs: a/*\n---\nText.\n',
    '+++\nglobs = "a/*"\n+++\nText.\n',
    ...[
      'glob: a',
      'files: "**/*.ts"',
      'globs: [a/*',
      'globs: *.{a,b',
      'globs: "a/*',
      'globs: 42',
      'globs:\n  a: b',
      'globs: a\nglobs: b',
      'just words',
      '- a\n- b',
      'description: [unclosed',
      'description: "unclosed',
      'agents: cluade',
      'agents: []',
      'on-request: maybe',
      'on-request: true',
    ].map((header) => `---\n${header}\n---\nText.\n`),
  ])('is refused, and does not become always on, as %j', (content) => {
    const result = resolve({ 'rules/a.md': content });
    expect(codes(result)).toContain('error invalid-front-matter');
    expect(result.sources.rules).toEqual([]);
  });

  test('names the line of a fault', () => {
    expect(withHeader('why: x\nagents: cluade').findings).toMatchObject([
      { path: 'shared/rules/a.md', line: 3, message: expect.stringContaining('"claude"') },
    ]);
  });

  test('warns of what it leaves out', () => {
    expect(codes(withHeader('owner: payments'))).toEqual(['warning unknown-key']);
    expect(codes(withHeader('globs: a/*\nalwaysApply: true'))).toEqual(['warning unused-key']);
    expect(codes(resolve({ 'rules/a.md': '', 'rules/README.md': 'About.' }))).toEqual([
      'warning not-a-source',
      'warning empty-source',
    ]);
  });

  test('in a Windows code page is refused by cause', () => {
    expect(codes(resolve({ 'rules/a.md': Buffer.from('café', 'latin1') }))).toEqual(['error encoding']);
  });
});

describe('layers', () => {
  test.each([
    [{ 'rule/a.md': 'A' }, {}, 'misnamed-folder'],
    [{ 'Rules/a.md': 'A' }, {}, 'misnamed-folder'],
    [{ 'policy.yml': '' }, {}, 'misplaced-file'],
    [{ 'rules/a.md.txt': 'A' }, {}, 'misplaced-file'],
    [{ 'rules/web/a.md': 'A' }, {}, 'misplaced-file'],
    [{ 'skills/a/notes.md': 'A' }, {}, 'missing-skill-file'],
    [{ 'skills/a/SKILL.md': '---\nname: a\n---\n' }, {}, 'invalid-front-matter'],
    [{ 'rules/a.md': 'A' }, { 'rules/A.mdc': 'B' }, 'duplicate-name'],
    [{ 'rules/é.md': 'A' }, { 'rules/e\u0301.md': 'B' }, 'duplicate-name'],
    [{ 'scripts/a.sh': 'A' }, { 'scripts/a.sh': 'B' }, 'duplicate-name'],
    [{ 'scripts/lib/a': 'A', 'scripts/Lib/b': 'B' }, {}, 'case-collision'],
    [{ 'rules/a.md': Buffer.alloc(5 << 20, 'a') }, {}, 'too-large'],
    ...[
      'rules/con.md',
      'scripts/NUL.txt',
      'scripts/../a',
      'scripts/.GIT/config',
      'scripts/git~1/a',
      'scripts/a:b',
      'scripts/a\\b',
      'scripts/a.',
      'rules/a\x1b.md',
      'rules/-a.md',
      'rules/a`b.md',
      `scripts/${'a/'.repeat(20)}b`,
    ].map((path) => [{ [path]: 'A' }, {}, 'unsafe-name']),
  ])('refuse case %#', (shared, project, code) => {
    expect(codes(resolve(shared, project))).toEqual([`error ${code as string}`]);
  });

  test('each have their own policy and hook table, and any script in a name', () => {
    const own = { 'policy.yaml': '', 'hooks/hooks.json': '{}', 'rules/.gitkeep': '', 'README.md': '' };
    const { sources, findings } = resolve({ ...own, 'rules/z.md': 'Z' }, { ...own, 'rules/規約 一.md': 'A' });
    expect(findings).toEqual([]);
    expect([sources.policies.length, sources.hooks.length]).toEqual([2, 2]);
    expect(sources.rules.map(({ name, origin }) => [name, origin.layer])).toEqual([
      ['z', 'shared'],
      ['規約 一', 'project'],
    ]);
  });

  test('carry skills and agents', () => {
    const { sources, findings } = resolve({
      'skills/pr/SKILL.md': '---\ndescription: Check this: then that\nmetadata:\n  a: 1\n---\nSteps.\n',
      'skills/pr/references/a.md': 'A',
      'agents/scout.md': '---\ndescription: Looks around\ntools: Read, Grep\n---\nLook.\n',
    });
    expect(findings).toEqual([]);
    expect(sources.skills).toMatchObject([
      {
        frontMatter: { name: 'pr', description: 'Check this: then that', metadata: { a: 1 } },
        sideFiles: [{ path: 'references/a.md' }],
      },
    ]);
    expect(sources.subagents).toMatchObject([{ tools: ['Read', 'Grep'], readOnly: true }]);
  });
});

describe('untrusted text', () => {
  test.each(['js', 'javascript', 'JS', ' js', 'json'])('opened by ---%s is never run', (language) => {
    const { findings } = parseFrontMatter(
      `---${language}\n{ a: (globalThis.ranFrontMatter = true) }\n---\nText.\n`,
      'a.md',
    );
    expect(findings).toHaveLength(1);
    expect(globalThis.ranFrontMatter).toBeUndefined();
  });

  test.each([
    ['a: &a [x, x]\nb: [*a, *a]', 'alias'],
    ['a: !!js/function "function () {}"', 'tag'],
    ['a: 1\na: 2', 'twice'],
    [`a: ${'['.repeat(100_000)}`, 'nests deeper'],
    ['- '.repeat(100_000), 'nests deeper'],
    ['#'.repeat(2 << 20), 'larger than'],
  ])('in YAML is refused, case %#', (text, cause) => {
    expect(parseYaml(text, 'a.yaml')).toMatchObject({
      value: undefined,
      findings: [{ message: expect.stringContaining(cause) }],
    });
  });

  test('cannot reach a prototype', () => {
    const { data } = parseFrontMatter('---\n__proto__:\n  globs: a\n---\n', 'a.md');
    expect(data.globs).toBeUndefined();
  });

  test('too deep or crowded for the Markdown parser is named', () => {
    expect(markdownProblem('>'.repeat(5000))).toContain('nests');
    expect(markdownProblem('[a'.repeat(50_000))).toContain('marks');
    expect(markdownProblem(`${'*a '.repeat(3000)}\n\n`.repeat(5))).toContain('marks');
    expect(markdownProblem(`| ${'a_ '.repeat(1000)}\n`.repeat(5))).toContain('marks');
    expect(markdownProblem(`| a |\n| - |\n${'| `a` |\n'.repeat(5000)}`)).toBeUndefined();
    expect(markdownProblem('- a *b*\n'.repeat(5000))).toBeUndefined();
  });

  test('gives a rule or a finding, and never throws', () => {
    const piece = fc.constantFrom(
      '---',
      '\n',
      '\n',
      'globs:',
      'description: ',
      'agents:',
      'constructor:',
      ' ',
      '- ',
      '*',
      '"',
      "'",
      '[',
      ']',
      '{',
      '&a',
      '|',
      '#',
      'a',
      '\t',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
        const { sources, findings } = resolve({ 'rules/a.md': `---\n${pieces.join('')}\n---\nText.\n` });
        return sources.rules.length + findings.length > 0;
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('a name cannot be a file in one layer and a folder in another', () => {
  expect(codes(resolve({ 'scripts/db': 'a' }, { 'scripts/DB/reset.sh': 'b' }))).toEqual(['error duplicate-name']);
  expect(codes(resolve({ 'hooks/lib/a.js': 'a' }, { 'hooks/lib': 'b' }))).toEqual(['error duplicate-name']);
  expect(codes(resolve({ 'scripts/db/a.sh': 'a' }, { 'scripts/db/b.sh': 'b' }))).toEqual([]);
});

test('a glob past the limit is refused', () => {
  expect(withHeader(`globs: a${'{a}'.repeat(700)}`).findings[0].message).toContain('limit of 2000');
});

describe('valox.yaml', () => {
  const parse = (text) => parsePlatformConfig(Buffer.from(text));

  test('takes ranges without quotes', () => {
    expect(parse('version: 1\nrequires: >=0.1 <2 # ours\nagents:\n  codex: 0.10\n')).toEqual({
      config: { requires: '>=0.1 <2', agents: { codex: '0.10' }, groups: [] },
      findings: [],
    });
  });

  test.each([
    ['requires: newest', 'invalid-range'],
    [`requires: ${'1 '.repeat(1001)}`, 'invalid-range'],
    ['require: "1"', 'schema'],
    ['version: 2', 'newer-format'],
  ])('refuses case %#', (text, code) => {
    expect(codes(parse(text))).toEqual([`error ${code}`]);
  });
});
