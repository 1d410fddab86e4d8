// The rows that a rulebook is scored in, and the guards and gates behind each.
import type { AgentId } from '../../core/agents.ts';
import type { Rule } from '../../core/sources/model.ts';
import type { GateId } from '../../evidence/journal/entries.ts';
import { enabledGates } from '../../guards/policy/gate-settings.ts';
import { policyGuardIds } from '../../guards/policy/ids.ts';
import type { Area } from '../../guards/builtin/support/areas.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import { isFor } from '../../renderers/rule-text.ts';
import type { Rulebook } from '../replay/rulebook.ts';
import { guardArea } from './areas.ts';
import type { TallyRow, Tally } from './tally.ts';

export const STOP_GATES: readonly string[] = ['test-gate', 'pr-gate'] satisfies GateId[];

export interface Checks {
  /** The rows that each area puts in play. Many guards share one. */
  areas: [Area, TallyRow[]][];
  /** By guard or gate: its own row, and those of the rules that it enforces. */
  rows: Map<string, TallyRow[]>;
  /** Rules that no guard or gate can score. */
  ofMeaning: Rule[];
}

export function buildChecks({ rules, policy }: Rulebook, agent: AgentId, tally: Tally): Checks {
  // A call that could not be parsed has broken no rule.
  const guards = policyGuardIds(policy).filter((id) => id !== 'unparsed' && guardAction(id, policy) !== 'off');
  const { beforeStop, beforeCommit, pullRequest } = enabledGates(policy.gates);
  const gates = Object.entries({ 'test-gate': beforeStop, 'commit-gate': beforeCommit, 'pr-gate': pullRequest });
  const rows = new Map<string, TallyRow[]>();
  for (const name of guards) rows.set(name, [tally.row({ name, kind: 'guard' })]);
  for (const [name, isOn] of gates) if (isOn) rows.set(name, [tally.row({ name, kind: 'gate' })]);
  const ofMeaning: Rule[] = [];
  for (const rule of rules.filter((each) => isFor(each, agent))) {
    const checks = rule.enforcedBy.filter((id) => rows.has(id));
    if (checks.length === 0) ofMeaning.push(rule);
    for (const id of checks)
      rows.get(id)?.push(tally.row({ name: rule.name, kind: 'rule', description: rule.description, checks }));
  }
  const areas = new Map<Area, TallyRow[]>();
  for (const id of guards) {
    const area = guardArea(id, policy);
    areas.set(area, [...(areas.get(area) ?? []), ...rows.get(id)!]);
  }
  return { areas: [...areas], rows, ofMeaning };
}
