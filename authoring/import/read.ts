// Reads each original into what it would add to the platform, following the files that it points to.
import { dirname, join, posix } from 'node:path';
import { AGENT_IDS, AGENTS, type AgentId } from '../../core/agents.ts';
import { splitAtBlock, withoutBlock } from '../../core/edit/block.ts';
import { error, hasErrors, errorMessage, warning, type Finding } from '../../core/findings.ts';
import { parseFrontMatter, type FrontMatter } from '../../core/formats/front-matter.ts';
import { LIMITS } from '../../core/limits.ts';
import { markdownProblem } from '../../core/formats/markdown.ts';
import { asFlag, readDocument } from '../../core/sources/document.ts';
import type { Skill } from '../../core/sources/model.ts';
import { count, decodeText, formatBytes } from '../../core/text.ts';
import { errorCode, exists, linkStat, readBytes, realPath, stat } from '../../host/files.ts';
import { findReferences } from '../references.ts';
import { convertRule, type Converted } from './convert.ts';
import { absolutePath, isInside, type Original } from './find.ts';
import { anchorImports, followImports, pointerTarget } from './follow-imports.ts';
import { isToolSource, recognise } from './formats.ts';
import { ownOutputTest, withoutGenerated } from './generated.ts';
import { readCommand, readSubagent, type SubagentFile } from './read-callable.ts';
import { readSkill } from './read-skill.ts';
import { readServerFile, type ReadServers } from './servers.ts';

export interface Reading extends Partial<ReadServers> {
  original: Original;
  converted?: Converted;
  /** A slash command is one too. */
  skill?: Skill;
  subagentFile?: SubagentFile;
  /** The agents that load it where it is. */
  readers: AgentId[];
  /** The files of the repo that its rule goes on importing. */
  imported?: string[];
  /** Why it adds nothing of its own. */
  skipped?: 'own-output' | 'generated' | 'link' | 'pointer' | 'empty' | 'private';
  /** The files that it links to or imports, which are read as well. */
  targets: Original[];
  findings: Finding[];
}

type Result = Partial<Omit<Reading, 'original'>>;

/** A symbolic link as git checks it out on Windows: nothing but the target's path. */
const LINK_STUB = /^[\w./][^\s@#*:]{0,250}(\.mdc?|\.cursorrules)\n?$/;

const failure = (original: Original, code: string, message: string, fix?: string): Result => ({
  findings: [error(code, message, { path: absolutePath(original), fix })],
});

/** An instruction file has no front matter of its own, so an opening `---` there may be just a line across the page. */
function parseOriginal(original: Original, bytes: Uint8Array, text: string): FrontMatter {
  const path = absolutePath(original);
  const unreadable = readDocument(bytes, path);
  if (unreadable.findings.some(({ code }) => code === 'encoding')) return unreadable;
  const document = parseFrontMatter(text, path);
  const isRuleLine = original.format.id === 'instructions' && /^\s*---\n(?!\s*[\w-]+:)/.test(text);
  return isRuleLine ? parseFrontMatter(`---\n---\n${text}`, path) : document;
}

/** An imported rule's links lead into its repo, where `lint` cannot follow them, so they are checked here. */
function deadLinks(original: Original, body: string): Finding[] {
  const path = absolutePath(original);
  const targets = new Set(findReferences(body).links.map(({ target }) => target));
  const dead = [...targets].filter(
    (target) => ![dirname(path), original.repo].some((start) => exists(join(start, target))),
  );
  const message = `${count(dead.length, 'link leads', 'links lead')} nowhere, such as the one to "${dead[0]}".`;
  return dead.length > 0 ? [warning('dead-link', message, { path })] : [];
}

/** Links start in the file's own folder, unless more of them work from the repo's root, as is usual in a rules folder. */
function linkBase({ repo, path }: Original, body: string): string {
  const { links } = findReferences(body);
  const working = (folder: string): number => links.filter(({ target }) => exists(join(repo, folder, target))).length;
  const own = posix.dirname(path);
  return own !== '.' && working(own) > 0 && working(own) >= working('') ? own : '';
}

function readRule(
  original: Original,
  bytes: Uint8Array,
  isOwn: (body: string) => boolean,
  toolBodies: readonly string[],
): Result {
  const file = splitAtBlock(Buffer.from(decodeText(bytes)), 'html');
  if (!file)
    return failure(
      original,
      'broken-block',
      "The markers of Valox's block do not pair up, so your text cannot be told from Valox's.",
      'Restore the marker lines.',
    );
  const document = parseOriginal(original, bytes, withoutBlock(file, false).toString());
  if (hasErrors(document.findings)) return { findings: document.findings };
  if (isOwn(document.body) || (file.content !== undefined && !document.body)) return { skipped: 'own-output' };
  if (asFlag(document.data.localRoot) === true) return { skipped: 'private' };
  const problem = markdownProblem(document.body);
  if (problem) return failure(original, 'too-large', `The file ${problem}.`, 'Split it.');

  const { id, reader } = original.format;
  const authored = withoutGenerated(document.body, isToolSource(original.format) ? [] : toolBodies);
  if (document.body && !authored) return { skipped: 'generated' };
  const hasImports = !isToolSource(original.format) && (!reader || AGENTS[reader].imports.followsImports);
  const { body, targets } =
    hasImports && id !== 'rule' ? followImports(original, authored) : { body: authored, targets: [] };
  const base = linkBase(original, body);
  const anchored = hasImports ? anchorImports(original, body, base, targets) : { body, imported: [] };
  const { imported } = anchored;
  const onlyPoints = targets.length > 0 ? body === '' : imported.length === 0 && /^(@\S+\.md\n+)+$/.test(body);
  if (onlyPoints) return { skipped: 'pointer', targets };

  const { value, findings } = convertRule(original, { ...document, body: anchored.body });
  if (!value) return hasErrors(findings) ? { findings } : { skipped: 'empty' };
  const rule = { ...value.rule, linkBase: base };
  return { converted: { ...value, rule }, targets, imported, findings: [...findings, ...deadLinks(original, body)] };
}

function readFile(original: Original, isOwn: (body?: string) => boolean, toolBodies: readonly string[]): Result {
  if (isOwn()) return { skipped: 'own-output' };
  const path = absolutePath(original);
  const real = realPath(path);
  const stats = real ? stat(real) : undefined;
  if (!real || !stats?.isFile())
    return failure(original, 'not-a-file', 'It is not a file, or is a link that leads nowhere.');
  if (!original.named && !isInside(original.repo, real)) {
    const details = { path, fix: 'Name it on the command line to import it.' };
    return { findings: [warning('not-imported', `Left out: it is a link to ${real}, outside the repo.`, details)] };
  }
  if (stats.size > LIMITS.sourceFileBytes)
    return failure(
      original,
      'too-large',
      `The file is larger than the limit of ${formatBytes(LIMITS.sourceFileBytes)}.`,
    );

  let bytes = readBytes(real) ?? Buffer.alloc(0);
  const stub = bytes.length < 600 && LINK_STUB.test(decodeText(bytes)) ? decodeText(bytes).trim() : undefined;
  const target = (stub ?? linkStat(path)?.isSymbolicLink()) ? pointerTarget(original, stub ?? real) : undefined;
  if (target && recognise(target.path)) return { skipped: 'link', targets: [target] };
  if (stub && !target) return { skipped: 'link' };
  if (stub && target) bytes = readBytes(absolutePath(target)) ?? bytes;

  const { id } = original.format;
  if (id === 'servers') return readServerFile(original, bytes);
  if (id === 'subagent') {
    const { value, findings } = readSubagent(original, bytes);
    return { subagentFile: value, findings };
  }
  if (id !== 'skill' && id !== 'command') return readRule(original, bytes, isOwn, toolBodies);
  const { value, findings } = (id === 'skill' ? readSkill : readCommand)(original, bytes);
  return { skill: value, findings };
}

/** One reading for each original and each file that one points to. A file that cannot be read has an error of its own. */
export function readOriginals(originals: readonly Original[]): Reading[] {
  const isOwn = ownOutputTest();
  const toolBodies = new Map<string, string[]>();
  const queue = new Map(
    [...originals.filter(({ format }) => isToolSource(format)), ...originals].map((each) => [absolutePath(each), each]),
  );
  const readings: Reading[] = [];
  for (const original of queue.values()) {
    const bodies = toolBodies.get(original.repo) ?? [];
    let result: Result;
    try {
      result = readFile(original, (body) => isOwn(original, body), bodies);
    } catch (thrown) {
      if (!errorCode(thrown)) throw thrown;
      result = failure(original, 'unreadable', `The file cannot be read: ${errorMessage(thrown)}.`);
    }
    const reading: Reading = { original, readers: [], targets: [], findings: [], ...result };
    readings.push(reading);
    if (reading.converted && isToolSource(original.format))
      toolBodies.set(original.repo, [...bodies, reading.converted.rule.body]);
    for (const target of reading.targets) if (!queue.has(absolutePath(target))) queue.set(absolutePath(target), target);
  }
  return readings;
}

/** The agents that must get a reading's rule for it to count as held. */
export function neededBy({ converted, readers }: Reading): readonly AgentId[] {
  return converted?.rule.agents ?? (readers.length > 0 ? readers : AGENT_IDS);
}
