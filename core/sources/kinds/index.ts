// The table of the kinds of source. A new kind is a list in `Sources`, a row here and a row in `renderers/kinds.ts`.
import type { AgentId } from '../../agents.ts';
import type { Origin, Sources } from '../model.ts';
import { evals, hooks, lessons, policies, scripts } from './files.ts';
import type { Kind } from './model.ts';
import { rules } from './rules.ts';
import { servers } from './servers.ts';
import { skills } from './skills.ts';
import { subagents } from './subagents.ts';

export const KINDS: { [List in keyof Sources]: Kind<Sources[List][number]> } = {
  rules,
  skills,
  subagents,
  servers,
  lessons,
  hooks,
  scripts,
  evals,
  policies,
};

/** A parsed source of any kind. Only its kind's row knows more about it. */
export interface AnySource {
  origin: Origin;
  /** Absent means every agent. */
  agents?: AgentId[];
}

export interface KindRow extends Kind<AnySource> {
  /** Its list in `Sources`. */
  list: keyof Sources;
}

export const KIND_ROWS: readonly KindRow[] = (Object.keys(KINDS) as (keyof Sources)[]).map((list) => ({
  ...KINDS[list],
  list,
}));

export const KIND_BY_FOLDER: ReadonlyMap<string, KindRow> = new Map(
  KIND_ROWS.flatMap((kind) => (kind.folder ? [[kind.folder, kind]] : [])),
);

export function emptySources(): Sources {
  return Object.fromEntries(KIND_ROWS.map(({ list }) => [list, []])) as Record<keyof Sources, never[]>;
}

/** Every source beside its kind's row, in the table's order. */
export function allSources(sources: Sources): { kind: KindRow; source: AnySource }[] {
  return KIND_ROWS.flatMap((kind) => sources[kind.list].map((source) => ({ kind, source })));
}
