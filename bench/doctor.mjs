// What an agent waits for at the start of a session, on the starter content.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const HOOK = ['.valox/hook.cjs', 'claude'];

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
