import type { RepoView } from '../../../core/repo/outputs.ts';
import type { Cause } from '../../model.ts';

export const CODEX_OVERRIDE = 'AGENTS.override.md';
export const CODEX_CONFIG = '.codex/config.toml';

/** The one file at the repo's root that Codex reads. */
export function codexFile(repo: RepoView): string {
  return repo.read(CODEX_OVERRIDE) ? CODEX_OVERRIDE : 'AGENTS.md';
}

export function explainOverride(repo: RepoView): Cause | undefined {
  if (codexFile(repo) !== CODEX_OVERRIDE) return undefined;
  const fix = `Remove ${CODEX_OVERRIDE}; or, if it is to be committed, run \`valox sync\` to put the rules in it.`;
  return { cause: `it reads ${CODEX_OVERRIDE} in place of AGENTS.md`, path: CODEX_OVERRIDE, fix };
}
