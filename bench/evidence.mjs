// What the gates cost: a state of the work tree, a call that only reads, and the stop of a long session.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { race, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const thousands = (number) => number.toLocaleString('en');

/** A wired repo with a test script, and a stand-in for Claude Code at work in it. */
function project({ root, node, write, wire, run }, name, size) {
  const files = Array.from({ length: size }, (_, n) => [
    `${name}/src/${n % 40}/${Math.floor(n / 1000)}/${n}.js`,
    `// ${n % 1000}\n`,
  ]);
  write({ ...Object.fromEntries(files), [`${name}/package.json`]: '{ "scripts": { "test": "node --test" } }' });
  wire(name);
  // Git reads again every file that is as new as the index, until a later status has saved it.
  node(['-e', 'setTimeout(() => {}, 1100)']);
  run('git', ['status'], { cwd: name });
  const cwd = join(root, name);
  const hook = (event, session_id, fields) =>
    node(['.valox/hook.cjs', 'claude', event], { cwd: name, input: JSON.stringify({ session_id, cwd, ...fields }) });
  const tool = (command) => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id: 'c' });
  return {
    cwd,
    before: (session, command) => hook('pre-tool', session, { hook_event_name: 'PreToolUse', ...tool(command) }),
    after: (session, command) =>
      hook('post-tool', session, { hook_event_name: 'PostToolUse', ...tool(command), tool_response: { stdout: '' } }),
    stop: (session) => hook('stop', session, { hook_event_name: 'Stop' }),
    change: (text) => write({ [`${name}/src/0/0/0.js`]: `// ${text}\n`, [`${name}/src/new.js`]: `// ${text}\n` }),
    folder: (session) => join(root, 'valox-home/sessions', `claude-${session}`),
  };
}

function stateTimes(machine, size, rounds) {
  const repo = project(machine, `files-${size}`, size);
  const outfile = join(machine.root, 'take.cjs');
  buildSync({
    entryPoints: [join(import.meta.dirname, '../evidence/state/take.ts')],
    bundle: true,
    platform: 'node',
    outfile,
  });
  const { takeState } = createRequire(import.meta.url)(outfile);
  const gitFolder = { workTree: repo.cwd, own: join(repo.cwd, '.git'), common: join(repo.cwd, '.git') };
  const trees = new Set();
  const times = race(
    {
      status: () => machine.run('git', ['status'], { cwd: `files-${size}` }),
      state(round) {
        repo.change(round);
        const started = performance.now();
        trees.add(takeState(gitFolder, join(machine.root, `store-${size}`)).tree);
        return { ms: performance.now() - started };
      },
      reads: () => repo.before('reads', 'git diff | head'),
      acts: () => repo.before('acts', 'node build.js'),
    },
    rounds,
  );
  assert.equal(trees.size, rounds + 1);
  const tookStates = ['reads', 'acts'].map((session) => existsSync(join(repo.folder(session), 'objects')));
  return { ...times, tookStates };
}

/** Twenty-five rounds of a change and its tests are played, and their lines repeated up to `calls`. */
function longSession(repo, session, calls) {
  for (let round = 0; round < 25; round++)
    for (const command of ['node rework.js', 'npm test']) {
      repo.before(session, command);
      if (command !== 'npm test') repo.change(`${session} ${round}`);
      repo.after(session, command);
    }
  const journal = join(repo.folder(session), 'journal.jsonl');
  appendFileSync(journal, readFileSync(journal, 'utf8').repeat(calls / 50 - 1));
}

export function benchEvidence({ quick }) {
  return withScratchMachine((machine) => {
    const [small, large] = quick ? [2000, 20_000] : [20_000, 200_000];
    const [few, many] = [small, large].map((size) => stateTimes(machine, size, quick ? 5 : 15));
    const repo = project(machine, 'session', 1000);
    const stopAfter = (calls) => {
      longSession(repo, `${calls}`, calls);
      return () => {
        const journal = join(repo.folder(`${calls}`), 'journal.jsonl');
        const lines = readFileSync(journal);
        const result = repo.stop(`${calls}`);
        assert.match(result.stdout, /test-gate/);
        machine.write({ [journal.slice(machine.root.length)]: lines });
        machine.remove(`valox-home/sessions/claude-${calls}/sent-back`);
        return result;
      };
    };
    const contenders = { short: stopAfter(50), long: stopAfter(5000) };
    repo.change('untested');
    const stops = race(contenders, quick ? 7 : 21);
    const growth = (name) => many[name] / few[name];
    const isFree = few.tookStates.join() === 'false,true';
    return [
      {
        job: 'States taken by a call that only reads',
        measured: isFree ? 'none' : 'some',
        target: 'none',
        met: isFree,
      },
      ratioRow(`A state against \`git status\`, ${thousands(small)} files`, few.state, few.status, 2),
      ratioRow('All that a state adds to a hook call, against the same', few.acts - few.reads, few.status),
      {
        job: `A state's growth from ${thousands(small)} to ${thousands(large)} files`,
        measured: `${growth('state').toFixed(1)}x, and \`git status\` ${growth('status').toFixed(1)}x`,
        target: 'no faster',
        met: growth('state') <= growth('status'),
      },
      ratioRow('A stop after 5,000 calls, against one after 50', stops.long, stops.short, 2),
    ];
  });
}
