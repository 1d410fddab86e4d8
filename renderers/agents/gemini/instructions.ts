// Gemini CLI loads GEMINI.md and what that imports. Copilot and Antigravity load it too, and follow no import from it.
import { posix } from 'node:path';
import { AGENTS } from '../../../core/agents.ts';
import { valueAt } from '../../../core/formats/records.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { isInsideRepo } from '../../../core/repo/paths.ts';
import type { ReadingPlace, RuleDigest } from '../../model.ts';
import { readSettings } from '../../reading/settings.ts';

/** It parses no Markdown: only what stands between backticks is safe from being taken for an import. */
const CODE_OR_IMPORT = /(`+)[^]*?\1|(?<=^|\s)@([./a-z][^\s`]*)/gi;

const IMPORTS: Pick<ReadingPlace, 'imports' | 'findImports'> = {
  imports: 'again',
  findImports: (text) =>
    text.includes('@') ? [...text.matchAll(CODE_OR_IMPORT)].flatMap(([, , path]) => path ?? []) : [],
};

/** It loads these besides GEMINI.md. */
function namedInSettings(repo: RepoView): string[] {
  return [valueAt(readSettings(repo, AGENTS.gemini.hooksFile), ['context', 'fileName'])]
    .flat()
    .flatMap((name) => (typeof name === 'string' && name.trim() ? posix.normalize(name.trim()) : []))
    .filter(isInsideRepo);
}

export const geminiReads: ReadingPlace[] = [
  { path: 'GEMINI.md', ...IMPORTS },
  ...['AGENTS.md', 'CLAUDE.md'].map((path): ReadingPlace => ({
    path,
    unless: (repo) => !namedInSettings(repo).includes(path),
    ...IMPORTS,
  })),
];

export function geminiListedPlaces(repo: RepoView): ReadingPlace[] {
  return namedInSettings(repo)
    .filter((path) => !geminiReads.some((usual) => usual.path === path))
    .map((path) => ({ path, ...IMPORTS }));
}

export const geminiDigest: RuleDigest = {
  importedBy: 'GEMINI.md',
  // The other agents take a fence of tildes for code.
  importText: (path, isShared) =>
    isShared ? `Only Gemini CLI needs this file:\n\n~~~text\n@./${path}\n~~~\n` : `@./${path}\n`,
  // It would replace `@param` or `@types/node` with a note that the import failed.
  escape: (text) =>
    text.replace(CODE_OR_IMPORT, (all, _ticks, path?: string) => (path && !/^\.\.?\//.test(path) ? `\\${all}` : all)),
};
