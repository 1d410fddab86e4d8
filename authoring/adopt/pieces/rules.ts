// The sections of a repo's instruction files, and its rule files.
import type { AgentId } from '../../../core/agents.ts';
import { hasErrors } from '../../../core/findings.ts';
import { parseFrontMatter } from '../../../core/formats/front-matter.ts';
import { ruleFields } from '../../../core/sources/kinds/rules.ts';
import type { Rule } from '../../../core/sources/model.ts';
import { decodeText, utf16Encoding } from '../../../core/text.ts';
import { findImports } from '../../../renderers/markdown.ts';
import { documentText } from '../../content.ts';
import { findReaders } from '../../import/audience.ts';
import { convertRule } from '../../import/convert.ts';
import { recognise, slugify, type Recognised } from '../../import/formats.ts';
import { findReferences } from '../../references.ts';
import type { Draft, Piece } from '../model.ts';
import type { RepoFiles } from './model.ts';
import { findSections, type Section } from './sections.ts';

type RuleText = Pick<Rule, 'name' | 'mode' | 'globs' | 'description' | 'body'>;

const UNTITLED = 'general';

export function ruleDraft(rule: RuleText): Draft {
  const { name, mode, globs, description, body } = rule;
  return {
    kind: 'rules',
    name,
    text: body,
    scope:
      mode === 'always'
        ? ''
        : mode === 'scoped'
          ? `globs: ${globs.toSorted().join(', ')}`
          : `on request: ${description}`,
    files(newName, text = body) {
      const fields = ruleFields({ enforcedBy: [], origin: { layer: 'shared', path: '' }, ...rule });
      const links = findReferences(text).links.length > 0 ? 'repo' : undefined;
      return [
        {
          path: `rules/${newName}.md`,
          bytes: Buffer.from(documentText({ ...fields, links }, text)),
          executable: false,
        },
      ];
    },
  };
}

/** An import, or a link from a subfolder, would lead elsewhere once the text has moved. Nor can other encodings move. */
function canMove(path: string, text: string): boolean {
  if (text.includes('\uFFFD') || findImports(text).some((target) => /[./]\w/.test(target))) return false;
  return !path.includes('/') || findReferences(text).links.length === 0;
}

function sectionPieces({ project }: RepoFiles, path: string, text: string, readers: AgentId[]): Piece[] {
  const lines = text.split('\n');
  const pieces = new Map<Section | undefined, Piece>();
  for (const section of findSections(text)) {
    const { title = '', start, end } = section;
    const body = `${lines.slice(start, end).join('\n').trimEnd()}\n`;
    if (!canMove(path, body)) continue;
    const draft = ruleDraft({ name: slugify(title, UNTITLED), mode: 'always', globs: [], body });
    const location = { in: 'lines', path, start, end } as const;
    pieces.set(section, { ...draft, project, readers, location, parent: pieces.get(section.parent) });
  }
  return [...pieces.values()];
}

function ruleFilePieces(repo: RepoFiles, path: string, found: Recognised, text: string, readers: AgentId[]): Piece[] {
  const document = parseFrontMatter(text, path);
  if (hasErrors(document.findings) || !canMove(path, document.body)) return [];
  const rule = convertRule({ ...found, repo: repo.disk.root, path, named: false }, document).value?.rule;
  const at = rule ? text.lastIndexOf(rule.body.trimEnd()) : -1;
  if (!rule || at < 0) return [];
  const start = text.slice(0, at).split('\n').length - 1;
  const location = { in: 'lines', path, start, end: text.split('\n').length, whole: true } as const;
  return [{ ...ruleDraft(rule), project: repo.project, readers, location }];
}

export function rulePieces(repo: RepoFiles): Piece[] {
  const readersByPath = findReaders(repo.disk);
  const links = repo.paths.filter((path) => repo.disk.linkTarget(path) !== undefined);
  const linked = new Set(links.map((path) => repo.disk.linkTarget(path)));
  return repo.paths.flatMap((path) => {
    const found = recognise(path);
    // Agents load a subfolder's files by rules of their own, which no scope can stand for.
    const bytes = found?.folder === '' && repo.isMovable(path) ? repo.disk.read(path) : undefined;
    if (!found || !bytes || utf16Encoding(bytes)) return [];
    const { id, reader } = found.format;
    const readers =
      readersByPath.get(path) ??
      (id === 'instructions' && reader && path.startsWith('.') && !path.includes('/') ? [reader] : []);
    if (readers.length === 0) return [];
    if (id === 'instructions') return sectionPieces(repo, path, decodeText(bytes), readers);
    return linked.has(path) ? [] : ruleFilePieces(repo, path, found, decodeText(bytes), readers);
  });
}
