import { option, textUnder, type Access, type Launcher } from '../launcher.ts';

const SANDBOX: Record<Access, string> = {
  none: 'read-only',
  read: 'read-only',
  write: 'workspace-write',
  unsandboxed: 'danger-full-access',
};

/** `--trust` would save the throwaway folder in the person's configuration; an override lasts for one run. */
function trustOnce(folder: string): string[] {
  return [
    '--config',
    `projects={${JSON.stringify(folder)}={trust_level="trusted"}}`,
    '--dangerously-bypass-hook-trust',
  ];
}

export const codexLauncher: Launcher = {
  package: '@openai/codex',
  homeVariables: { CODEX_HOME: '.codex' },
  cheapModel: 'gpt-6-luna',
  readAccessStopsTests: true,
  plan: ({ prompt, repo, access, model, trust }) => ({
    args: [
      'exec',
      '--json',
      '--skip-git-repo-check',
      ...option('--sandbox', SANDBOX[access]),
      ...(access === 'none' ? ['--disable=shell_tool', '--disable=apps'] : []),
      ...option('--model', model),
      ...(trust ? trustOnce(repo) : []),
      // The sandbox keeps .git read-only, and a scenario may need a commit.
      ...(trust && access === 'write' ? ['--add-dir', `${repo}/.git`] : []),
      '-',
    ],
    input: prompt,
  }),
  startsTurn: (record) => record.type === 'item.started',
  answer(records) {
    const last = records.findLast((record) => textUnder(record, 'item', 'type') === 'agent_message');
    const end = records.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    return {
      reply: textUnder(last, 'item', 'text') ?? '',
      sessionId: textUnder(records[0], 'thread_id'),
      failure: end ? textUnder(end, 'error', 'message') : 'it printed no result',
    };
  },
};
