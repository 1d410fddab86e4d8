import { basename, dirname, join } from 'node:path';
import { error, warning, type Finding } from '../../core/findings.ts';
import { withHeaderLines } from '../../core/formats/front-matter-edit.ts';
import { LIMITS } from '../../core/limits.ts';
import { readDocument, type Parsed } from '../../core/sources/document.ts';
import type { Skill, SourceFile } from '../../core/sources/model.ts';
import { pathProblem } from '../../core/sources/names.ts';
import { parseSkill, SKILL_FILE } from '../../core/sources/skill.ts';
import { formatBytes } from '../../core/text.ts';
import { readBytes, realPath, stat } from '../../host/files.ts';
import { hasRunBit, keepsRunBits } from '../../host/git/run-bits.ts';
import { absolutePath, isInside, type Original } from './find.ts';
import { slugify } from './formats.ts';
import { filesOfSkill, ignoredBelow, looksPrivate } from './skill-files.ts';

/** The files that travel with a SKILL.md, from its folder. A renamed copy, such as `review-SKILL.md`, has none. */
function sidePaths(original: Original, roots: readonly string[]): string[] {
  if (basename(original.path) !== SKILL_FILE) return [];
  return filesOfSkill(dirname(absolutePath(original)), roots).filter((path) => path !== SKILL_FILE);
}

export function readSkill(original: Original, bytes: Uint8Array): Parsed<Skill> {
  const path = absolutePath(original);
  const folder = dirname(path);
  const files: SourceFile[] = [{ path: SKILL_FILE, bytes, executable: false }];
  const findings: Finding[] = [];
  const roots = [original.repo, realPath(folder) ?? folder];
  const sides = sidePaths(original, roots);
  const ignored = sides.length > 0 ? ignoredBelow(folder) : [];
  const runBitsOnDisk = sides.length > 0 && keepsRunBits(folder);
  for (const side of sides) {
    const real = realPath(join(folder, side));
    const stats = real && roots.some((root) => isInside(root, real)) ? stat(real) : undefined;
    const problem =
      (stats?.size ?? 0) > LIMITS.sourceFileBytes
        ? `leads to a file larger than ${formatBytes(LIMITS.sourceFileBytes)}`
        : pathProblem(side);
    const isIgnored = ignored.includes(side);
    if (problem && !isIgnored)
      return { findings: [error('unsafe-name', `The skill's path "${side}" ${problem}.`, { path })] };
    const content = real && stats?.isFile() && !problem ? readBytes(real) : undefined;
    const leaveOut = (reason: string): void =>
      void findings.push(warning('not-imported', `Left out of its skill: ${reason}.`, { path: join(folder, side) }));
    if (!real || !content) leaveOut(problem ? `its path ${problem}` : 'it is not a file of this repo');
    else if (isIgnored && looksPrivate(side, content)) leaveOut('git ignores it, and it seems to hold a secret');
    else
      files.push({
        path: side,
        bytes: content,
        executable: hasRunBit(dirname(real), basename(real), runBitsOnDisk) === true,
      });
  }

  // Agents call a skill by the name in its front matter.
  const { name } = readDocument(bytes, path, { lenient: true }).data;
  const skill = parseSkill(
    slugify(typeof name === 'string' ? name : basename(folder), 'skill'),
    { layer: 'project', path },
    files,
  );
  if (!skill.value) return skill;
  // `targets` speaks to rulesync alone.
  const { targets, ...frontMatter } = skill.value.frontMatter;
  const { saved } = skill.value;
  const kept = targets === undefined ? saved : withHeaderLines(saved, new Map([['targets', undefined]]));
  return { value: { ...skill.value, frontMatter, saved: kept }, findings };
}
