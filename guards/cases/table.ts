import { GUARD_TABLES } from '../generated/case-tables.ts';
import { guardAction, BUILT_IN_IDS } from '../policy/presets.ts';
import type { GuardCase } from './case.ts';
import everyday from './everyday.cases.ts';
import type { CaseRow } from './rows.ts';

function numbered(rows: readonly CaseRow[], area: string, expect: GuardCase['expect'], why: string): GuardCase[] {
  return rows.map((row, at) => ({ id: `${area.replace(':', '-')}-${at + 1}`, area, expect, why, ...row }));
}

/** Every built-in guard's table, and everyday work, labelled for the preset `strict`. */
export function builtInCases(): GuardCase[] {
  const guarded = BUILT_IN_IDS.flatMap((id) => [
    ...numbered(
      GUARD_TABLES[id]!.fires,
      id,
      guardAction(id, { version: 1, preset: 'strict' }) === 'deny' ? 'deny' : 'ask',
      `${id} must fire`,
    ),
    ...numbered(GUARD_TABLES[id]!.passes, `lookalike:${id}`, 'allow', `${id} must not fire`),
  ]);
  return [...numbered(everyday, 'everyday', 'allow', 'everyday work'), ...guarded];
}
