import { items } from '../formats/records.ts';

/** The text of a message's content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  let joined = '';
  for (const block of items(content))
    if (typeof block.text === 'string') joined += joined ? `\n${block.text}` : block.text;
  return joined;
}

/** One text from the ids that together identify a record. */
export function recordKey(...ids: unknown[]): string {
  let key = '';
  for (const id of ids) if (typeof id === 'string' || typeof id === 'number') key += `${id} `;
  return key;
}
