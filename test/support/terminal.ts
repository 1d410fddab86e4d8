// A pinned real agent in its interactive form, inside a private tmux server, against the scripted model.
import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { pointAtModel } from '../../evals/harness/agents/scripted-run.ts';
import { startScriptedModel } from '../../evals/harness/model/server.ts';
import { SCRIPT_DIALECTS } from '../../protocols/all.ts';
import { DUMMY_KEY } from '../../protocols/script.ts';
import { pinnedAgent, scratchOf } from './agents.ts';

export const HAS_TMUX = spawnSync('tmux', ['-V']).status === 0;

/** What gets each agent past its first-run dialogs in `folders`, and the text that shows it ready for a prompt. */
const STARTS = {
  claude: (folders) => ({
    args: ['--permission-mode', 'default', '--allowedTools', 'Bash'],
    files: {
      '.claude/.claude.json': JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [DUMMY_KEY] },
        projects: Object.fromEntries(folders.map((path) => [path, { hasTrustDialogAccepted: true }])),
      }),
    },
    ready: /❯/,
  }),
  codex: ([path]) => ({
    args: [
      '--config',
      `projects={${JSON.stringify(path)}={trust_level="trusted"}}`,
      '--config',
      'notice.model_migrations={"gpt-5.5"="gpt-6-sol"}',
      '--dangerously-bypass-hook-trust',
      '--sandbox=danger-full-access',
      '--no-daemon',
    ],
    ready: /for shortcuts/,
  }),
  grok: () => ({ args: ['--trust', '--always-approve'], ready: /❯/ }),
  copilot: (folders) => ({
    args: ['--allow-all-tools', '--allow-all-paths'],
    files: { '.copilot/config.json': JSON.stringify({ trustedFolders: folders }) },
    ready: /❯/,
  }),
};

/** Starts `agent` in the first of `folders`, all of which it trusts. It is closed when the test ends. */
export async function openTerminal(world, agent, folders, turns) {
  const paths = [folders].flat().map((folder) => folder.path ?? folder);
  const model = await startScriptedModel(SCRIPT_DIALECTS[agent], turns, paths[0]);
  const env = { ...pointAtModel(agent, model.url, scratchOf(world)), LANG: 'C.UTF-8' };
  const { args, files = {}, ready } = STARTS[agent](paths);
  world.folder('home').write(files);

  const socket = join(mkdtempSync(join(world.root, 't')), 's');
  const tmux = (...words) => spawnSync('tmux', ['-S', socket, ...words], { env, encoding: 'utf8' }).stdout;
  const { command, args: before } = pinnedAgent(agent).program;
  tmux('new-session', '-d', '-x', '200', '-y', '150', '-c', paths[0], command, ...before, ...args);
  onTestFinished(async () => {
    tmux('kill-server');
    await model.close();
    // The agent still writes to its home as it exits.
    await sleep(1000);
  });

  const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-').replace(/[\s█]+\n/g, '\n');
  async function waitFor(pattern) {
    for (let waited = 0; !pattern.test(screen()); waited += 250) {
      if (waited > 45_000) throw new Error(`${agent} never showed ${pattern}:\n${screen()}`);
      await sleep(250);
    }
  }
  /** Types a line, and waits for `answer` to show. */
  async function type(line, answer) {
    tmux('send-keys', '-l', line);
    // An Enter that comes with the text is taken as part of a paste.
    await sleep(1000);
    tmux('send-keys', 'Enter');
    await waitFor(answer);
  }
  /** Gives hooks that run after the last text time to show themselves. */
  const settle = () => sleep(2500);
  await waitFor(ready);
  await settle();
  return { screen, type, settle };
}
