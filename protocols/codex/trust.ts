import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { AGENTS } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { parseJson } from '../../core/formats/json.ts';
import { fields } from '../../core/formats/records.ts';
import { comparablePath, showsUse, type TrustQuestion } from '../trust.ts';

export function codexTrust({ computer, roots, manifest, readText }: TrustQuestion): Finding[] {
  const text = readText(join(computer.env.CODEX_HOME ?? join(computer.home, '.codex'), 'config.toml'));
  if (!showsUse(text)) return [];
  const reviewed = Object.entries(fields(fields(parseToml(text).hooks).state))
    .filter(([, state]) => fields(state).trusted_hash && fields(state).enabled !== false)
    .map(([key]) => comparablePath(key, computer).replaceAll('_', '').toLowerCase());
  const file = AGENTS.codex.hooksFile;
  const groupsAt = (event: string): unknown[] =>
    [fields(fields(parseJson(readText(join(roots[0] ?? '', file)) ?? '{}', file).value).hooks)[event]].flat();
  // A review is tied to a hook's position, so a group put in ahead of ours silently turns ours off.
  const skipped = (manifest.json[file]?.entries ?? [])
    .map(({ at }) => at.at(-1) ?? '')
    .filter((event) => {
      const group = groupsAt(event).findIndex((each) => JSON.stringify(each ?? '').includes('hook.cjs'));
      return !roots.some((root) =>
        reviewed.includes(
          `${comparablePath(join(root, file), computer)}:${event}:${group}:0`.replaceAll('_', '').toLowerCase(),
        ),
      );
    });
  if (skipped.length === 0) return [];
  const message = `Codex silently skips hooks that you have not reviewed here: ${skipped.join(', ')}.`;
  return [
    warning('hooks-unreviewed', message, {
      path: file,
      fix: 'Start `codex` in this repo, trust it, and review them with /hooks.',
    }),
  ];
}
