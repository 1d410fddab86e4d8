// Keeps a repo's formatters, linters and line-ending settings from rewriting what the parity gate compares.
import { WIRED, type Output, type RepoView } from '../core/repo/outputs.ts';
import { compareText } from '../core/text.ts';

const withEndings = (stem: string, ...endings: string[]): string[] => endings.map((ending) => stem + ending);
const SCRIPT_ENDINGS = ['.js', '.cjs', '.mjs', '.ts', '.cts', '.mts'];

// ESLint's flat configuration has no ignore file, but it takes the configuration nearest to each linted file.
const ESLINT_CONFIG = `${WIRED.folder}/eslint.config.mjs`;

/** Each file that Valox may write for a tool, with the files that show that the repo uses the tool. */
const SIGNS: Record<string, string[]> = {
  '.prettierignore': [
    'package.json',
    '.prettierignore',
    ...withEndings('.prettierrc', '', '.json', '.json5', '.yaml', '.yml', '.toml', ...SCRIPT_ENDINGS),
    ...withEndings('prettier.config', ...SCRIPT_ENDINGS),
  ],
  '.eslintignore': ['.eslintignore'],
  '.markdownlintignore': [
    '.markdownlintignore',
    ...withEndings('.markdownlint', 'rc', '.json', '.jsonc', '.yaml', '.yml'),
  ],
  [ESLINT_CONFIG]: withEndings('eslint.config', ...SCRIPT_ENDINGS),
};

export function chooseIgnoreFiles(own: RepoView): string[] {
  return Object.entries(SIGNS)
    .filter(([, signs]) => signs.some((sign) => own.read(sign) !== undefined))
    .map(([file]) => file);
}

/** A path in gitignore syntax: a whole folder where that is Valox's alone, so that the list seldom changes. */
function patternFor(path: string): string {
  const ownFolder = /^(.*?\/)??(\.?valox|skills\/[^/]+)\//.exec(path)?.[0];
  return `/${(ownFolder ?? path).replace(/[[\]]/g, '\\$&')}`;
}

function ignoreOutput(file: string, outputs: readonly Output[]): Output {
  if (file === ESLINT_CONFIG) return { kind: 'file', path: file, content: "export default [{ ignores: ['**'] }];\n" };
  const patterns = new Set([WIRED.config, ...outputs.map(({ path }) => path)].map(patternFor));
  return { kind: 'block', path: file, comment: 'hash', content: [...patterns].sort(compareText).join('\n') };
}

/** Code that must still start in the middle of a merge. Git keeps our side of these, and writes no conflict markers. */
const NEVER_MERGED = ['/*.cjs', '/runtime/loading.cjs', '/hooks/**', '/scripts/**', '/.gitattributes']
  .map((pattern) => `${pattern} -merge\n`)
  .join('');

/** A script with CRLF line endings does not run, so a Windows checkout must leave scripts as they are. */
function attributeOutputs(outputs: readonly Output[]): Output[] {
  const own: Output = {
    kind: 'file',
    path: `${WIRED.folder}/.gitattributes`,
    content: '* text=auto eol=lf\n*.cjs linguist-generated\nsnapshot.json linguist-generated\n' + NEVER_MERGED,
  };
  const scripts = outputs.filter(
    (output) => output.kind === 'file' && output.executable && !output.path.startsWith(`${WIRED.folder}/`),
  );
  const lines = scripts.map(({ path }) => `/${path.replace(/[ [\]]/g, '?')} text=auto eol=lf`);
  return lines.length > 0
    ? [own, { kind: 'block', path: '.gitattributes', comment: 'hash', content: lines.join('\n') }]
    : [own];
}

export function renderToolIgnores(ignoreFiles: readonly string[], outputs: readonly Output[]): Output[] {
  return [
    ...ignoreFiles.filter((file) => Object.hasOwn(SIGNS, file)).map((file) => ignoreOutput(file, outputs)),
    ...attributeOutputs(outputs),
  ];
}
