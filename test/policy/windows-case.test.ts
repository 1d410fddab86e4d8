// Windows ignores the case of a path, so no guard may depend on it.
import { expect, it } from 'vitest';
import { BLOCK_MARKERS } from '../../core/repo/outputs.ts';
import { caseCall, caseSituation } from '../../guards/cases/case.ts';
import { builtInCases } from '../../guards/cases/table.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { decide } from '../../guards/policy/decide.ts';
import { judge, STRICT } from './support.ts';

const WINDOWS = caseSituation({ shell: 'powershell' });

it('every guard case fires the same guards on Windows with its paths in capitals', () => {
  const differing = builtInCases().flatMap((row) => {
    const fired = (spell) => {
      const effects = deriveEffects(caseCall(row), WINDOWS.place);
      for (const effect of effects)
        for (const key of ['path', 'from', 'movedTo'])
          if (effect.kind !== 'run' && effect[key]?.startsWith('C:')) effect[key] = spell(effect[key]);
      return decide(effects, WINDOWS, STRICT).fired.map(({ guard }) => guard);
    };
    const [plain, capitals] = [fired((path) => path), fired((path) => path.toUpperCase())];
    const missed = plain.filter((guard) => !capitals.includes(guard));
    return missed.length > 0 ? `${missed}: ${row.command ?? row.path}` : [];
  });
  expect(differing).toEqual([]);
});

it.each([
  ['Set-Content C:\\TEMP\\SHOP\\.VALOX\\POLICY.JSON x'],
  ['Remove-Item agents.md'],
  ['Remove-Item .CLAUDE\\Skills\\Tidy\\skill.md'],
])('self-protection stops %s in a project below the temporary folder', (command) => {
  const files = {
    'agents.md': `${BLOCK_MARKERS.html.begin}\n${BLOCK_MARKERS.html.end}`,
    '.valox/manifest.json': '{ ".claude/skills/tidy/SKILL.md": {} }',
  };
  const readText = (path) => files[path.toLowerCase().replace('c:/temp/shop/', '')];
  const root = 'C:/Temp/shop';
  const changes = {
    root,
    temp: 'C:/Temp',
    place: { ...WINDOWS.place, cwd: root },
    disk: { readText, exists: () => true },
  };
  expect(judge({ shell: 'powershell', command }, undefined, changes).guards).toContain('self-protection');
});
