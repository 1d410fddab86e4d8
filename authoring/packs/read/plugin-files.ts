// A plugin finds its own files through ${CLAUDE_PLUGIN_ROOT}. Those that it uses go to scripts/<pack>/, in their own layout.
import { WIRED } from '../../../core/repo/outputs.ts';
import { HOOKS_FILE } from '../../../core/sources/layout.ts';
import type { SourceFile } from '../../../core/sources/model.ts';
import { decodeText, editText, isBinary } from '../../../core/text.ts';
import { copyFiles, type Folder } from './folder.ts';

const ROOT_REFERENCE = /\$(?:\{CLAUDE_PLUGIN_ROOT\}|CLAUDE_PLUGIN_ROOT\b)(?=\\?"?(?:\/([\w./@+-]*[\w@+-]))?)/g;
/** A word that code uses as a folder: in a path, in quotes, or in an import. */
const FOLDER_NAME = /(?<=[/\\'"]|\bfrom |\bimport )[\w-]+|(?<![\w-])[\w-]+(?=[/\\])/g;
const NOT_RUN = /^(\.(?!claude-plugin)|docs?$|tests?$|examples?$|[^/]+\.md$|commands\/|agents\/)/;

/** Files come a whole unit at a time: a folder or file at the top, or one skill, command or subagent. */
const unitHolding = (path: string): string =>
  path.split('/', /^(skills|commands|agents)\//.test(path) ? 2 : 1).join('/');

const isCode = ({ path, bytes }: SourceFile): boolean => !path.endsWith('.md') && !isBinary(bytes);

/** The units in `named`, and those whose names appear in their code, and so on. */
function withDependencies(folder: Folder, named: readonly string[], to: string): SourceFile[] {
  const candidates = [...new Set(folder.paths.map(unitHolding))].filter((unit) => !NOT_RUN.test(unit));
  const taken = new Set<string>();
  const files: SourceFile[] = [];
  for (let units = named.includes('') ? [...candidates, ...named] : named; units.length > 0;) {
    for (const unit of units) taken.add(unit);
    const added = copyFiles(
      folder,
      folder.paths.filter((path) => units.includes(unitHolding(path))),
      to,
    );
    files.push(...added);
    const code = added
      .filter(isCode)
      .map(({ bytes }) => decodeText(bytes))
      .join('\n');
    const words = new Set([...code.matchAll(FOLDER_NAME)].map(([word]) => word));
    units = candidates.filter(
      (unit) => !taken.has(unit) && (/[./]/.test(unit) ? code.includes(unit) : words.has(unit)),
    );
  }
  return files;
}

/** `files` with the plugin's own files that they use, and with each reference leading there from a repo's root. */
export function withPluginFiles(files: readonly SourceFile[], folder: Folder, pack: string): SourceFile[] {
  const named: string[] = [];
  const exists = (path: string): boolean => folder.paths.some((each) => each === path || each.startsWith(`${path}/`));
  const pointed = files.map((file) => {
    const isSetting = file.path === HOOKS_FILE || file.path.startsWith('mcp/');
    if ((!isSetting && !file.path.endsWith('.md')) || !decodeText(file.bytes).includes('CLAUDE_PLUGIN_ROOT'))
      return file;
    const bytes = editText(file.bytes, (text) =>
      text.replace(ROOT_REFERENCE, (reference, path: string | undefined) => {
        // In prose, a path that the plugin lacks is an example.
        if (path ? !exists(path) : !isSetting) return reference;
        named.push(unitHolding(path ?? ''));
        return file.path === HOOKS_FILE ? reference : `${WIRED.scripts}/${pack}`;
      }),
    );
    return { ...file, bytes };
  });
  return [...pointed, ...withDependencies(folder, named, `scripts/${pack}`)];
}
