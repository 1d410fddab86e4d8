// Each command that reads a history, against a bare loop that reads the same files and parses every line.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';
import { writeHistory } from './transcript-data.mjs';

const BARE_LOOP = `
const { createReadStream, readdirSync } = require('node:fs');
const { createInterface } = require('node:readline');
(async () => {
  for (const name of readdirSync('history')) {
    for await (const line of createInterface({ input: createReadStream('history/' + name) })) JSON.parse(line);
  }
})();`;

const REPORT_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS));`;

const OUTPUT_BYTES = 3000;

/** Each command's arguments, and where its output counts the force pushes in the history. */
const COMMANDS = {
  score: [['score'], ({ rules }) => rules.find(({ name }) => name === 'force-push').violated],
  backtest: [['backtest', 'draft.yaml'], ({ totals }) => totals.newlyAllowed],
  'lessons generate': [['lessons', 'generate'], ({ matches }) => matches],
};

export function benchTranscripts({ quick }) {
  const megabytes = quick ? 100 : 1000;
  return withScratchMachine(({ root, cli, node, valox, write }) => {
    const expected = {
      history: writeHistory(join(root, 'history'), megabytes * 1e6, OUTPUT_BYTES),
      tenth: writeHistory(join(root, 'tenth'), megabytes * 1e5, OUTPUT_BYTES),
    };
    valox(['init', 'platform']);
    write({
      'bare.cjs': BARE_LOOP,
      'memory.cjs': REPORT_MEMORY,
      'draft.yaml': 'guards: { force-push: "off" }\n',
      'platform/consumers/project0/policy.yaml': 'gates: { test-command: npm test }\n',
      'platform/shared/lessons/pushing.md': '---\nmatch: { keywords: [push --force] }\n---\nAdd a commit instead.\n',
    });
    return Object.entries(COMMANDS).flatMap(([command, [args, forcePushesIn]]) => {
      const peaks = { history: 0, tenth: 0 };
      const read = (folder) => () => {
        const options = ['--source', 'platform', '--transcripts', folder, '--json'];
        const result = node(['--require', './memory.cjs', cli, ...args, ...options], { statuses: [0, 1] });
        const [output, { sessions, calls, forcePushes }] = [JSON.parse(result.stdout), expected[folder]];
        assert.deepEqual(
          [output.read.sessions, output.read.calls, forcePushesIn(output)],
          [sessions, calls, forcePushes],
        );
        peaks[folder] = Math.max(peaks[folder], Math.round((Number(result.stderr) * 1024) / 1e6));
        return result;
      };
      const contenders = { bare: () => node(['bare.cjs']), history: read('history'), tenth: read('tenth') };
      const times = race(contenders, quick ? 1 : 3);
      const job = `\`${command}\`, ${megabytes} MB`;
      return [
        // On a short history, the time is mostly start-up.
        ratioRow(`${job} against a bare loop`, times.history, times.bare, quick ? undefined : 1.5),
        ratioRow(`${job} against ${megabytes / 10} MB`, times.history, times.tenth, 10),
        {
          job: `${job}, peak memory`,
          measured: `${peaks.history} MB (${peaks.tenth} MB for a tenth)`,
          target: 'under 300 MB',
          met: peaks.history < 300,
        },
      ];
    });
  });
}
