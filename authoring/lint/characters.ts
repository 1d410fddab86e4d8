// Characters that a model reads and a reviewer does not see.
import { error, type Finding } from '../../core/findings.ts';

const MOST_PER_FILE = 5;

const EMOJI = String.raw`\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?`;
const JOINING_LETTER = String.raw`[\u0620-\u065F\u066E-\u06D3\u06FA-\u074F\u0900-\u0DFF]`;

/** Invisible characters that spell something visible: emoji, three flags, variant ideographs, and Arabic and Indic words. */
const SPELLING = [
  String.raw`\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}`,
  String.raw`\p{Extended_Pictographic}\uFE0E`,
  String.raw`${EMOJI}(?:\u200D${EMOJI})*`,
  String.raw`[#*0-9]\uFE0F\u20E3`,
  String.raw`\p{Ideographic}[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
  String.raw`${JOINING_LETTER}[\u200C\u200D]`,
].join('|');

const HIDDEN = String.raw`[\x00-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\uFFF9-\uFFFB\p{Default_Ignorable_Code_Point}]`;
const SPELLING_OR_HIDDEN = new RegExp(`${SPELLING}|(${HIDDEN})`, 'gu');

function classifyCharacter(character: string): [code: string, words: string] {
  if (/\p{Cc}/u.test(character)) return ['control-character', 'a control character'];
  if (/\p{Bidi_Control}/u.test(character)) return ['bidirectional-character', 'a character that reorders text'];
  return ['invisible-character', 'an invisible character'];
}

export function characterFindings(text: string, path: string): Finding[] {
  const findings: Finding[] = [];
  if (!/[^\t\n -~]/.test(text)) return findings;
  for (const [index, line] of text.split('\n').entries()) {
    for (const { 1: hidden, index: offset } of line.matchAll(SPELLING_OR_HIDDEN)) {
      if (!hidden) continue;
      const [code, words] = classifyCharacter(hidden);
      const point = (hidden.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
      const details = { path, line: index + 1, fix: 'Delete it: agents read it, and reviewers cannot see it.' };
      findings.push(error(code, `Column ${offset + 1} holds ${words}, U+${point}.`, details));
      break;
    }
    if (findings.length === MOST_PER_FILE) break;
  }
  return findings;
}
