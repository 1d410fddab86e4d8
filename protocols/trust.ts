// What a person's own agent settings say about running a repo's hooks. Trust is theirs to give, so it is only ever read.
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import type { AgentId } from '../core/agents.ts';
import { warning, type Finding } from '../core/findings.ts';
import { parseJson } from '../core/formats/json.ts';
import { fields } from '../core/formats/records.ts';
import type { Computer } from '../core/computer.ts';
import type { Manifest } from '../core/repo/manifest.ts';

export interface TrustQuestion {
  computer: Computer;
  /** The repo's root, and its main checkout, whose trust a worktree inherits. */
  roots: readonly string[];
  manifest: Manifest;
  readText: (path: string) => string | undefined;
}

const comparable = (path: string, { os }: Computer): string =>
  os === 'windows'
    ? path
        .replace(/^\\\\\?\\/, '')
        .replaceAll('\\', '/')
        .toLowerCase()
    : path;

function claude({ computer, readText }: TrustQuestion): Finding[] {
  const path = join(computer.env.CLAUDE_CONFIG_DIR ?? join(computer.home, '.claude'), 'settings.json');
  if (fields(parseJson(readText(path) ?? '{}', path).value).disableAllHooks !== true) return [];
  return [
    warning('hooks-disabled', '"disableAllHooks" is on for you, so Claude Code runs no hook.', {
      path,
      fix: 'Remove it.',
    }),
  ];
}

function codex({ computer, roots, manifest, readText }: TrustQuestion): Finding[] {
  const text = readText(join(computer.env.CODEX_HOME ?? join(computer.home, '.codex'), 'config.toml'));
  if (text === undefined) return [];
  const reviewed = Object.entries(fields(fields(parseToml(text).hooks).state))
    .filter(([, state]) => fields(state).trusted_hash && fields(state).enabled !== false)
    .map(([key]) => comparable(key, computer).replaceAll('_', '').toLowerCase());
  const file = '.codex/hooks.json';
  const groupsAt = (event: string): unknown[] =>
    [fields(fields(parseJson(readText(join(roots[0] ?? '', file)) ?? '{}', file).value).hooks)[event]].flat();
  // A review is tied to a hook's position, so a group put in ahead of ours silently turns ours off.
  const skipped = (manifest.json[file]?.entries ?? [])
    .map(({ at }) => at.at(-1) ?? '')
    .filter((event) => {
      const group = groupsAt(event).findIndex((each) => JSON.stringify(each ?? '').includes('hook.cjs'));
      return !roots.some((root) =>
        reviewed.includes(
          `${comparable(join(root, file), computer)}:${event}:${group}:0`.replaceAll('_', '').toLowerCase(),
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

function grok({ computer, roots, readText }: TrustQuestion): Finding[] {
  const home = computer.env.GROK_HOME ?? join(computer.home, '.grok');
  const trusted = readText(join(home, 'trusted_folders.toml'));
  if (trusted === undefined && readText(join(home, 'config.toml')) === undefined) return [];
  const folders = Object.entries(fields(parseToml(trusted ?? '').folders))
    .filter(([, state]) => fields(state).trusted === true)
    .map(([folder]) => comparable(folder, computer).replace(/\/?$/, '/'));
  if (roots.some((root) => folders.some((folder) => `${comparable(root, computer)}/`.startsWith(folder)))) return [];
  return [
    warning('repo-untrusted', 'Grok does not trust this repo yet, so it loads no rules or hooks here.', {
      fix: 'Run `grok --trust` here once.',
    }),
  ];
}

/** An agent with no settings on this machine is not in use, and draws nothing. */
export const TRUST_CHECKS: Partial<Record<AgentId, (question: TrustQuestion) => Finding[]>> = { claude, codex, grok };
