// The one wrapper around gray-matter, which on its own evaluates `---js` headers and guesses at loose fences.
import matter from 'gray-matter';
import { error } from '../findings.ts';
import { readFields, type Fields, type ReadingOptions } from './front-matter-fields.ts';
import { formatBytes, toLf } from '../text.ts';

const LARGEST_HEADER = 32 * 1024;
const MOST_HEADER_LINES = 1000;
const OPENING = /^---[^\S\n]*\n/;

export interface FrontMatter extends Fields {
  /** The text after the header, with LF line endings, no leading blank lines and one final newline; or empty. */
  body: string;
  /** The line of the file on which `body` starts. */
  bodyLine: number;
  present: boolean;
}

const lineCount = (text: string): number => text.split('\n').length;

function refuseEngine(): never {
  throw new Error('Front matter is only ever read as YAML.');
}

/** The header and what follows it, where the text opens with a bare `---` line and another closes it. Needs LF endings. */
export function splitFrontMatter(text: string): { header: string; content: string } | undefined {
  if (!OPENING.test(text)) return undefined;
  const engines = { yaml: () => ({}), javascript: refuseEngine, js: refuseEngine, json: refuseEngine };
  const { matter: header, content } = matter(text, { language: 'yaml', engines });
  return /^\n---[^\S\n]*(\n|$)/.test(text.slice('---'.length + header.length)) ? { header, content } : undefined;
}

function bodyFromLine(text: string, firstLine: number): Pick<FrontMatter, 'body' | 'bodyLine'> {
  const start = text.lastIndexOf('\n', Math.max(0, text.search(/\S/))) + 1;
  const body = text.slice(start).trimEnd();
  return { body: body && `${body}\n`, bodyLine: firstLine + lineCount(text.slice(0, start)) - 1 };
}

/** Why text that was meant as a header is not one. Left alone, it would be sent to agents as an always-on rule. */
function brokenOpening(text: string): string | undefined {
  if (/^--- ?[a-z]+[ \t]*\n/i.test(text))
    return 'Front matter must be YAML, opened by a bare "---" line; it is never run.';
  if (/^\+\+\+[ \t]*\n/.test(text)) return 'Front matter must be YAML between "---" lines, not TOML.';
  if (/^[-–—]+[ \t]*\n[\w-]+:/.test(text)) return 'Front matter opens with exactly three hyphens.';
  if (/^(---[ \t]*)?(description|globs|paths|applyTo|alwaysApply|on-request):.*\n([^\n]+\n){0,20}?---/.test(text))
    return 'The front matter lacks its opening "---" line.';
  return undefined;
}

/** Splits a Markdown file into its header and body. `data` is empty when there is no header or there are findings. */
export function parseFrontMatter(source: string, path: string, options: ReadingOptions = {}): FrontMatter {
  const text = toLf(source.replace(/^\uFEFF+/, ''));
  const without = (): FrontMatter => ({
    entries: [],
    data: {},
    lines: {},
    findings: [],
    present: false,
    ...bodyFromLine(text, 1),
  });
  // A header may follow blank lines or comments. The comments stay in the body.
  const comments =
    /^(?:\s*<!--(?:(?!-->)[^])*-->)+(?=\s*---[ \t]*\n[\w-]+:)/.exec(text.slice(0, LARGEST_HEADER))?.[0] ?? '';
  const opened = text.slice(comments.length).trimStart();
  const line = lineCount(text.slice(0, text.length - opened.length));
  const refuse = (message: string): FrontMatter => ({
    ...without(),
    findings: [error('invalid-front-matter', message, { path, line })],
  });

  if (!OPENING.test(opened)) {
    const problem = brokenOpening(opened.slice(0, LARGEST_HEADER));
    return problem ? refuse(problem) : without();
  }
  // An indented fence closes the header only where the opening one was indented too, or it is the only candidate.
  const indented = /[^\n]$/.test(text.slice(0, text.length - opened.length)) || !opened.includes('\n---');
  const parts = splitFrontMatter(indented ? opened.replace(/\n[^\S\n]*---/, '\n---') : opened);
  if (!parts) return refuse('The front matter is not closed by a "---" line.');
  const { header, content } = parts;
  if (header.length > LARGEST_HEADER)
    return refuse(`The front matter is larger than the limit of ${formatBytes(LARGEST_HEADER)}.`);
  if (lineCount(header) > MOST_HEADER_LINES)
    return refuse(`The front matter is longer than the limit of ${MOST_HEADER_LINES} lines.`);

  const fields = readFields(header, path, line, options);
  const { body, bodyLine } = bodyFromLine(content, lineCount(text) - lineCount(content) + 1);
  return {
    ...fields,
    data: fields.findings.length > 0 ? {} : fields.data,
    present: true,
    body: comments ? `${`${comments.trim()}\n\n${body}`.trimEnd()}\n` : body,
    bodyLine,
  };
}
