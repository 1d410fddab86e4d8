// Codex reads one instruction file in each folder from the repo's root down to where it starts, 32 KiB in all.
import { posix } from 'node:path';
import { AGENT_FOLDERS, anyPath } from '../../../core/agents/paths.ts';
import { error, warning, type Finding } from '../../../core/findings.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import type { Rule } from '../../../core/sources/model.ts';
import { CODEX_CONFIG, CODEX_OVERRIDE, codexFile } from './files.ts';
import { realPathIn } from '../../reading/links.ts';
import type { CutQuestion } from '../../model.ts';
import { listNames } from '../../writing/names.ts';
import { agentText } from '../../reading/documents.ts';

export const DEFAULT_LIMIT = 32 * 1024;
const FIX = 'Shorten the files, or give long rules `globs` or `on-request`, so that only an index line remains.';
/** Some published skills hold a long AGENTS.md, and nobody starts a session inside one. */
const IN_A_SKILL = new RegExp(`(^|/)${anyPath(AGENT_FOLDERS)}/skills/`);

function cutError(message: string, path: string, isByCopies: boolean): Finding {
  if (!isByCopies) return error('codex-cut', message, { path, fix: FIX });
  const fix =
    'Remove your own copies of the rules. If you imported them, run that import again with --remove-originals.';
  return error('codex-cut-by-copies', message, { path, fix });
}

function instructionLimit(repo: RepoView): number {
  const set = /^\s*project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(agentText(repo, CODEX_CONFIG) ?? '')?.[1];
  return set === undefined ? DEFAULT_LIMIT : Number(set.replaceAll('_', ''));
}

function describe(limit: number): string {
  return limit === DEFAULT_LIMIT ? "Codex's 32 KiB cut" : `Codex's cut at ${limit} bytes`;
}

function fileSize(repo: RepoView, path: string): number {
  return repo.read(realPathIn(repo, path))?.length ?? 0;
}

function checkNested(
  repo: RepoView,
  nested: readonly string[],
  limit: number,
  ours: number,
  doubled: number,
): Finding[] {
  const byFolder = new Map<string, string>();
  for (const path of nested.filter((each) => each.includes('/') && !IN_A_SKILL.test(each))) {
    const folder = posix.dirname(path);
    if (path.endsWith(CODEX_OVERRIDE) || !byFolder.has(folder)) byFolder.set(folder, path);
  }
  const sizeDownTo = (folder: string): number => {
    if (folder === '.') return fileSize(repo, codexFile(repo));
    const file = byFolder.get(folder);
    return sizeDownTo(posix.dirname(folder)) + (file ? fileSize(repo, file) : 0);
  };
  return [...byFolder].flatMap(([folder, path]) => {
    const over = sizeDownTo(folder) - limit;
    if (over <= 0 || fileSize(repo, path) === 0) return [];
    const message = `In a session started in ${folder}/, the end of ${path} falls ${over} bytes past ${describe(limit)}`;
    // It is Valox's fault only if the file would fit without Valox's rules ahead of it.
    return over <= ours
      ? [cutError(`${message}, pushed there by the rules in ${codexFile(repo)}.`, path, over <= doubled)]
      : [warning('codex-cut', `${message}.`, { path, fix: `Shorten ${path}.` })];
  });
}

export function checkCodexCut({ repo, whole, arrive, nested }: CutQuestion): { lost: Set<Rule>; findings: Finding[] } {
  const path = codexFile(repo);
  const size = fileSize(repo, path);
  const limit = instructionLimit(repo);
  const lostAt = (bytes: number): Rule[] => {
    if (size <= bytes) return [];
    const kept = arrive([{ path, realPath: path, always: true, text: agentText(repo, path, bytes) ?? '' }]);
    return whole.filter(({ copies }, at) => copies > 0 && kept[at]?.copies === 0).map(({ rule }) => rule);
  };

  const lost = lostAt(limit);
  const block = /<!-- valox:begin[\s\S]*<!-- valox:end -->/.exec(agentText(repo, path) ?? '')?.[0] ?? '';
  const doubled = whole
    .filter(({ rule, copies }) => rule.mode === 'always' && copies > 1)
    .reduce((sum, { rule, copies }) => sum + (copies - 1) * Buffer.byteLength(rule.body), 0);
  const findings = checkNested(repo, nested, limit, Buffer.byteLength(block), doubled);
  const overflow = `The file is ${size} bytes, and ${describe(limit)} drops`;
  if (lost.length > 0) {
    findings.unshift(cutError(`${overflow} ${listNames('rule', lost)}.`, path, size - doubled <= limit));
  } else if (size > limit) {
    findings.unshift(warning('codex-cut', `${overflow} its last ${size - limit} bytes.`, { path, fix: FIX }));
  } else if (lostAt(DEFAULT_LIMIT).length > 0) {
    const rules = listNames('rule', lostAt(DEFAULT_LIMIT));
    const message = `Until a clone is trusted, Codex ignores ${CODEX_CONFIG} and its 32 KiB cut drops ${rules}.`;
    findings.unshift(warning('codex-cut', message, { path, fix: FIX }));
  }
  return { lost: new Set(lost), findings };
}
