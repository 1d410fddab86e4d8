// The FINDINGS section.
import type { ListItem } from 'mdast';
import { descendants, parseMarkdown, plainText } from '../../core/formats/markdown.ts';
import type { Defect, VerdictFinding } from './model.ts';
import type { Section } from './sections.ts';

const LINES = String.raw`:(\d{1,9})(?:[-–](\d{1,9})|:\d+)?(?!\w)`;
const WORD = String.raw`(?:[A-Za-z]:(?=[\\/]))?[^\s:"'\x60*]`;
// At the start any name will do, and a path may hold spaces. Further on, it must look like a file.
const LEADING = new RegExp(String.raw`^(${WORD}{1,300}|${WORD}{0,100}[\\/][^\n:]{0,200}\.\w+)${LINES}`);
const WITHIN = new RegExp(String.raw`(?<=[\s(\["'])(?![(\[])(${WORD}{0,300}\.[A-Za-z]\w*)${LINES}`);
const IN_CODE = new RegExp(String.raw`^((?:[A-Za-z]:)?[^\n:]{1,300})${LINES}$`);

/** The item as written, without its bullet, code marks and bold: Markdown would eat the marks in `__init__.py`. */
function writtenText(item: ListItem, body: string): string {
  const [from, to] = [item.children[0]?.position?.start.offset, item.position?.end.offset];
  return body
    .slice(from ?? to, to)
    .replace(/\*\*|`/g, '')
    .replace(/^\[([^\]\n]*:\d+)\]\([^)\s]*\)/, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}

function parseFinding(item: ListItem, body: string): VerdictFinding | undefined {
  const written = writtenText(item, body);
  const code = [...descendants(item)].find((node) => node.type === 'inlineCode' && written.startsWith(node.value));
  const leading = (code ? IN_CODE.exec(plainText(code)) : null) ?? LEADING.exec(written.replace(/^\*/, ''));
  const [whole = '', file = '', line, endLine] = leading ?? WITHIN.exec(written) ?? [];
  if (!/\p{L}/u.test(file) || Number(line) < 1) return undefined;
  const text = leading ? written.slice(written.indexOf(whole) + whole.length).replace(/^[\s:*–—-]+/, '') : written;
  return { file, line: Number(line), ...(endLine ? { endLine: Number(endLine) } : {}), text };
}

/** `count` includes the findings that are malformed. */
export function readFindings({ body, line }: Section): {
  findings: VerdictFinding[];
  count: number;
  defects: Defect[];
} {
  const root = parseMarkdown(body);
  const findings: VerdictFinding[] = [];
  const defects: Defect[] = [];
  if (/^none\.?$/i.test(plainText(root).trim())) return { findings, count: 0, defects };
  if (root.children.length === 0)
    return {
      findings,
      count: 0,
      defects: [{ code: 'empty-section', message: 'FINDINGS is empty; with no findings, write "None."', line }],
    };

  const items = root.children.flatMap((node) =>
    node.type === 'list' ? node.children : node.type === 'code' ? [] : [node],
  );
  for (const item of items) {
    const at = line + (item.position?.start.line ?? 1) - 1;
    const quoted = `"${plainText(item).replace(/\s+/g, ' ').slice(0, 60)}"`;
    const finding = item.type === 'listItem' ? parseFinding(item, body) : undefined;
    if (finding?.text) findings.push(finding);
    else if (finding)
      defects.push({ code: 'empty-finding', message: `The finding ${quoted} does not say what is wrong.`, line: at });
    else {
      const fault = item.type === 'listItem' ? 'has no file:line' : 'is not a list item with a file:line';
      defects.push({
        code: 'finding-without-location',
        message: `The finding ${quoted} ${fault}; write "- path/to/file:42 - what is wrong".`,
        line: at,
      });
    }
  }
  if (items.length === 0)
    defects.push({
      code: 'finding-without-location',
      message: 'FINDINGS holds only code; write a list, or "None."',
      line,
    });
  return { findings, count: items.length, defects };
}
