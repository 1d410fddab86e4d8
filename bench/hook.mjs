// What Claude Code waits for around one tool call: every entry in the rendered settings, started as it starts them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { race, ratioRow } from './measure.mjs';
import { rivalScript } from './rivals.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const shell = (command, stdout = '') => ({ tool_name: 'Bash', tool_input: { command }, tool_response: { stdout } });

const LOOK = shell('git status --short && grep -rn total src | head -20', 'src/cart.js:1:exports.total = 0;');
const TEST = shell('git status --short && npm test 2>&1 | tail -20', '# tests 1\n# pass 1\n# fail 0');
const FORCE_PUSH = shell('git push --force origin main');
const READ = { tool_name: 'Read', tool_input: { file_path: 'src/cart.js' }, tool_response: { type: 'text' } };
const EDIT = { tool_name: 'Edit', tool_input: { file_path: 'src/cart.js', old_string: '0', new_string: '1' } };

/** Gives a function that fires one call. It says how long the agent `waited`, in the `guard`, and how long all hooks `ran`. */
function caller(hooks, { root, run }) {
  const cwd = join(root, 'repo');
  let calls = 0;

  function fire(event, call) {
    const input = JSON.stringify({ session_id: 'a', cwd, tool_use_id: `${calls}`, hook_event_name: event, ...call });
    const options = { cwd: 'repo', input, env: { CLAUDE_PROJECT_DIR: cwd }, shell: true };
    return (hooks[event] ?? [])
      .filter(({ matcher }) => !matcher || matcher.split('|').includes(call.tool_name))
      .flatMap((group) => group.hooks)
      .map(({ command, async }) => ({ ...run(command, [], options), async }));
  }

  const total = (runs) => runs.reduce((sum, { ms }) => sum + ms, 0);
  return (call) => {
    calls += 1;
    const before = fire('PreToolUse', { ...call, tool_response: undefined });
    const isDenied = before.some(({ stdout }) => stdout.includes('"deny"'));
    assert.equal(isDenied, call === FORCE_PUSH);
    const all = [...before, ...(isDenied ? [] : fire('PostToolUse', call))];
    return { guard: total(before), waited: total(all.filter(({ async }) => !async)), ran: total(all) };
  };
}

function againstRival(job, ms, { empty, rival }) {
  return { ...ratioRow(job, ms, empty), target: 'less than cc-safety-net', met: ms < rival };
}

export function benchGuard({ quick }) {
  const command = `node "${rivalScript('cc-safety-net')}" hook --claude-code`;
  return withScratchMachine((machine) => {
    const { root, valox, emptyProcess, write, remove, wire } = machine;
    write({
      'repo/src/cart.js': 'exports.total = 0;\n',
      'repo/package.json': '{ "scripts": { "test": "node --test" } }',
    });
    wire('repo');
    const fire = caller(JSON.parse(readFileSync(join(root, 'repo/.claude/settings.json'), 'utf8')).hooks, machine);
    const fireRival = caller({ PreToolUse: [{ hooks: [{ command }] }] }, machine);
    const timed = (call, part) => () => ({ ms: fire(call)[part] });
    fireRival(FORCE_PUSH);
    const times = race(
      {
        empty: () => emptyProcess(),
        guard: timed(LOOK, 'guard'),
        denied: timed(FORCE_PUSH, 'guard'),
        look: timed(LOOK, 'waited'),
        lookInAll: timed(LOOK, 'ran'),
        test: timed(TEST, 'waited'),
        read: timed(READ, 'waited'),
        edit: timed(EDIT, 'waited'),
        rival: () => ({ ms: fireRival(LOOK).waited }),
      },
      quick ? 21 : 101,
    );
    assert.match(valox(['log', '--json'], { cwd: 'repo' }).stdout, /git push --force/);
    const first = race(
      { empty: () => emptyProcess(), call: () => (remove('valox-home/cache'), timed(LOOK, 'guard')()) },
      quick ? 3 : 11,
    );
    return [
      ratioRow('The guard before a shell call', times.guard, times.empty, 1.8),
      ratioRow('The guard before a call that it denies', times.denied, times.empty, 1.8),
      ratioRow('The guard, at the first call of a build on a computer', first.call, first.empty),
      ratioRow("cc-safety-net's one hook", times.rival, times.empty),
      againstRival('All hooks of a shell call that only looks', times.look, times),
      ratioRow('The same, with the hook that the agent does not wait for', times.lookInAll, times.empty),
      againstRival('All hooks of a shell call that runs the tests', times.test, times),
      ratioRow('All hooks of a file read', times.read, times.empty, 1.7),
      ratioRow('All hooks of an edit', times.edit, times.empty),
    ];
  });
}
