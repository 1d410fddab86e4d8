// Everything about a path that could make a write go wrong, found before the first one.
import { dirname, join } from 'node:path';
import { error, type Finding } from '../../core/findings.ts';
import { manifestPaths, type Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type Output } from '../../core/repo/outputs.ts';
import type { Step } from '../../core/plan/step.ts';
import { foldName, pathProblem } from '../../core/sources/names.ts';
import { linkStat } from '../../host/files.ts';
import type { RepoDisk } from './disk.ts';

const unsafe = (path: string, reason: string, fix?: string): Finding =>
  error('unsafe-path', `This path ${reason}.`, { path, fix });

/** Asked before any of these paths is read, since a diff of a linked file would show what lies outside the repo. */
export function unsafePaths(disk: RepoDisk, outputs: readonly Output[], last: Manifest): Finding[] {
  const wholeFiles = new Set([
    WIRED.config,
    WIRED.manifest,
    ...Object.keys(last.files),
    ...outputs.filter(({ kind }) => kind === 'file').map(({ path }) => path),
  ]);
  const findings = [...new Set([...wholeFiles, ...outputs.map(({ path }) => path), ...manifestPaths(last)])].flatMap(
    (path) => {
      const problem = pathProblem(path);
      if (problem) return [unsafe(path, problem, 'Rename its source in the platform.')];
      const refusal =
        disk.refusal(path) ??
        (wholeFiles.has(path) && disk.linkTarget(path) !== undefined
          ? 'is a symbolic link, where Valox keeps a file'
          : undefined);
      return refusal
        ? [unsafe(path, refusal, 'Put a real file or folder in its place, then run the command again.')]
        : [];
    },
  );
  const taken = new Map<string, string>();
  for (const { path } of findings.length > 0 ? [] : outputs) {
    const key = foldName(disk.realPathOf(path));
    const other = taken.get(key);
    if (other)
      findings.push(
        unsafe(
          path,
          `is the same file as ${other}, through a link or where case is ignored`,
          'Rename one of them, or remove the link.',
        ),
      );
    taken.set(key, path);
  }
  return findings;
}

/** Files that stand where a folder must go, and the reverse, unless the plan itself clears them away. */
export function obstacles(disk: RepoDisk, steps: readonly Step[]): Finding[] {
  const deleted = new Set(steps.filter(({ after }) => !after).map(({ path }) => path));
  const kindAt = (path: string): ReturnType<typeof linkStat> => linkStat(join(disk.root, disk.realPathOf(path)));
  const found = new Map<string, string>();
  for (const { path } of steps.filter(({ before, after }) => after && !before)) {
    if (kindAt(path)?.isDirectory() && disk.list(path).some((inside) => !deleted.has(inside)))
      found.set(path, 'is a folder, where Valox needs a file');
    for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) {
      if (kindAt(parent)?.isDirectory() === false && !deleted.has(parent))
        found.set(parent, 'is a file, where Valox needs a folder');
    }
  }
  return [...found].map(([path, reason]) =>
    unsafe(path, reason, 'Move it out of the way, then run the command again.'),
  );
}
