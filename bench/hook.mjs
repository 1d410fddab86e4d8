// What an agent waits for: a guard call, and the doctor at session start. Both on the starter content.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, ratioRow } from './measure.mjs';
import { rivalScript } from './rivals.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const HOOK = ['.valox/hook.cjs', 'claude'];
const ALLOWED = 'git status --short && npm test 2>&1 | tail -20';
const DENIED = 'git push --force origin main';

export function benchGuard({ quick }) {
  const safetyNet = [rivalScript('cc-safety-net'), 'hook', '--claude-code'];
  return withScratchMachine(({ root, node, valox, emptyProcess, remove, wire }) => {
    wire('repo');
    let calls = 0;
    const judge = (args, command) => {
      const fields = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
      const input = JSON.stringify({ session_id: 'a', cwd: join(root, 'repo'), tool_use_id: `${++calls}`, ...fields });
      const result = node(args, { cwd: 'repo', input });
      const decision = result.stdout && JSON.parse(result.stdout).hookSpecificOutput?.permissionDecision;
      assert.equal(decision || undefined, command === DENIED ? 'deny' : undefined);
      return result;
    };
    const guard = (command) => judge([...HOOK, 'pre-tool'], command);
    const times = race(
      {
        empty: () => emptyProcess(),
        allowed: () => guard(ALLOWED),
        denied: () => guard(DENIED),
        rival: () => judge(safetyNet, ALLOWED),
        rivalDenied: () => judge(safetyNet, DENIED),
      },
      quick ? 21 : 101,
    );
    assert.match(valox(['log', '--json'], { cwd: 'repo' }).stdout, /git push --force/);
    const first = race(
      { empty: () => emptyProcess(), call: () => (remove('valox-home/cache'), guard(ALLOWED)) },
      quick ? 3 : 11,
    );
    return [
      ratioRow('Guard call, allowed', times.allowed, times.empty),
      ratioRow('Guard call, denied', times.denied, times.empty),
      ratioRow('Guard call, the first of a build on a machine', first.call, first.empty),
      ratioRow('cc-safety-net, allowed', times.rival, times.empty),
      ratioRow('cc-safety-net, denied', times.rivalDenied, times.empty),
    ];
  });
}

export function benchDoctor({ quick }) {
  return withScratchMachine(({ root, node, emptyProcess, write, remove, wire }) => {
    for (const repo of ['clean', 'drifted']) wire(repo);
    write({ 'drifted/.valox/policy.json': '{"version":1}' });
    let sessions = 0;
    const start = (repo) => {
      const fields = { hook_event_name: 'SessionStart', source: 'startup' };
      const input = JSON.stringify({ session_id: `${++sessions}`, cwd: join(root, repo), ...fields });
      const result = node([...HOOK, 'session-start'], { cwd: repo, input });
      assert.equal(result.stdout.includes('has drifted'), repo === 'drifted', result.stdout);
      return result;
    };
    start('drifted');
    const times = race(
      {
        empty: () => emptyProcess(),
        remembered: () => start('clean'),
        afresh: () => (remove('valox-home/cache/doctor'), start('clean')),
      },
      quick ? 11 : 51,
    );
    return [
      ratioRow('Session-start doctor, remembered', times.remembered, times.empty),
      ratioRow('Session-start doctor, first time or after a change', times.afresh, times.empty),
    ];
  });
}
