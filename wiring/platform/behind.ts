import type { AgentId } from '../../core/agents.ts';
import { affectsRepo, changesBetween, type SourceChange } from '../../core/sources/changes.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import type { Compiled } from '../repo/compile.ts';
import type { PlatformReader } from './read.ts';

/** What moving the pin to `tip` would change for the repo's agents. Nothing, where `tip` is older than the pin. */
export function pendingChanges(
  compiled: Compiled,
  agents: readonly AgentId[],
  platform: PlatformReader,
  tip: string,
): SourceChange[] {
  const { commit, project } = compiled.pinned.snapshot;
  if (tip === commit || !platform.projectsAt(commit)) return [];
  const changes = changesBetween(
    compiled.sources,
    resolveSources(platform.pin(tip, project).layers).sources,
    agents,
  ).filter(affectsRepo);
  return changes.length > 0 && platform.isAncestor(tip, commit) ? [] : changes;
}
