import { expect, it } from 'vitest';
import { decodeText, editText } from '../../core/text.ts';

it.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-8 with a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s is read, and written back as it was saved', (_, save) => {
  expect(decodeText(save('規約 🙂\r\n'))).toBe('規約 🙂\n');
  expect(editText(save('規約 🙂\r\n'), (text) => `é${text}`)).toEqual(save('é規約 🙂\r\n'));
});
