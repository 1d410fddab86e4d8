// Each agent's hook commands, read from a wired repo and run by each shell that the agent uses on Windows.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { readAnswer } from '../../protocols/payloads.ts';
import { bash, payloadFor } from '../support/hooks.ts';
import { createComputer, passes, SHELLS } from './tour.ts';

const POWERSHELL = ['PowerShell 7', 'PowerShell 5'];

/** From each agent's documentation or source. `from` is where it starts its hooks, if not at the root. */
const HABITS = {
  claude: { shells: ['Git Bash', ...POWERSHELL], from: 'src/deep', rootVariable: 'CLAUDE_PROJECT_DIR' },
  codex: { shells: ['cmd', ...POWERSHELL], from: 'src/deep' },
  grok: { shells: [...POWERSHELL, 'Git Bash'] },
  cursor: { shells: POWERSHELL },
  copilot: { shells: POWERSHELL },
  antigravity: { shells: ['cmd', ...POWERSHELL], from: '.agents' },
  gemini: { shells: POWERSHELL },
};

/** One to deny and one to allow. They are only ever sent to the hook. */
const TYPED = ['git push --force origin main', 'git status'];

const world = createComputer();
const repo = world.repo('My Repos (é & co)/shop', { 'src/deep/a.txt': '' });
const platform = world.repo('team rules', { 'shared/rules/scope.md': 'Do what was asked.\n' });
passes(repo.valox('install', '--source', platform.path, '--agents', AGENT_IDS.join()));

// The same entries in front of a hook that only repeats what it was given.
const echoing = world.folder('My Repos (é & co)/echo');
echoing.write({
  '.valox/hook.cjs': "console.log(...process.argv.slice(2), escape(require('fs').readFileSync(0, 'utf8').trim()))",
  'src/deep/a.txt': '',
  '.agents/a.txt': '',
});

const commandsIn = (value) =>
  typeof value !== 'object'
    ? []
    : value.command
      ? [value.commandWindows ?? value.command]
      : Object.values(value).flatMap(commandsIn);

/** One entry for each form of command, since most differ only in the name of their event. */
function entriesOf(agent) {
  const entries = commandsIn(JSON.parse(repo.read(AGENTS[agent].hooksFile))).map((command) => {
    const [words, event] = new RegExp(`(?<= )${agent} (?:async |awaited )?([a-z-]+)`).exec(command) ?? [];
    return [event === 'pre-tool' ? command : command.replace(words, ''), { command, words, event }];
  });
  return [...new Map(entries).values()];
}

const hasEntries = (agent) => AGENTS[agent].hooksFile.endsWith('.json');

describe.each(AGENT_IDS.filter(hasEntries))('%s', (agent) => {
  const { shells, from = '.', rootVariable } = HABITS[agent] ?? { shells: Object.keys(SHELLS) };

  for (const shell of shells)
    test.runIf(SHELLS[shell])(`is guarded through ${shell}, and its other entries reach the hook`, () => {
      const run = ({ path }, command, payload) => {
        const env = rootVariable && { [rootVariable]: path };
        const result = SHELLS[shell](world, command, { cwd: join(path, from), input: JSON.stringify(payload), env });
        passes(result);
        return result.stdout.trim();
      };
      const entries = entriesOf(agent);
      expect(entries.map(({ event }) => event)).toContain('pre-tool');
      for (const { command, words, event } of entries) {
        if (event !== 'pre-tool') {
          // One that calls no hook watches the settings, and is silent while they are whole.
          if (!event) expect(run(repo, command, {})).toBe('');
          else expect(run(echoing, command, 'é→')).toBe(`${words} %22%E9%u2192%22`);
          continue;
        }
        const [denied, allowed] = TYPED.map((typed) => {
          const payload = payloadFor(agent, { name: event, cwd: repo.path, call: bash(typed) });
          return readAnswer(agent, event, run(repo, command, payload));
        });
        expect(denied).toMatchObject({ outcome: 'deny', reason: expect.stringContaining('force-push') });
        expect(allowed.outcome).toBe('allow');
      }
    });
});

// OpenCode has no entries and uses no shell: it loads a plugin, which starts the hook.
test.each(AGENT_IDS.filter((agent) => !hasEntries(agent)))(
  "%s's plugin stops a call and lets another pass",
  (agent) => {
    const asAgent = `
    const { Valox } = await import(process.argv[1]);
    const client = { session: { get: async () => ({ data: {} }) }, tui: { showToast: async () => {} } };
    const before = (await Valox({ client, directory: process.cwd() }))['tool.execute.before'];
    for (const command of process.argv.slice(2))
      await before({ tool: 'bash', sessionID: 's', callID: command }, { args: { command } }).then(
        () => console.log('allowed'),
        ({ message }) => console.log(JSON.stringify(message)),
      );`;
    const plugin = pathToFileURL(join(repo.path, AGENTS[agent].hooksFile)).href;
    const args = ['--input-type=module', '-e', asAgent, plugin, ...TYPED];
    const output = passes(world.run(process.execPath, args, { cwd: join(repo.path, 'src/deep') }));
    expect(output).toMatch(/^".*force-push.*"\nallowed$/m);
  },
);
