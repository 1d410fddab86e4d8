// Claude Code's `@path` imports. A Markdown file becomes a rule of its own; any other stays where it is, and stays imported.
import { dirname, posix, resolve } from 'node:path';
import { markdownStem } from '../../core/sources/names.ts';
import { exists, realPath, stat } from '../../host/files.ts';
import { moveImports } from '../../renderers/markdown.ts';
import { findReferences } from '../references.ts';
import { recogniseCallable } from './callables.ts';
import { absolutePath, fromRoot, isInside, type Original } from './find.ts';
import { INSTALLED_SKILL, PRIVATE_FILE, recognise, recogniseLoose } from './formats.ts';

/** The file that `from` points to, unless it is missing, private or outside the repo. */
export function pointerTarget(from: Original, pointer: string): Original | undefined {
  const real = realPath(resolve(dirname(absolutePath(from)), pointer));
  const path = real && isInside(from.repo, real) && stat(real)?.isFile() ? fromRoot(from.repo, real) : undefined;
  if (!path || path === from.path || PRIVATE_FILE.test(path) || path.startsWith('.git/')) return undefined;
  return {
    ...(recognise(path) ?? { ...recogniseLoose(path), folder: from.folder }),
    repo: from.repo,
    path,
    named: false,
  };
}

/** Takes out the lines that held only the import of a file that becomes a rule. */
export function followImports(original: Original, body: string): { body: string; targets: Original[] } {
  const lines = body.split('\n');
  const followed = findReferences(body).imports.flatMap(({ target, line }) => {
    const found = markdownStem(target) ? pointerTarget(original, target) : undefined;
    if (!found || INSTALLED_SKILL.test(found.path) || recogniseCallable(found.path, false)) return [];
    return [{ found, line, alone: lines[line - 1]?.trim() === `@${target}` }];
  });
  const dropped = new Set(followed.filter(({ alone }) => alone).map(({ line }) => line));
  const rest = lines
    .filter((_line, index) => !dropped.has(index + 1))
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd();
  return { body: rest && `${rest}\n`, targets: followed.map(({ found }) => found) };
}

/**
 * Spells the remaining imports as `@./path` from `base`, which is how rendering tells them from a mention such as
 * `@alice`. `imported` are their paths from the repo's root.
 */
export function anchorImports(
  original: Original,
  body: string,
  base: string,
  targets: readonly Original[],
): { body: string; imported: string[] } {
  const imported: string[] = [];
  const anchored = moveImports(body, (target) => {
    if (/^([/~]|[a-z]:)/i.test(target)) return undefined;
    // A file that is a rule by now must not be loaded a second time.
    const becomesRule = targets.some(({ path }) => path === pointerTarget(original, target)?.path);
    if (becomesRule) return target.replace(/^(\.\.?\/)+/, '');
    const path = posix.join(posix.dirname(original.path), target);
    if (!/^\.\.?\//.test(target) && !stat(resolve(original.repo, path))?.isFile()) return undefined;
    if (exists(resolve(original.repo, path))) imported.push(path);
    return posix.join('../'.repeat(base.split('/').filter(Boolean).length), path).replace(/^(?!\.\.\/)/, './');
  });
  return { body: anchored, imported };
}
