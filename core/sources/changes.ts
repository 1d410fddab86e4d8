// What differs between two versions of one project's sources.
import type { AgentId } from '../agents.ts';
import { allSources, KIND_ROWS } from './kinds/index.ts';
import { describeLayer } from './layers.ts';
import type { Origin, Sources } from './model.ts';

export interface SourceChange {
  /** The noun of its kind, such as `rule`. */
  kind: string;
  name: string;
  /** `moved` is the same content in another layer. */
  change: 'added' | 'changed' | 'removed' | 'moved';
  origin: Origin;
  /** It holds code that will run on the user's machine. */
  runsCode: boolean;
}

interface Item extends Omit<SourceChange, 'change' | 'runsCode'> {
  key: string;
  /** Everything about it that reaches an agent. */
  content: string;
  code: string;
}

function comparableItems(sources: Sources, agents: readonly AgentId[]): Item[] {
  return allSources(sources).flatMap(({ kind, source }): Item[] => {
    const receivers = agents.filter((agent) => source.agents?.includes(agent) ?? true);
    const content = kind.fingerprint(source, agents);
    if (content === undefined || (source.agents && receivers.length === 0)) return [];
    const { origin } = source;
    const name = kind.name(source);
    const key = `${kind.noun}/${name}/${kind.isPerLayer?.(name) ? describeLayer(origin) : ''}`;
    return [
      {
        kind: kind.noun,
        name,
        origin,
        key,
        content: JSON.stringify([content, receivers]),
        code: kind.code?.(source) ?? '',
      },
    ];
  });
}

export function changesBetween(before: Sources, after: Sources, agents: readonly AgentId[]): SourceChange[] {
  const old = new Map(comparableItems(before, agents).map((item) => [item.key, item]));
  const changes: SourceChange[] = [];
  for (const { key, kind, name, origin, content, code } of comparableItems(after, agents)) {
    const was = old.get(key);
    old.delete(key);
    const change = !was
      ? 'added'
      : was.content !== content
        ? 'changed'
        : describeLayer(was.origin) !== describeLayer(origin)
          ? 'moved'
          : undefined;
    if (change) changes.push({ kind, name, origin, change, runsCode: code !== '' && code !== was?.code });
  }
  return [
    ...changes,
    ...[...old.values()].map(({ kind, name, origin }): SourceChange => ({
      kind,
      name,
      origin,
      change: 'removed',
      runsCode: false,
    })),
  ];
}

/** Whether an agent in the repo would notice the change. */
export function affectsRepo({ kind, change }: SourceChange): boolean {
  return change !== 'moved' && !KIND_ROWS.find(({ noun }) => noun === kind)?.platformOnly;
}

/** Such as `rule scope changed, skill pr added and 2 more`. */
export function summariseChanges(changes: readonly SourceChange[]): string {
  const named = changes.slice(0, 3).map(({ kind, name, change }) => `${kind} ${name} ${change}`);
  return named.join(', ') + (changes.length > 3 ? ` and ${changes.length - 3} more` : '');
}
