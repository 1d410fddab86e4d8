import { error, hasErrors, warning } from '../findings.ts';
import type { Fields } from '../formats/records.ts';
import validate from '../schemas/generated/skill.cjs';
import { decodeSaved } from '../text.ts';
import { asFlag, headerFindings, oneLine, openingWords, readDocument, type Parsed } from './document.ts';
import { splitGlobs } from './globs.ts';
import type { Origin, Skill, SourceFile } from './model.ts';
import { isManualByPolicy } from './skill-policy.ts';

export const SKILL_FILE = 'SKILL.md';

/** Only a person may start a skill with this key, which makes it a slash command. */
export const MANUAL_KEY = 'disable-model-invocation';

/** `files` are those in the skill's folder, with paths from it; `origin` is its SKILL.md. */
export function parseSkill(name: string, origin: Origin, files: readonly SourceFile[]): Parsed<Skill> {
  const { path } = origin;
  const main = files.find((file) => file.path.toLowerCase() === SKILL_FILE.toLowerCase());
  if (!main) {
    const fix = 'Add one with a name and a description, or remove the folder.';
    return { findings: [error('missing-skill-file', `The skill "${name}" has no ${SKILL_FILE}.`, { path, fix })] };
  }
  const document = readDocument(main.bytes, path, { lenient: true });
  if (hasErrors(document.findings)) return { findings: document.findings };
  const given = oneLine(document.data.description);
  const data: Fields = { ...document.data, description: given ?? openingWords(document.body) };
  for (const key of ['paths', 'globs']) if (key in data) data[key] = splitGlobs(data[key]) ?? data[key];
  if (MANUAL_KEY in data) data[MANUAL_KEY] = asFlag(data[MANUAL_KEY] ?? false);
  const findings = headerFindings(validate, data, document, path);
  const description = oneLine(data.description);
  if (!description || findings.length > 0) return { findings };

  if (!given) {
    const fix = 'Add a "description" that says when to use the skill.';
    findings.push(
      warning('no-description', 'The skill has no description, so its opening words stand in.', { path, fix }),
    );
  }
  const ownName = oneLine(data.name) ?? name;
  if (ownName !== name) {
    const details = { path, line: document.lines.name, fix: `Write "name: ${name}", or rename the folder.` };
    const message = `Some agents call the skill "${ownName}", and others by its folder's name, "${name}".`;
    findings.push(warning('name-mismatch', message, details));
  }
  const sideFiles = files.filter((file) => file !== main);
  const value: Skill = {
    name,
    origin,
    description,
    manual: data[MANUAL_KEY] === true || isManualByPolicy(sideFiles),
    // The first two only set the order of the keys.
    frontMatter: Object.assign({ name, description }, data, { name: ownName }),
    body: document.body,
    saved: decodeSaved(main.bytes),
    sideFiles,
  };
  return { value, findings };
}
