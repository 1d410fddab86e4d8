import { error, hasErrors, warning } from '../findings.ts';
import validate from '../schemas/generated/skill.cjs';
import { headerFindings, oneLine, readDocument, type Parsed } from './document.ts';
import { splitGlobs } from './globs.ts';
import type { Origin, Skill, SourceFile } from './model.ts';

export const SKILL_FILE = 'SKILL.md';

const LONGEST_BORROWED_DESCRIPTION = 200;

/** Claude Code lets a skill go without a description and uses its opening words. So does this, for the user's own skills. */
export function parseOwnSkill(name: string, origin: Origin, files: readonly SourceFile[]): Parsed<Skill> {
  return parseSkill(name, origin, files, (body) =>
    oneLine(/^[^#\s].*/m.exec(body)?.[0] ?? body.replace(/^#+/, ''))?.slice(0, LONGEST_BORROWED_DESCRIPTION),
  );
}

/** `files` are those in the skill's folder, with paths from it; `origin` is its SKILL.md. */
export function parseSkill(
  name: string,
  origin: Origin,
  files: readonly SourceFile[],
  describe?: (body: string) => string | undefined,
): Parsed<Skill> {
  const { path } = origin;
  const main = files.find((file) => file.path.toLowerCase() === SKILL_FILE.toLowerCase());
  if (!main) {
    const fix = 'Add one with a name and a description, or remove the folder.';
    return { findings: [error('missing-skill-file', `The skill "${name}" has no ${SKILL_FILE}.`, { path, fix })] };
  }
  const document = readDocument(main.bytes, path);
  if (hasErrors(document.findings)) return { findings: document.findings };
  if (describe) document.data.description ??= describe(document.body);
  const findings = headerFindings(validate, document.data, document, path);
  const description = oneLine(document.data.description);
  if (!description || findings.length > 0) return { findings };

  if (document.data.name && document.data.name !== name) {
    const details = { path, line: document.lines.name, fix: `Write "name: ${name}", or rename the folder.` };
    findings.push(warning('name-mismatch', `The skill is delivered under its folder's name, "${name}".`, details));
  }
  const others = Object.entries(document.data)
    .filter(([key]) => key !== 'name' && key !== 'description')
    .map(([key, value]): [string, unknown] => [
      key,
      ['paths', 'globs'].includes(key) ? (splitGlobs(value) ?? value) : value,
    ]);
  const frontMatter = { name, description, ...Object.fromEntries(others) };
  const sideFiles = files.filter((file) => file !== main);
  return { value: { name, origin, description, frontMatter, body: document.body, sideFiles }, findings };
}
