// Why an agent does not get a rule, and what puts it right.
import { AGENT_NAMES, type AgentId } from '../../core/agents.ts';
import { error, warning, type Finding } from '../../core/findings.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import type { Rule } from '../../core/sources/model.ts';
import { utf16Encoding, quoteArgument } from '../../core/text.ts';
import { RENDERERS } from '../all.ts';
import { stubTarget } from '../reading/links.ts';
import type { Cause } from '../model.ts';
import { listNames } from '../writing/names.ts';
import { filesAt } from '../reading/documents.ts';

export function explainStub(repo: RepoView, paths: readonly string[]): Cause | undefined {
  const path = paths.find((each) => stubTarget(repo, each));
  if (!path) return undefined;
  return {
    cause: `${path} is a symbolic link that git checked out as a stub, a plain file holding only the name ${stubTarget(repo, path)}`,
    path,
    fix: `Drop the link with \`git rm ${quoteArgument(path)}\` and run \`valox sync\`, or clone with \`git clone -c core.symlinks=true\`.`,
  };
}

/** A stub that loses no rule still keeps the user's own text from the agents that read it. */
export function harmlessStubs(repo: RepoView, agents: readonly AgentId[], reported: readonly Finding[]): Finding[] {
  const paths = new Set(agents.flatMap((agent) => RENDERERS[agent].reads.map(({ path }) => path)));
  return [...paths]
    .filter((path) => !reported.some((finding) => finding.path === path))
    .flatMap((path) => explainStub(repo, [path]) ?? [])
    .map(({ cause, ...details }) => warning('link-stub', `${cause}.`, details));
}

function explainFile(repo: RepoView, agent: AgentId): Cause | undefined {
  const renderer = RENDERERS[agent];
  const excluded = renderer.excludes?.(repo);
  for (const place of renderer.reads) {
    for (const path of filesAt(repo, place)) {
      const bytes = repo.read(path);
      if (!bytes) continue;
      if (utf16Encoding(bytes)) {
        const fix = `Save ${path} as UTF-8, then run the command again.`;
        return { cause: `${path} is saved as UTF-16, and agents read only UTF-8`, path, fix };
      }
      if (bytes.length > (place.maxBytes ?? Infinity)) {
        const fix = 'Shorten the file, or give long rules `globs` or `on-request`.';
        return { cause: `it reads only the first ${place.maxBytes} bytes of ${path}`, path, fix };
      }
      if (excluded?.(path)) {
        const fix = 'Narrow "claudeMdExcludes" in its settings, or run `valox sync` to choose other files.';
        return { cause: `its settings exclude ${path}`, path, fix };
      }
    }
  }
  return undefined;
}

export function explainMiss(repo: RepoView, agent: AgentId, missed: readonly Rule[]): Finding {
  const paths = RENDERERS[agent].reads.map(({ path }) => path);
  const { cause, ...details } = explainStub(repo, paths) ??
    explainFile(repo, agent) ??
    RENDERERS[agent].explainMiss?.(repo) ?? { cause: 'the text is in no file that it reads', fix: 'Run `valox sync`.' };
  return error(
    'rule-not-delivered',
    `${AGENT_NAMES[agent]} does not get ${listNames('rule', missed)}: ${cause}.`,
    details,
  );
}
