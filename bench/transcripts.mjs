// Each command that reads a history, against a bare loop that reads the same files and parses every line.
import assert from 'node:assert/strict';
import { join } from 'node:path';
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

export function benchTranscripts({ megabytes = 1024, outputBytes = 3000, rounds = 2 } = {}) {
  return withScratchMachine(({ root, cli, run, write }) => {
    const expected = writeHistory(join(root, 'history'), megabytes * 2 ** 20, outputBytes);
    run(process.execPath, [cli, 'init', 'platform']);
    write({
      'bare.cjs': BARE_LOOP,
      'memory.cjs': REPORT_MEMORY,
      'draft.yaml': 'guards: { force-push: "off" }\n',
      'platform/consumers/project0/policy.yaml': 'gates: { test-command: npm test }\n',
      'platform/shared/lessons/pushing.md': '---\nmatch: { keywords: [push --force] }\n---\nAdd a commit instead.\n',
    });
    const valox = (...args) => [cli, ...args, '--source', 'platform', '--transcripts', 'history', '--json'];
    const commands = {
      score: [valox('score'), ({ rules }) => rules.find(({ name }) => name === 'force-push').violated],
      backtest: [valox('backtest', 'draft.yaml'), ({ totals }) => totals.newlyAllowed],
      'lessons generate': [valox('lessons', 'generate'), ({ matches }) => matches],
    };
    const measure = (args) => {
      const runs = Array.from({ length: rounds }, () => run(process.execPath, ['--require', './memory.cjs', ...args]));
      const peakMegabytes = Math.max(...runs.map(({ stderr }) => Number(stderr) / 1024));
      return { seconds: Math.min(...runs.map(({ ms }) => ms)) / 1000, peakMegabytes, stdout: runs[0].stdout };
    };
    const bareSeconds = measure(['bare.cjs']).seconds;
    const results = Object.entries(commands).map(([command, [args, forcePushesIn]]) => {
      const { stdout, ...cost } = measure(args);
      const output = JSON.parse(stdout);
      assert.deepEqual(
        [output.read.sessions, output.read.calls, forcePushesIn(output)],
        [expected.sessions, expected.calls, expected.forcePushes],
      );
      return { command, ...cost, ratio: cost.seconds / bareSeconds };
    });
    return { megabytes: expected.bytes / 2 ** 20, calls: expected.calls, bareSeconds, results };
  });
}
