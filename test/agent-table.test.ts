// What keeps a new agent to its own files and the registries.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { AGENT_IDS, HEADLESS_AGENTS } from '../core/agents.ts';
import { AGENT_FOLDERS } from '../core/agents/paths.ts';
import { renderHooks } from '../renderers/all.ts';
import { judge } from './policy/support.ts';
import { PROJECT_ROOT } from './support/world.ts';

const read = (file) => readFileSync(join(PROJECT_ROOT, file), 'utf8');
const tracked = (...patterns) =>
  execFileSync('git', ['ls-files', ...patterns], { cwd: PROJECT_ROOT, encoding: 'utf8' })
    .trim()
    .split('\n');

/** The names, texts and patterns in a source, without its comments. */
function tokens(source, loader = 'ts') {
  const found = new Set();
  const { code } = transformSync(source, { loader });
  JSON.stringify(parseAst(code), (key, value) => {
    if (['name', 'value', 'cooked', 'pattern'].includes(key) && typeof value === 'string') found.add(value);
    return typeof value === 'bigint' ? 0 : value;
  });
  return [...found];
}

const sources = tracked('*/*.ts', '*/*.tsx', '*.schema.json', ':!test', ':!bench', ':!*.cases.ts').map((file) => ({
  file,
  tokens: tokens(read(file), file.split('.').at(-1)),
}));

// The marketplace is Claude Code's plugin.
const isOwn = (file, id) =>
  new RegExp(`^(core/agents|renderers/agents|protocols)/${id}[./]`).test(file) ||
  (id === 'claude' && file.startsWith('marketplace/'));

/** As a name, a key or a value, or by importing one of the agent's own files. */
const names = (token, id) => token === id || new RegExp(`^\\.\\.?/(.*/)?${id}[./]`).test(token);

test.each([
  ["if (agent === 'grok') go();", true],
  ['export const short = { grok: 1 };', true],
  ['run(AGENTS.grok);', true],
  ["import { x } from '../protocols/grok/hooks.ts'; x();", true],
  ["// grok\nsay('Try --agents grok');", false],
])('%j names an agent: %s', (source, expected) => {
  expect(tokens(source).some((token) => names(token, 'grok'))).toBe(expected);
});

test.each(AGENT_IDS)('the id %s is in the code of at most five files beyond its own', (id) => {
  const naming = sources.filter(({ file, tokens }) => !isOwn(file, id) && tokens.some((token) => names(token, id)));
  const files = naming.map(({ file }) => file);
  expect(files).toContain('core/agents.ts');
  expect(files.length, files.join(', ')).toBeLessThanOrEqual(5);
});

test("no shared file keeps its own list of agents' folders", () => {
  const lists = sources.filter(({ file, tokens }) => {
    if (AGENT_IDS.some((id) => isOwn(file, id))) return false;
    // As `.name`, or in a pattern as `\.(name|other)`. A sentence of help may name several.
    const code = tokens.filter((token) => !token.includes(', ')).join('\n');
    const listed = AGENT_FOLDERS.filter((folder) =>
      new RegExp(String.raw`(?<!\w)\.(\(([\w?:]+\|)*)?${folder.slice(1)}\b`).test(code),
    );
    return listed.length > 2;
  });
  expect(lists.map(({ file }) => file)).toEqual([]);
});

test.each(AGENT_IDS)("the file that holds %s's hooks is self-protected", (id) => {
  const { path } = renderHooks(id);
  for (const command of [`echo {} > ${path}`, `rm ${path}`]) expect(judge(command).guards).toContain('self-protection');
});

test('the published schemas list every agent', () => {
  const properties = (name) => JSON.parse(read(`dist/schemas/${name}.schema.json`)).properties;
  expect(properties('repo-config').agents.items.enum).toEqual(AGENT_IDS);
  expect(Object.keys(properties('platform').agents.properties)).toEqual(AGENT_IDS);
  expect(properties('scenario').agents.items.enum).toEqual(HEADLESS_AGENTS);
});

test('a hook call starts without any renderer, launcher or transcript reader', () => {
  const options = { absWorkingDir: PROJECT_ROOT, bundle: true, format: 'esm', packages: 'external', platform: 'node' };
  const { inputs } = buildSync({
    ...options,
    entryPoints: ['cli/entry/hook.ts'],
    metafile: true,
    write: false,
  }).metafile;
  const loaded = new Set(['cli/entry/hook.ts', 'session/call/live-call.ts']);
  for (const file of loaded)
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === 'import-statement' && !external) loaded.add(path);
  expect(loaded).toContain('protocols/dialects.ts');
  const heavy = /^renderers\/|^protocols\/(all|\w+\/(launch|script|transcript|trust))\.ts$/;
  expect([...loaded].filter((file) => heavy.test(file))).toEqual([]);
});
