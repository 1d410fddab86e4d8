// Gemini CLI loads GEMINI.md and what that imports. Copilot and Antigravity load it too, and follow no import from it.
import { AGENTS } from '../../../core/agents.ts';
import { valueAt } from '../../../core/formats/records.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import type { ReadingPlace, RuleDigest } from '../../model.ts';
import { readSettings } from '../../reading/settings.ts';

/** It parses no Markdown: only what stands between backticks is safe from being taken for an import. */
const CODE_OR_IMPORT = /(`+)[^]*?\1|(?<=^|\s)@([./a-z][^\s`]*)/gi;

const IMPORTS: Pick<ReadingPlace, 'imports' | 'findImports'> = {
  imports: 'again',
  findImports: (text) =>
    text.includes('@') ? [...text.matchAll(CODE_OR_IMPORT)].flatMap(([, , path]) => path ?? []) : [],
};

function isNamedInSettings(repo: RepoView, path: string): boolean {
  return [valueAt(readSettings(repo, AGENTS.gemini.hooksFile), ['context', 'fileName'])].flat().includes(path);
}

export const geminiReads: ReadingPlace[] = [
  { path: 'GEMINI.md', ...IMPORTS },
  ...['AGENTS.md', 'CLAUDE.md'].map((path): ReadingPlace => ({
    path,
    unless: (repo) => !isNamedInSettings(repo, path),
    ...IMPORTS,
  })),
];

export const geminiDigest: RuleDigest = {
  importedBy: 'GEMINI.md',
  // The other agents take a fence of tildes for code.
  importText: (path, isShared) =>
    isShared ? `Only Gemini CLI needs this file:\n\n~~~text\n@./${path}\n~~~\n` : `@./${path}\n`,
  // It would replace `@param` or `@types/node` with a note that the import failed.
  escape: (text) =>
    text.replace(CODE_OR_IMPORT, (all, _ticks, path?: string) => (path && !/^\.\.?\//.test(path) ? `\\${all}` : all)),
};
