// The real checkers and fixers, in repos that were green before they were wired. See scripts/install-tools.mjs.
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toolPath } from '../support/tools.ts';
import { createWorld } from '../support/world.ts';

const UNTIDY = {
  'shared/rules/untidy.md': '#Untidy\n* one  \n*   two __bold__ recieve zqxjk \n\n```python\nx=[1,\n 2]\n```\n',
  'shared/skills/draw/SKILL.md': '---\nname: draw\ndescription: Draws\n---\n* teh   picture \n',
  'shared/skills/draw/draw.py': "#!/usr/bin/env python3\nimport sys,os\nx=[1,\n  'recieve'] \n",
  'shared/skills/draw/draw.sh': '#!/bin/sh\nif true;then\n      echo $1\nfi',
  'shared/skills/draw/draw.js': 'var unused = "a"\nif (unused == 1) {debugger}\n',
  'shared/skills/draw/data.json': '{"b":1,   "a":[1,\n2]}',
  'shared/scripts/run': '#!/bin/bash\ncd $1;ls   `pwd`\n',
  'shared/scripts/run.py': 'import os\nprint( 1 )\n',
};

const json = (value, indent = 2) => `${JSON.stringify(value, null, indent)}\n`;
const needs = (name, version = '*', indent = 2) => ({
  'package.json': json({ devDependencies: { [name]: version } }, indent),
});
const PYTHON = { 'app.py': 'print(1)\n' };
const SHELL = { 'go.sh': '#!/bin/sh\necho go\n' };
const SCRIPTS = ['go.sh', '.claude/skills/draw/draw.sh', '.valox/scripts/run'];
const MARKDOWN = '**/*.md';
const HOOKS = [
  'trailing-whitespace-fixer',
  'end-of-file-fixer',
  'pretty-format-json',
  'check-added-large-files',
  'codespell',
];
const preCommit = (head) => ({
  '.pre-commit-config.yaml': `${head}repos:\n  - repo: local\n    hooks:\n${HOOKS.map(
    (id) =>
      `      - { id: ${id}, name: ${id}, entry: ${id}, language: system${id.includes('json') ? ', types: [json]' : ''} }\n`,
  ).join('')}`,
});
const TYPED = `import { createRequire } from 'node:module';
const parser = createRequire(process.env.LINTERS)('@typescript-eslint/parser');
export default [
  { ignores: ['eslint.config.mjs'] },
  { files: ['**/*.{ts,js,cjs}'], languageOptions: { parser, parserOptions: { projectService: true } } },
];\n`;

// The program, how the repo is set up, its files, the arguments that check, and those that fix.
const CASES = [
  ['biome', 'an empty configuration', { 'biome.json': '{}\n' }, 'ci --error-on-warnings .', 'check --write --unsafe .'],
  ['biome', 'no configuration', needs('@biomejs/biome', '^2.0.0', '\t'), 'ci --error-on-warnings .', 'check --write .'],
  [
    'biome',
    'overrides',
    { 'biome.jsonc': '{\n\t// Ours.\n\t"overrides": [{ "includes": ["a/**"] }]\n}\n' },
    'ci .',
    'format --write .',
  ],
  [
    'biome1',
    'version 1',
    { ...needs('@biomejs/biome', '1.9.4', '\t'), 'biome.json': '{}\n' },
    'ci .',
    'check --write .',
  ],
  [
    'prettier',
    "other tools' lists",
    { ...needs('cspell'), 'cspell.json': '{ "ignorePaths": ["a"] }\n' },
    '--check .',
    '--write .',
  ],
  [
    'eslint',
    'rules',
    { 'eslint.config.mjs': 'export default [{ rules: { semi: 2, "no-var": 2 } }];\n' },
    '--max-warnings=0 .',
    '--fix .',
  ],
  [
    'eslint',
    'types',
    { 'eslint.config.mjs': TYPED, 'tsconfig.json': '{}\n', 'a.ts': 'export {};\n' },
    '--max-warnings=0 .',
  ],
  ['oxlint', 'no configuration', { 'a.js': 'export const a = 1;\n' }, '--deny-warnings', '--fix --fix-dangerously'],
  ['oxfmt', 'no configuration', needs('oxfmt'), '--check', '--write'],
  ['standard', 'no configuration', { ...needs('standard'), 'a.js': 'console.log(1)\n' }, '', '--fix'],
  ['xo', 'no configuration', { ...needs('xo'), 'a.js': 'console.log(1);\n' }, '', '--fix'],
  [
    'xo',
    'a configuration',
    {
      ...needs('xo'),
      'xo.config.mjs': 'const xoConfig = [\n\t{semicolon: true},\n];\n\nexport default xoConfig;\n',
      'a.js': 'console.log(1);\n',
    },
    '',
  ],
  ['deno', 'fmt', { 'deno.json': '{ "exclude": ["a"] }\n' }, 'fmt --check', 'fmt'],
  ['deno', 'lint', { 'deno.json': '{}\n', 'a.ts': 'export const a = 1;\n' }, 'lint', 'lint --fix'],
  ['dprint', 'a configuration', { 'dprint.json': '{}\n' }, 'check --plugins PLUGINS', 'fmt --plugins PLUGINS'],
  ['ruff', 'no configuration', PYTHON, 'check --no-cache', 'check --no-cache --fix --unsafe-fixes'],
  [
    'ruff',
    'a configuration',
    { ...PYTHON, 'pyproject.toml': '[tool.ruff.lint]\nselect = ["E", "F", "I", "W", "PGH", "RUF"]\n' },
    'check --no-cache',
    'check --no-cache --fix',
  ],
  ['ruff', 'format and no configuration', PYTHON, 'format --no-cache --check', 'format --no-cache'],
  [
    'ruff',
    'format',
    { ...PYTHON, 'ruff.toml': 'line-length = 100\n' },
    'format --no-cache --check',
    'format --no-cache',
  ],
  ['black', 'no configuration', PYTHON, '--check .', '.'],
  ['flake8', 'a configuration', { ...PYTHON, '.flake8': '[flake8]\nexclude = a\n' }, ''],
  ['isort', 'no configuration', PYTHON, '--check .', '.'],
  ['shellcheck', 'no configuration', SHELL, 'SCRIPTS'],
  ['shfmt', 'no configuration', SHELL, '-d .', '-w .'],
  ['shfmt', 'flags', SHELL, '-i 2 -d .', '-i 2 -w .'],
  ['markdownlint', 'rules', { '.markdownlint.json': '{}\n' }, `--dot ${MARKDOWN}`, `--dot --fix ${MARKDOWN}`],
  ['markdownlint', 'no configuration', needs('markdownlint-cli'), '.', '--fix .'],
  ['markdownlint-cli2', 'rules', { '.markdownlint.json': '{}\n' }, MARKDOWN, `--fix ${MARKDOWN}`],
  [
    'markdownlint-cli2',
    'YAML',
    { '.markdownlint-cli2.yaml': 'ignores:\n- a\nnoBanner: true' },
    MARKDOWN,
    `--fix ${MARKDOWN}`,
  ],
  ['cspell', 'no configuration', needs('cspell'), '**'],
  ['cspell', 'YAML', { 'cspell.config.yaml': 'words: [shop]\n' }, '**'],
  ['codespell', 'no configuration', { Makefile: 'spell:\n\tcodespell\n' }, '', '-w'],
  ['codespell', 'a skip', { '.codespellrc': '[codespell]\r\nskip = .git,a\r\ncheck-hidden = true\r\n' }, '', '-w'],
  ['codespell', 'pyproject.toml', { 'pyproject.toml': '[tool.codespell]\ncount = ""\n' }, '', '-w'],
  ['codespell', 'a list in pyproject.toml', { 'pyproject.toml': '[tool.codespell]\nskip = [\n  "a",\n]\n' }, '', '-w'],
  ['typos', 'an empty configuration', { '_typos.toml': '' }, '', '-w'],
  ['typos', 'a list', { 'typos.toml': '[files]\nignore-hidden = false\nextend-exclude = [\n  ".git"\n]\n' }, '', '-w'],
  ['typos', 'pyproject.toml', { 'pyproject.toml': '[tool.typos.default]\nlocale = "en"\n' }, '', '-w'],
  ['pre-commit', 'no exclusions', preCommit(''), 'run --all-files'],
  ['pre-commit', 'an exclusion', preCommit('exclude: ^a/\n'), 'run --all-files'],
  ['pre-commit', 'a choice of files', preCommit('files: .\n'), 'run --all-files'],
];

const LINTERS = dirname(dirname(toolPath('standard', 'linters') ?? '.'));
const findTool = (name) => ['linters', 'formatters', 'checkers'].map((folder) => toolPath(name, folder)).find(Boolean);
const program = (name) => (name === 'biome1' ? toolPath('biome', 'biome1') : findTool(name));

const world = createWorld();
const platform = world.repo('platform', UNTIDY);

describe.each(CASES.map((row, index) => [...row, ...Array(5 - row.length), index]))(
  '%s with %s',
  (name, _, files, check, fix, index) => {
    test.skipIf(!program(name))('passes, keeps parity, and gets its bytes back', () => {
      const repo = world.repo(`repo-${index}`, { 'README.md': '# Shop\n', ...files });
      const before = repo.tree();
      const plugins = ['typescript', 'json', 'markdown'].map((each) => join(LINTERS, '@dprint', each, 'plugin.wasm'));
      const words = (line) => line.split(' ').flatMap((word) => ({ '': [], PLUGINS: plugins, SCRIPTS })[word] ?? word);
      const env = {
        PATH: dirname(program(name)) + delimiter + world.env.PATH,
        LINTERS: join(LINTERS, 'any.js'),
        DENO_NO_UPDATE_CHECK: '1',
      };
      const run = (line) => world.run(program(name), words(line), { cwd: repo.path, env });

      expect(repo.valox('install', '--source', platform.path, '--json').json().findings).toEqual([]);
      repo.commit();
      const { status, output } = run(check);
      expect(status, output.slice(0, 1500)).toBe(0);
      if (fix !== undefined) run(fix);
      expect(repo.git('status', '--porcelain', '--untracked-files=no')).toBe('');
      expect(repo.valox('uninstall').status).toBe(0);
      repo.write({ node_modules: null });
      expect(repo.tree()).toEqual(before);
    });
  },
);
