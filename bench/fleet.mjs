// `fleet update` after a shared rule has changed, in repos that have the starter content and a rule of their own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duration, notRun, race, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

export function benchFleet({ quick }) {
  return withScratchMachine(({ root, run, valox, write, commit }) => {
    const sizes = quick ? [40] : [40, 400];
    const reposOf = (size) => Array.from({ length: size }, (_, number) => `repo-${size}-${number}`);
    valox(['init', 'platform']);
    for (const size of sizes) {
      for (const repo of reposOf(size)) {
        write({ [`platform/consumers/${repo}/rules/own.md`]: `Only ${repo} has this rule.\n` });
        run('git', ['init', '-q', `fleet-${size}/${repo}`]);
      }
    }
    commit('platform');
    for (const size of sizes) {
      valox(['fleet', 'install', `fleet-${size}`, '--source', join(root, 'platform'), '--commit']);
    }

    let editions = 0;
    const update = (size) => () => {
      const text = `This is edition ${++editions}.`;
      write({ 'platform/shared/rules/news.md': `${text}\n` });
      commit('platform');
      const result = valox(['fleet', 'update', `fleet-${size}`]);
      for (const repo of reposOf(size))
        assert.ok(readFileSync(join(root, `fleet-${size}`, repo, 'AGENTS.md'), 'utf8').includes(text));
      return result;
    };
    const times = race(Object.fromEntries(sizes.map((size) => [size, update(size)])), 3);
    valox(['fleet', 'status', `fleet-${sizes.at(-1)}`]);
    const scaling = '`fleet update`, 400 repos against 40';
    return [
      { job: '`fleet update`, 40 repos', measured: duration(times[40]), target: 'under 3 s', met: times[40] < 3000 },
      quick ? notRun(scaling, 'left out by --quick') : ratioRow(scaling, times[400], times[40], 10),
    ];
  });
}
