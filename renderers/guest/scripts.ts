// Delivered scripts open with the comments that turn their language's checkers off. Several of those have no other
// means that works whatever the repo's configuration is.
import { AGENTS } from '../../core/agents.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import { withoutCheckoutCr } from '../../core/repo/manifest.ts';
import { WIRED, type FileOutput, type Output, type RepoView } from '../../core/repo/outputs.ts';
import { editBytes } from '../../core/repo/plain-paths.ts';
import { isBinary, toBuffer } from '../../core/text.ts';
import { ESLINT_OFF } from './eslint-off.ts';
import { ESLINT_CONFIGS } from './javascript.ts';
import { placeHolding } from './places.ts';
import { withEndings, type Signs } from './tool.ts';

interface Language {
  name: RegExp;
  interpreter: RegExp;
  /** `tracks` says whether the repo has a file of its own that matches. */
  isChecked(signs: Signs, tracks: (glob: string) => boolean): boolean;
  comments: string[];
}

const ESLINT_SIGNS = [
  ...ESLINT_CONFIGS,
  '.oxlintrc.json',
  ...withEndings('.eslintrc', '', '.json', '.js', '.cjs', '.yml'),
];

/** The manifest records the keys of those that the repo checks. */
const LANGUAGES: Record<string, Language> = {
  '*.py': {
    name: /\.pyi?$/,
    interpreter: /\b(python|uv)/,
    isChecked: ({ has }, tracks) => has('pyproject.toml') || tracks('*.py'),
    comments: ['# flake8: noqa', '# pylint: skip-file', '# isort: skip_file', '# fmt: off'],
  },
  '*.sh': {
    name: /\.(sh|bash)$/,
    interpreter: /\b(ba|da|k)?sh\b/,
    isChecked: ({ has, mentions }, tracks) => has('.shellcheckrc') || mentions(/shellcheck|shfmt/) || tracks('*.sh'),
    comments: ['# shellcheck disable=all'],
  },
  '*.js': {
    name: /\.[cm]?[jt]sx?$/,
    interpreter: /\bnode\b/,
    isChecked: ({ has, mentions }, tracks) =>
      ESLINT_SIGNS.some(has) || mentions(/\b(eslint|oxlint|xo)\b/) || tracks('*.js'),
    comments: ESLINT_OFF,
  },
};

/** What must stay first: a byte order mark, the `#!` line, and Python's line that names the encoding. */
const OPENING = /^(\xef\xbb\xbf)?(#!.*\r?\n)?(#.*coding[:=].*\r?\n)?/;

const SHFMT_OFF = 'root = true\n\n[*]\nignore = true\n';

const latin1 = ({ content }: FileOutput): string =>
  (typeof content === 'string' ? Buffer.from(content) : toBuffer(content)).toString('latin1');

/** An agent's hooks may be a script too. */
const mayBeScript = (path: string): boolean =>
  /(^|\/)skills\/|^\.valox\/(scripts|hooks)\//.test(path) ||
  Object.values(AGENTS).some(({ hooksFile }) => hooksFile === path);

function scriptLanguage(output: Output): string | undefined {
  if (output.kind !== 'file' || !mayBeScript(output.path)) return undefined;
  const shebang = /\.[^/]*$/.test(output.path) ? '' : (/^#!.*/.exec(latin1(output))?.[0] ?? '');
  return Object.entries(LANGUAGES).find(
    ([, { name, interpreter }]) => name.test(output.path) || interpreter.test(shebang),
  )?.[0];
}

export function chooseLanguages(outputs: readonly Output[], signs: Signs, tracks: (glob: string) => boolean): string[] {
  // Ruff formats the Python in Markdown too.
  const showsPython = ({ kind, path, ...output }: Output): boolean =>
    kind !== 'json' && path.endsWith('.md') && 'content' in output && /^ *(```|~~~)+ *py/m.test(String(output.content));
  const delivered = new Set(outputs.map((output) => (showsPython(output) ? '*.py' : scriptLanguage(output))));
  return Object.keys(LANGUAGES).filter((key) => delivered.has(key) && LANGUAGES[key]!.isChecked(signs, tracks));
}

function withComments(script: FileOutput, comments: readonly string[]): FileOutput {
  const text = latin1(script);
  const opening = OPENING.exec(text)![0];
  const rest = text.slice(opening.length);
  if (rest === '' || rest.startsWith('#!') || isBinary(Buffer.from(text, 'latin1'))) return script;
  const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  return { ...script, content: Buffer.from(opening + comments.join(eol) + eol + rest, 'latin1') };
}

/** The repo had this very file before it was wired, so its checks accept it. */
function isUsersOwn(script: FileOutput, repo: RepoView, last: Manifest): boolean {
  if (Object.hasOwn(last.files, script.path)) return last.files[script.path]!.adopted === true;
  const found = script.path.startsWith(WIRED.folder) ? undefined : repo.read(script.path);
  return (
    found !== undefined && withoutCheckoutCr(found).equals(withoutCheckoutCr(Buffer.from(latin1(script), 'latin1')))
  );
}

export function markScripts(
  outputs: readonly Output[],
  chosen: readonly string[],
  repo: RepoView,
  last: Manifest,
): Output[] {
  const shellFolders = new Set<string>();
  const marked = outputs.map((output) => {
    const language = scriptLanguage(output);
    if (output.kind !== 'file' || !language || !chosen.includes(language) || isUsersOwn(output, repo, last))
      return output;
    if (language === '*.sh') shellFolders.add(placeHolding(output.path));
    return withComments(output, LANGUAGES[language]!.comments);
  });
  // shfmt has no such comment.
  const forShfmt = [...shellFolders]
    .map((folder): Output => ({
      kind: 'file',
      path: `${folder}.editorconfig`,
      content: SHFMT_OFF,
    }))
    .filter(({ path }) => !outputs.some((output) => output.path === path));
  return [...marked, ...forShfmt];
}

export function isShfmtSwitch(path: string, bytes: Uint8Array): boolean {
  return path.endsWith('/.editorconfig') && withoutCheckoutCr(bytes).toString() === SHFMT_OFF;
}

/** The reverse of `markScripts`, for one file. */
export function unmarkScript(path: string, content: Uint8Array, chosen: readonly string[]): Uint8Array {
  const language = scriptLanguage({ kind: 'file', path, content });
  if (!language || !chosen.includes(language)) return content;
  return editBytes(content, (text) => {
    const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
    return text.replace(LANGUAGES[language]!.comments.join(eol) + eol, '');
  });
}
