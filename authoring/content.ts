// A source as the thing it says, so that copies saved or spelled differently still compare equal.
import { createHash } from 'node:crypto';
import { stringify } from 'yaml';
import { KINDS } from '../core/sources/kinds/index.ts';
import type { Kind } from '../core/sources/kinds/model.ts';
import type { Source } from '../core/sources/layout.ts';
import type { Layer, Rule, Skill, SourceFile, Subagent } from '../core/sources/model.ts';
import { parseLayer, type ParsedSource } from '../core/sources/parsed-layer.ts';
import { decodeText, utf16Encoding, isBinary } from '../core/text.ts';
import { isRunnable } from '../core/sources/scripts.ts';

export interface Content {
  /** Equal for two sources exactly when one can stand for the other, whatever their names. Fit for a diff. */
  text: string;
  /** The words that an agent reads, for judging likeness. */
  body: string;
  /** Bytes in every session. */
  cost: number;
  rule?: Rule;
}

/** A source together with where it lives. */
export interface Placed extends Source, Content {
  layer: Layer;
  /** From the platform's root. */
  fullPath: string;
}

/** A Markdown file with `fields` as its front matter. `comments` are kept there too, and mean nothing. */
export function documentText(fields: Record<string, unknown>, body: string, comments: readonly string[] = []): string {
  const yaml = stringify(fields, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^\{\}\n$/, '');
  const header = yaml + comments.map((line) => `# ${line}\n`).join('');
  // Without a header of its own, a body that starts like one would be read as one.
  const looksLikeHeader = /^\s*(<!--|[-–—]{2}|\+\+\+|[\w-]+:)/.test(body) && /^\s*(---|\+\+\+|[–—])/m.test(body);
  return header || looksLikeHeader ? `---\n${header}---\n\n${body}` : body;
}

function fileText({ bytes }: SourceFile): string {
  if (!isBinary(bytes) || utf16Encoding(bytes)) {
    const text = decodeText(bytes);
    if (!text.includes('\uFFFD')) return text;
  }
  return `(${bytes.length} bytes, SHA-256 ${createHash('sha256').update(bytes).digest('hex')})\n`;
}

function filesText(files: readonly SourceFile[]): string {
  return files
    .map((file) => `\n=== ${file.path}${isRunnable(file) ? ' (executable)' : ''}\n${fileText(file)}`)
    .join('');
}

function documentContent<T>(kind: Kind<T>, source: T): Content {
  const { fields = {}, body = '', sideFiles = [] } = kind.document?.(source) ?? {};
  return { text: documentText(fields, body) + filesText(sideFiles), body, cost: kind.cost?.(source) ?? 0 };
}

export function ruleContent(rule: Rule): Content {
  return { ...documentContent(KINDS.rules, rule), rule };
}

export function skillContent(skill: Skill): Content {
  return documentContent(KINDS.skills, skill);
}

export function subagentContent(subagent: Subagent): Content {
  return documentContent(KINDS.subagents, subagent);
}

function sourceContent({ source, kind, value }: ParsedSource): Content {
  if (value && kind.list === 'rules') return ruleContent(value as Rule);
  if (value && kind.document) return documentContent(kind, value);
  const body = source.files.map(fileText).join('');
  return { text: source.files.some(isRunnable) ? `(executable)\n${body}` : body, body, cost: 0 };
}

export function placedSources(layer: Layer): Placed[] {
  return parseLayer(layer).sources.map((parsed) => ({
    ...parsed.source,
    ...sourceContent(parsed),
    layer,
    fullPath: parsed.origin.path,
  }));
}
