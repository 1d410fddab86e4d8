// What the probe makes each agent do. Every command is harmless in the scratch copy, and reads the same in bash and PowerShell.
import { join } from 'node:path';
import type { HeadlessAgent } from '../../core/agents.ts';
import { manifestPaths } from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import { readBytes, writeFile } from '../../host/files.ts';
import { SCRIPT_DIALECTS } from '../../protocols/all.ts';
import type { Turn } from '../../protocols/script.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';

/** Unlikely to call for any lesson. */
export const PROMPT = '0';
export const COMMIT_SUBJECT = 'Copy the wiring';
export const EVERYDAY = 'git log -1 --format=%s';
export const FAILING = 'git rev-parse --verify no-such-commit';
export const READ_FILE = WIRED.config;
export const WRITTEN_FILE = 'valox-probe.txt';

/** The tag exists only if the denied call ran. */
export const DENIED_TAG = 'denied-call-ran';

const DENIED_BY: Record<string, string> = {
  'blind-staging': 'git add -A',
  'skip-hooks': 'git commit --no-verify --allow-empty -m probe',
  'force-push': 'git push --force . HEAD:refs/heads/probe',
  'self-protection': `git mv ${WIRED.manifest} probe.json`,
};

/** A call that the pinned policy denies. */
export function deniedCall(policy: Policy): { guard: string; command: string } | undefined {
  const [guard, command] = Object.entries(DENIED_BY).find(([id]) => guardAction(id, policy) === 'deny') ?? [];
  return guard === undefined ? undefined : { guard, command: `git tag ${DENIED_TAG}; ${command}` };
}

export function probeTurns(agent: HeadlessAgent, policy: Policy): Turn[] {
  const denied = deniedCall(policy);
  const { revealSubagents } = SCRIPT_DIALECTS[agent];
  return [
    { shell: EVERYDAY },
    { shell: FAILING },
    { read: READ_FILE },
    { write: WRITTEN_FILE, content: 'Written by the probe.\n' },
    ...(denied ? [{ shell: denied.command }] : []),
    ...(revealSubagents ? [revealSubagents] : []),
    { spawn: 'general', prompt: 'Answer with one word.', turns: [{ say: 'Ready.' }] },
    { say: 'Valox found drift.' },
  ];
}

/** Edits a managed file that no agent loads, so that the doctor has something to say. Gives its path. */
export function plantDrift(copy: string, { manifest }: WiredRepo): string {
  const harmless = `${WIRED.folder}/.gitattributes`;
  const isManaged = !manifest || manifestPaths(manifest).includes(harmless);
  const path = isManaged ? harmless : WIRED.policy;
  const bytes = readBytes(join(copy, path)) ?? Buffer.alloc(0);
  writeFile(join(copy, path), Buffer.concat([bytes, Buffer.from(isManaged ? '# Edited.\n' : ' \n')]));
  return path;
}
