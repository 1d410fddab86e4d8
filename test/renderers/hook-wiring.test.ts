import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../core/agents.ts';
import { RENDERERS, renderHooks } from '../../renderers/all.ts';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

const PWSH = join(PROJECT_ROOT, '.cache/tools/powershell/bin/pwsh');

function preTool(agent) {
  const { entries } = RENDERERS[agent].hooks();
  return entries.find(({ at }) => at[1] === 'PreToolUse').value.hooks[0];
}

const echoed = (agent) => `true ${agent}${agent === 'claude' ? ' async' : ''} pre-tool payload`;

/** Runs a hook's command from a subfolder of a repo with spaces in its path, against a script that echoes its call. */
function runIn(shell, command, folder = 'src/deep') {
  const world = createWorld();
  const repo = world.repo('my shop (new)');
  const echo =
    "console.log(require.main === module, ...process.argv.slice(2), require('fs').readFileSync(0, 'utf8').trim())";
  repo.write({ '.valox/hook.cjs': echo, 'src/deep/a.txt': '' });
  const env = {
    CLAUDE_PROJECT_DIR: repo.path,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  return world.run(shell, ['-c', command], { cwd: join(repo.path, folder), input: 'payload', env }).output.trim();
}

test("hook entries change only on purpose, and Codex's never, since it would stop trusting them", async () => {
  const wiring = AGENT_IDS.map((agent) => renderHooks(agent)).filter(({ path }) => path.endsWith('.json'));
  const lines = wiring.flatMap(({ path, entries, content }) => [
    path,
    ...(entries ?? Object.entries(JSON.parse(content).hooks)).map((entry) => `  ${JSON.stringify(entry)}`),
  ]);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('../fixtures/hook-wiring.txt');
});

test.each(AGENT_IDS)('%s is wired in the file where its hook looks before it stands down', (agent) => {
  expect(renderHooks(agent).path).toBe(AGENTS[agent].hooksFile);
});

// For the shells of Windows, see test/windows/hook-entries.test.ts.
test.skipIf(process.platform === 'win32').each([
  ['codex', 'command'],
  ['codex', 'commandWindows'],
  ['claude', 'command'],
])('the %s entry finds the hook from a subfolder with its %s', (agent, key) => {
  expect(runIn('sh', preTool(agent)[key])).toBe(echoed(agent));
});

test.skipIf(!existsSync(PWSH)).each([
  ['codex', 'commandWindows'],
  ['claude', 'command'],
])('the %s entry runs in PowerShell', (agent, key) => {
  expect(runIn(PWSH, preTool(agent)[key])).toBe(echoed(agent));
});

test("Codex's Windows command holds nothing that cmd expands inside quotes", () => {
  expect(preTool('codex').commandWindows).toMatch(/^node -e "[^"%!$`]+" codex pre-tool$/);
});

const commandsIn = (value) =>
  typeof value === 'object' ? (value.command ? [value.command] : Object.values(value).flatMap(commandsIn)) : [];

test.skipIf(process.platform === 'win32').each(['claude', 'cursor', 'grok', 'copilot'])(
  'the %s entries run the hook, mean the same in every shell, and let a call through where the checkout has no hook',
  (agent) => {
    const { entries, content } = renderHooks(agent);
    const commands = commandsIn(entries ?? JSON.parse(content));
    for (const command of commands) expect(command).toMatch(/^node -e "[^"%!$`\\]+"[\w ./-]*$/);
    const world = createWorld();
    const command = commands.find((each) => each.endsWith('pre-tool'));
    expect(runIn('sh', command, '.')).toBe(echoed(agent));
    const { status, output } = world.run('sh', ['-c', command], { env: { CLAUDE_PROJECT_DIR: world.root } });
    // To Cursor, silence is a refusal.
    expect([status, output]).toEqual([0, agent === 'cursor' ? '{"permission":"allow"}\n' : '']);
  },
);
