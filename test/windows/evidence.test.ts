// Undo and the gates, around commands that really run in the shells of Windows.
import { describe, expect, test } from 'vitest';
import { send } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createComputer, passes, SHELLS } from './tour.ts';

const world = createComputer();
const repo = world.repo('My Repos/shop', SHOP_FILES);
passes(repo.valox('install', '--source', world.repo('team rules', shopSources()).path));
repo.commit();
repo.git('switch', '-qc', 'work');

const powershell = SHELLS['PowerShell 7'] ?? SHELLS['PowerShell 5'];

/** An agent's session. Its commands run only if the hook allows them. */
function session(sessionId) {
  const emit = (event) => send(repo, 'claude', { sessionId, ...event });
  let calls = 0;
  function run(command, shell = 'powershell') {
    const event = { call: { tool: 'shell', kind: 'shell', shell, command }, callId: `call-${++calls}` };
    const answer = emit({ name: 'pre-tool', ...event });
    if (answer.outcome !== 'allow') return answer;
    const { status, output } = (shell === 'cmd' ? SHELLS.cmd : powershell)(world, command, { cwd: repo.path });
    emit({ name: 'post-tool', ...event, result: { output, exitCode: status, failed: status !== 0 } });
    return { status, output };
  }
  return { run, stop: () => emit({ name: 'stop', reply: 'Done.' }).sendBack };
}

describe.runIf(powershell && SHELLS.cmd)('an agent on Windows', () => {
  test.each([
    ['powershell', String.raw`Remove-Item -Recurse 'my notes'; Set-Content .\README.md gone`],
    ['cmd', String.raw`del /q "my notes\plan.md" README.md`],
  ])('has what it destroyed in %s undone, byte for byte', (shell, command) => {
    repo.write({ 'my notes/plan.md': 'Never committed.\r\nMixed.\n', 'README.md': 'Half written.\r\n' });
    const before = repo.tree();
    passes(session(shell).run(command, shell));
    expect(repo.has('my notes/plan.md')).toBe(false);
    expect(passes(repo.vendored('undo'))).toContain('restored my notes/plan.md');
    expect(repo.tree()).toEqual(before);
  });

  test('may stop and commit only once the code as it stands has passed', () => {
    const { run, stop } = session('gates');
    passes(run(String.raw`Set-Content src\cart.js 'exports.total = 0;'`));
    expect(run('node check.js').status).toBe(1);
    expect(stop()).toMatch(/\[test-gate\].*src\/cart\.js.*`node check\.js` failed/);
    passes(run(String.raw`Set-Content src\cart.js 'exports.total = 2;'`));
    expect(run('git commit -am Total')).toMatchObject({
      outcome: 'deny',
      reason: expect.stringContaining('commit-gate'),
    });
    passes(run('node check.js'));
    passes(run('git commit -am Total'));
    expect([stop(), repo.git('log', '-1', '--format=%s')]).toEqual([undefined, 'Total']);
  });
});
