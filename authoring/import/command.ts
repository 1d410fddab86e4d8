import { parseFrontMatter } from '../../core/formats/front-matter.ts';
import { withHeaderLines } from '../../core/formats/front-matter-edit.ts';
import { MANUAL_KEY } from '../../core/sources/skill.ts';
import { decodeText } from '../../core/text.ts';

/** What a person types to start the command in this file. */
export const commandName = (fileName: string): string => fileName.replace(/(\.prompt)?\.md$/i, '');

/** The SKILL.md for a slash command's file: the same text, marked as one that only a person starts. */
export function commandAsSkill(bytes: Uint8Array): Buffer {
  const text = decodeText(bytes);
  const mark = `${MANUAL_KEY}: true`;
  const hasHeader = parseFrontMatter(text, '', { lenient: true }).present;
  return Buffer.from(hasHeader ? withHeaderLines(text, new Map([[MANUAL_KEY, mark]])) : `---\n${mark}\n---\n\n${text}`);
}
