// The formatters and linters of JavaScript, most of which read JSON and Markdown too.
import { WIRED, type Output } from '../../core/repo/outputs.ts';
import { jsonList } from './lists.ts';
import { asGlob, asIgnoreLine } from './places.ts';
import { hashBlock, readText, SCRIPT_ENDINGS, textAround, withEndings, type Host, type Tool } from './tool.ts';

export const ESLINT_CONFIGS = withEndings('eslint.config', ...SCRIPT_ENDINGS);

/** A tool with a file in the syntax of `.gitignore`, written where the repo has one of `signs`. */
export function ignoreFileTool(name: string, file: string, signs: readonly string[], mention?: RegExp): Tool {
  return {
    name,
    files: [file],
    choose: (repo) => ([file, ...signs].some(repo.has) || (mention && repo.mentions(mention)) ? file : undefined),
    render: (_, { places }) => hashBlock(file, places.map(asIgnoreLine), { place: 'end' }),
  };
}

const prettier = ignoreFileTool(
  'Prettier',
  '.prettierignore',
  [
    'package.json',
    ...withEndings('.prettierrc', '', '.json', '.json5', '.yaml', '.yml', '.toml', ...SCRIPT_ENDINGS),
    ...withEndings('prettier.config', ...SCRIPT_ENDINGS),
  ],
  /\bprettier\b/,
);

/** ESLint 10 takes the configuration nearest to each file. For version 9, each script opens with a comment. */
const NESTED_ESLINT = `${WIRED.folder}/eslint.config.mjs`;
const eslint: Tool = {
  name: 'ESLint',
  files: [NESTED_ESLINT],
  choose: ({ has }) => (ESLINT_CONFIGS.some(has) ? NESTED_ESLINT : undefined),
  render: (path) => ({ kind: 'file', path, content: "export default [{ ignores: ['**'] }];\n" }),
};

const OPENS_CONFIGS =
  /^(export default|module\.exports =|const \w*[cC]onfig\w*(: .+)? =) (\[|(defineConfig|\w+\.config)\(\[?) *$/m;

function ignoresBlock(path: string, { repo, places }: Host): Output | undefined {
  const below = OPENS_CONFIGS.exec(textAround(repo, path, 'slash'))?.[0];
  const content = `  { ignores: ${JSON.stringify(places.map(asGlob))} },`;
  return below === undefined ? undefined : { kind: 'block', path, comment: 'slash', content, below };
}

/** The comment only hides what the rules find. They still take minutes over the runtime, and those with types fail to parse it. */
const eslintIgnores: Tool = {
  name: 'ESLint',
  files: ESLINT_CONFIGS,
  choose: ({ text }) =>
    ESLINT_CONFIGS.find((file) => OPENS_CONFIGS.test(text(file)) || /\bproject(Service\b|:)/.test(text(file))),
  render: ignoresBlock,
};

const XO_CONFIGS = withEndings('xo.config', ...SCRIPT_ENDINGS);
const xo: Tool = {
  name: 'XO',
  files: [...XO_CONFIGS, 'package.json#xo'],
  choose: ({ has, text }) =>
    XO_CONFIGS.find(has) ?? (/"xo"\s*:/.test(text('package.json')) ? 'package.json#xo' : undefined),
  render: (file, host) =>
    file === 'package.json'
      ? jsonList(host.repo, file, 'xo.ignores', host.places.map(asGlob))
      : ignoresBlock(file, host),
};

const OFF = { enabled: false };
const BIOME_CONFIGS = ['biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'];

/** An override, since a first entry in `files.includes` would change what else Biome reads. */
const biome: Tool = {
  name: 'Biome',
  files: BIOME_CONFIGS,
  choose: ({ has, mentions }) => BIOME_CONFIGS.find(has) ?? (mentions(/\bbiomejs\b/) ? 'biome.json' : undefined),
  render(file, { repo, places }) {
    const installed = /"@biomejs\/biome"\s*:\s*"\D?(\d+)/.exec(readText(repo, 'package.json'));
    const major = (installed ?? /biomejs\.dev\/schemas\/(\d+)/.exec(readText(repo, file)))?.[1];
    const globs = places.map(asGlob);
    return jsonList(repo, file, 'overrides', [
      major === '1'
        ? { include: globs.map((glob) => `./${glob}`), formatter: OFF, linter: OFF, organizeImports: OFF }
        : { includes: globs, formatter: OFF, linter: OFF, assist: OFF },
    ]);
  },
};

function excludingTool(name: string, files: string[], key: string, spell: (place: string) => string): Tool {
  return {
    name,
    files,
    choose: ({ has }) => files.find(has),
    render: (file, { repo, places }) => jsonList(repo, file, key, places.map(spell)),
  };
}

export const JAVASCRIPT_TOOLS: Tool[] = [
  prettier,
  ignoreFileTool('ESLint', '.eslintignore', []),
  eslint,
  eslintIgnores,
  xo,
  biome,
  excludingTool(
    'dprint',
    ['dprint.json', 'dprint.jsonc', '.dprint.json', '.dprint.jsonc'],
    'excludes',
    (place) => `./${asGlob(place)}`,
  ),
  excludingTool('Deno', ['deno.json', 'deno.jsonc'], 'exclude', (place) => `./${place}`),
];
