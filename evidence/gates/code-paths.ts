// Which edits call for a test run.
import { anyPath, SETUP_FOLDERS } from '../../core/agents/paths.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { wildcardMatches } from '../../guards/builtin/support/wildcard.ts';

const DOCUMENT =
  /^(docs?|documentation)(\/|$)|\.(md|mdx|mdc|markdown|rst|adoc|txt|pdf|png|jpe?g|gif|svg|webp|ico)$|(^|\/)(readme|licen[cs]e|copying|notice|authors|changelog|codeowners)$/i;
const CODE_IN_TEXT = /(^|\/)(CMakeLists|(requirements|constraints)[\w.-]*)\.txt$/;
const BY_PRODUCT =
  /\.(log|out|tmp|bak|orig|pyc)$|(^|\/)(\.git|node_modules|__pycache__|\.pytest_cache|\.venv)(\/|$)|^(coverage|tmp)(\/|$)/;
const AGENT_SETUP = new RegExp(`^${anyPath([WIRED.folder, WIRED.config, WIRED.workflow, ...SETUP_FOLDERS])}(/|$)`);
const TOOL_SETUP = /^\.(gitignore|gitattributes|npmignore|prettierignore|eslintignore|markdownlintignore)$/;
const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|cs|fs|[ch](pp|c)?|exs?|dart|lua|sh|ps1|sql)$/i;

function isIgnored(path: string, pattern: string): boolean {
  const plain = pattern
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.?\/|\/$/g, '');
  const anywhere = !plain.includes('/') || plain.startsWith('**/');
  const name = plain.replace(/^\*\*\//, '').replaceAll('/**/', '/*');
  return [name, ...(anywhere ? [`*/${name}`] : [])].some(
    (each) => wildcardMatches(each, path) || wildcardMatches(`${each}/*`, path),
  );
}

/** `path` is from the project's root. Whatever is not documentation, a by-product or agent set-up counts as code. */
export function isCode(path: string, ignore: readonly string[]): boolean {
  if ([BY_PRODUCT, AGENT_SETUP, TOOL_SETUP].some((pattern) => pattern.test(path))) return false;
  if (ignore.some((pattern) => isIgnored(path, pattern))) return false;
  return !DOCUMENT.test(path) || CODE_IN_TEXT.test(path);
}

/** A stricter test, for new files that a command left behind, most of which are its output. */
export function isSourceFile(path: string): boolean {
  return SOURCE.test(path) && !/(^|\/)(dist|build|out|target|obj)\//.test(path);
}
