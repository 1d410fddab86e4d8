// Changes one list in a YAML file of the user's, and leaves every other line as it was typed.
import { isScalar, isSeq, parseDocument, type YAMLSeq } from 'yaml';
import { asList } from '../../core/sources/document.ts';
import { editText } from '../../core/text.ts';

export interface ListEdit {
  add?: readonly string[];
  remove?: readonly string[];
}

function editDocument(text: string, key: string, { add = [], remove = [] }: ListEdit): string {
  // Every value stays a string, so that a name such as 3.10 keeps its spelling.
  const document = parseDocument(text, { schema: 'failsafe' });
  if (!isSeq(document.get(key))) document.set(key, document.createNode(asList(document.get(key)), { flow: true }));
  const list = document.get(key) as YAMLSeq;
  const names = (): string[] => list.items.map((item) => String(isScalar(item) ? item.value : item).trim());
  const before = names();
  list.items = list.items.filter((_item, index) => !remove.includes(before[index] as string));
  for (const name of add) if (!names().includes(name)) list.add(document.createNode(name));
  if (list.items.length === 0 && !text.includes('#')) document.delete(key);
  const indentSeq = !/^- /m.test(text);
  return document.toString({ flowCollectionPadding: false, lineWidth: 0, indentSeq }).replace(/^\{\}\n$/, '');
}

/** A list that is left empty goes with its key. `bytes` is undefined for a new file. */
export function editYamlList(bytes: Uint8Array | undefined, key: string, edit: ListEdit): Buffer {
  return editText(bytes ?? Buffer.alloc(0), (saved) => {
    const text = saved.replaceAll('\r\n', '\n').replace(/(?<=[^\n])$/, '\n');
    // The key's line, and on to the last line that is part of its value.
    const entry = new RegExp(
      String.raw`^["']?${key}["']? *:.*\n(?:(?:[ \t]*(?:#.*)?\n)*(?:[ \t]+[^#\s]|-\s|\]).*\n)*`,
      'm',
    );
    const isBlockStyle = !/^[ \t{]/.test(/^[ \t]*(?!---)[^#\s].*/m.exec(text)?.[0] ?? '');
    let edited: string;
    if (!isBlockStyle) edited = editDocument(text, key, edit);
    else if (entry.test(text)) edited = text.replace(entry, (found) => editDocument(found, key, edit));
    else edited = text + editDocument('', key, edit);
    return saved.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
  });
}
