// How many columns of a terminal a text takes: two for East Asian letters and emoji, none for combining marks.
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]|\p{Emoji_Presentation}/u;

export function displayWidth(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text].reduce((sum, letter) => sum + (/\p{M}/u.test(letter) ? 0 : WIDE.test(letter) ? 2 : 1), 0);
}

export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - displayWidth(text)));
}

/** Exactly `width` columns. A longer text loses its start or its end to an ellipsis. */
export function fitted(text: string, width: number, lose: 'start' | 'end'): string {
  if (displayWidth(text) <= width) return padded(text, width);
  const letters = lose === 'start' ? [...text].slice(-width) : [...text].slice(0, width);
  while (letters.length > 0 && displayWidth(letters.join('')) >= width) letters.splice(lose === 'start' ? 0 : -1, 1);
  return padded(lose === 'start' ? `…${letters.join('')}` : `${letters.join('')}…`, width);
}
