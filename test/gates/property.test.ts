// Random sessions on a real repo, against a model that knows only what the files hold.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { afterCall, beforeCall } from '../../evidence/gates/around-call.ts';
import { atStop } from '../../evidence/gates/at-stop.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { createWorld } from '../support/world.ts';
import { shellCall } from './session.ts';

const FILES = ['a.js', 'web/b.js'];
const PACKAGE = '{ "scripts": { "test": "pytest" } }';
const world = createWorld();
const repo = world.repo('shop', {
  'package.json': PACKAGE,
  'web/package.json': PACKAGE,
  'a.js': 'one',
  'web/b.js': 'one',
});
const first = repo.git('rev-parse', 'HEAD');
const stateFolder = join(world.valoxHome, 'sessions/s');
const place = {
  os: process.platform === 'win32' ? 'windows' : 'posix',
  cwd: repo.path,
  home: world.home,
  project: repo.path,
};
const gates = { 'tests-before-stop': true, 'tests-before-commit': true, 'max-reminders': Infinity };

function hookCall(call, result) {
  const computer = { env: {}, valoxHome: world.valoxHome };
  const context = {
    computer,
    root: repo.path,
    policy: { gates },
    stateFolder,
    place,
    effects: () => deriveEffects(call, place),
  };
  return [{ agent: 'claude', sessionId: 's', cwd: repo.path, call, callId: 'c', result }, context];
}

/** Tells whether the call was let through. */
function play(call, act, result = { output: '', exitCode: 0 }) {
  const [event, context] = hookCall(call, result);
  const { answer, begin } = beforeCall(event, call, context);
  if (answer.decision) return false;
  begin();
  act();
  afterCall(event, call, context, true);
  return true;
}

const change = { file: fc.constantFrom(...FILES), text: fc.constantFrom('one', 'two', 'two', 'bad') };
const action = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ does: fc.constant('edit'), by: fc.constantFrom('tool', 'sed', 'script'), ...change }),
  },
  {
    weight: 4,
    arbitrary: fc.record({
      does: fc.constant('test'),
      folder: fc.constantFrom('', '', 'web'),
      shown: fc.constantFrom('status', 'status', 'summary', 'nothing', 'zero'),
    }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constant('stop'), byHand: fc.option(fc.record(change), { freq: 2 }) }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant('document'), text: change.text }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constant('commit') }) },
);

function edit({ by, file, text }) {
  const tool = { tool: 'Write', kind: 'edit', changes: [{ path: join(repo.path, file), action: 'write' }] };
  play({ tool, sed: shellCall(`sed -i s/a/b/ ${file}`), script: shellCall('node rework.js') }[by], () =>
    repo.write({ [file]: text }),
  );
}

function runTests({ folder, shown }, passes) {
  const output = { summary: passes ? '2 passed in 1s' : '1 failed in 1s', zero: 'no tests ran in 1s' }[shown] ?? '';
  const command = `cd ./${folder} && npm test${shown === 'status' ? '' : ' | tail'}`;
  play(shellCall(command), () => repo.write({ 'report.xml': String(Math.random()) }), {
    output,
    exitCode: shown === 'status' && !passes ? 1 : 0,
  });
}

it('a gate is silent exactly when the present code has passed', () => {
  const seen = new Set();
  const check = (actions) => {
    repo.git('reset', '-q', '--hard', first);
    repo.git('clean', '-qfd');
    rmSync(stateFolder, { recursive: true, force: true });
    let code = { 'a.js': 'one', 'web/b.js': 'one' };
    let [committed, beforeTurn, vouchedFor] = [code, code, undefined];
    const runs = [];
    const isPresent = (other) => FILES.every((file) => other[file] === code[file]);
    const changedFrom = (other) => FILES.filter((file) => other[file] !== code[file]);
    const havePassed = (files) => {
      const present = runs.filter((run) => isPresent(run.code));
      return (
        present.every(({ passes }) => passes) &&
        files.every((file) => present.some(({ folder }) => file.startsWith(folder)))
      );
    };
    const expectSilent = (gate, isSilent, files) => {
      expect(isSilent, gate).toBe(files.length === 0 || havePassed(files));
      seen.add(`${gate} ${files.length === 0 ? 'idle' : isSilent}`);
    };

    for (const each of [...actions, { does: 'stop' }]) {
      if (each.does === 'edit') {
        edit(each);
        code = { ...code, [each.file]: each.text };
      } else if (each.does === 'document') edit({ by: 'script', file: 'README.md', text: each.text });
      else if (each.does === 'test') {
        const passes = FILES.every((file) => !file.startsWith(each.folder) || code[file] !== 'bad');
        runTests(each, passes);
        if (each.shown === 'status' || each.shown === 'summary') runs.push({ code, folder: each.folder, passes });
      } else if (each.does === 'commit') {
        const landed = play(shellCall('git commit -am x'), () => repo.git('commit', '-qam', 'x', '--allow-empty'));
        expectSilent('commit', landed, changedFrom(committed));
        if (landed) committed = code;
      } else {
        const changed = changedFrom(beforeTurn);
        // Code that was let through earlier is still the agent's to answer for, should a test of it fail.
        const files = changed.length === 0 && vouchedFor && isPresent(vouchedFor.code) ? vouchedFor.files : changed;
        const isSilent = atStop(...hookCall()).sendBack === undefined;
        expectSilent('stop', isSilent, files);
        if (!isSilent) continue;
        if (changed.length > 0) vouchedFor = { code, files };
        if (each.byHand) {
          repo.write({ [each.byHand.file]: each.byHand.text });
          code = { ...code, [each.byHand.file]: each.byHand.text };
        }
        beforeTurn = code;
      }
    }
  };
  fc.assert(fc.property(fc.array(action, { minLength: 8, maxLength: 14 }), check), {
    seed: 15,
    numRuns: 25,
    endOnFailure: true,
  });
  expect([...seen].sort()).toEqual(
    ['commit', 'stop'].flatMap((gate) => ['false', 'idle', 'true'].map((way) => `${gate} ${way}`)),
  );
});
