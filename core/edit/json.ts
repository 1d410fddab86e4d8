// Adds and removes one member of a JSON text, touching no other byte: comments, spacing and order all stay.
// jsonc-parser's own `modify` reformats the neighbouring lines, so an uninstall could not give the file back.
import type { Node } from 'jsonc-parser';
import type { Json } from '../repo/outputs.ts';

const nodeEnd = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, insert: string = ''): string =>
  text.slice(0, from) + insert + text.slice(to);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function startOfSpaceBefore(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length;
}

/** The offset of the comma that follows a member, past any comments. */
function commaAfter(text: string, member: Node): number | undefined {
  const skipped = /^(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/.exec(text.slice(nodeEnd(member)))?.[0] ?? '';
  const offset = nodeEnd(member) + skipped.length;
  return text[offset] === ',' ? offset : undefined;
}

export function innerText(text: string, container: Node): string {
  return text.slice(container.offset + 1, nodeEnd(container) - 1);
}

export function withInnerText(text: string, container: Node, inner: string): string {
  return splice(text, container.offset + 1, nodeEnd(container) - 1, inner);
}

/** Appends `value` to an array, or to an object under `key`, in the file's own indentation and line endings. */
export function addMember(text: string, container: Node, key: string | undefined, value: Json): string {
  const eol = /\r?\n/.exec(text)?.[0] ?? '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const multiline = innerText(text, container).includes('\n');
  const outer = indentAt(text, container.offset);
  const indent = last && multiline ? indentAt(text, last.offset) : outer + unit;
  const member =
    last && !multiline
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', eol + indent);

  const at = startOfSpaceBefore(text, nodeEnd(container) - 1);
  if (!last) return splice(text, at, at, multiline ? member : member + eol + outer);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), nodeEnd(last), nodeEnd(last), ',');
}

/** Removes an array's element or an object's property (given by its value). */
export function removeMember(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const withoutComma = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);

  // The line break before the member must stay if it ends a comment, unless another follows at once.
  const space = startOfSpaceBefore(text, member.offset);
  const mayEndComment =
    text.slice(text.lastIndexOf('\n', space - 1) + 1, space).includes('//') &&
    text.slice(space, member.offset).includes('\n');
  const keepSpace = mayEndComment && !/^[ \t]*\r?\n/.test(withoutComma.slice(nodeEnd(member)));
  const removed = splice(withoutComma, keepSpace ? member.offset : space, nodeEnd(member));

  const previousComma = previous && ownComma === undefined ? commaAfter(text, previous) : undefined;
  return previousComma === undefined ? removed : splice(removed, previousComma, previousComma + 1);
}
