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
  /** What that code does, where its kind can say. */
  callOut?: string;
}

interface Item extends Omit<SourceChange, 'change' | 'runsCode' | 'callOut'> {
  key: string;
  /** Everything about it that reaches an agent. */
  content: string;
  code: string;
  callOut: (change: string) => string | undefined;
}

function comparableItems(sources: Sources, agents: readonly AgentId[]): Item[] {
  return allSources(sources).flatMap(({ kind, source }): Item[] => {
    const receivers = agents.filter((agent) => source.agents?.includes(agent) ?? true);
    const content = kind.fingerprint(source, agents);
    if (content === undefined || (source.agents && receivers.length === 0)) return [];
    const { origin } = source;
    const name = kind.name(source);
    const key = `${kind.noun}/${name}/${kind.isPerLayer?.(name) ? describeLayer(origin) : ''}`;
    const code = kind.code?.(source) ?? '';
    const callOut = (change: string): string | undefined => kind.callOut?.(source, change);
    return [{ kind: kind.noun, name, origin, key, content: JSON.stringify([content, receivers]), code, callOut }];
  });
}

export function changesBetween(before: Sources, after: Sources, agents: readonly AgentId[]): SourceChange[] {
  const old = new Map(comparableItems(before, agents).map((item) => [item.key, item]));
  const changes: SourceChange[] = [];
  for (const { key, kind, name, origin, content, code, callOut } of comparableItems(after, agents)) {
    const was = old.get(key);
    old.delete(key);
    const change = !was
      ? 'added'
      : was.content !== content
        ? 'changed'
        : describeLayer(was.origin) !== describeLayer(origin)
          ? 'moved'
          : undefined;
    const runsCode = code !== '' && code !== was?.code;
    if (change) changes.push({ kind, name, origin, change, runsCode, callOut: runsCode ? callOut(change) : undefined });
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
