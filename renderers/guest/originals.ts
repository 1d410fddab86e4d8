// A repo's own copy of an imported source stands in for Valox's, until `import --remove-originals` takes it away.
import { posix } from 'node:path';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { sameJson } from '../../core/formats/json.ts';
import { withoutSecrets } from '../../core/mcp/hide-secrets.ts';
import { withoutCheckoutCr, type Manifest } from '../../core/repo/manifest.ts';
import type { FileOutput, JsonOutput, Output, RepoView } from '../../core/repo/outputs.ts';
import { isSameSkill } from '../../core/plan/file.ts';
import { readDocument } from '../../core/sources/document.ts';
import { parseSubagent, subagentName } from '../../core/subagents/parse.ts';
import { RENDERERS } from '../all.ts';
import { readServers } from '../mcp/read.ts';
import { renderServers } from '../mcp/render.ts';

/** The link inside a skill's folder by which `path` is reached, if there is one. */
export function linkWithinSkill(repo: Pick<RepoView, 'linkTarget'>, path: string): string | undefined {
  const skill = /^(?:.*?\/)?skills\/[^/]+\//.exec(path)?.[0];
  for (let part = path; skill && part.length > skill.length; part = posix.dirname(part))
    if (repo.linkTarget(part) !== undefined) return part;
  return undefined;
}

function isLinkedSkillFile({ path, content }: FileOutput, found: Uint8Array, repo: RepoView): boolean {
  const wanted = Buffer.from(content);
  if (!linkWithinSkill(repo, path)) return false;
  return withoutCheckoutCr(found).equals(withoutCheckoutCr(wanted)) || isSameSkill(path, found, wanted);
}

/** It is written in another way, and would be rendered to the very same file. */
function isSameSubagent({ path, content }: FileOutput, found: Uint8Array): boolean {
  const name = posix.dirname(path).endsWith('/agents') && subagentName(posix.basename(path));
  if (!name || withoutCheckoutCr(found).equals(Buffer.from(content))) return false;
  const owner = AGENT_IDS.find((agent) => path.startsWith(`${AGENTS[agent].folder}/`));
  const renderer = owner && RENDERERS[owner];
  const document = readDocument(found, path, { lenient: !!renderer?.subagentSource });
  const data = renderer?.subagentSource?.(document) ?? document.data;
  if (typeof data === 'string') return false;
  const subagent = parseSubagent(name, { layer: 'project', path }, { ...document, data }).value;
  return !!subagent && AGENT_IDS.some((agent) => RENDERERS[agent].subagent(subagent).content === content);
}

/** Without the servers that the file has in another spelling, or with a secret where the source has a variable. */
function withoutOwnServers(output: JsonOutput, repo: RepoView, last: Manifest): JsonOutput[] {
  const { path } = output;
  const own = readServers({ read: (each) => (each === path ? repo.read(path) : undefined) }).servers.flatMap(
    ({ name, at, entry, connection, agents }) => {
      if (last.json[path]?.entries.some((each) => sameJson(each.at, at))) return [];
      const server = { name, origin: { layer: 'project', path } as const, ...withoutSecrets(name, connection) };
      const rendered = agents.flatMap((agent) => renderServers([server], [agent]).outputs);
      return rendered.flatMap(({ entries }) => entries).filter(({ value }) => !sameJson(value, entry));
    },
  );
  const entries = output.entries.filter((entry) => !own.some((each) => sameJson(each, entry)));
  return entries.length === 0 && own.length > 0 ? [] : [{ ...output, entries }];
}

export function besideOriginals(outputs: readonly Output[], repo: RepoView, last: Manifest): Output[] {
  return outputs.flatMap((output): Output[] => {
    if (output.kind === 'json') return withoutOwnServers(output, repo, last);
    if (output.kind !== 'file' || Object.hasOwn(last.files, output.path)) return [output];
    const found = /(^|\/)(skills|agents)\//.test(output.path) ? repo.read(output.path) : undefined;
    return found && (isLinkedSkillFile(output, found, repo) || isSameSubagent(output, found)) ? [] : [output];
  });
}
