// `valox probe` on the starter content, in the pinned copies of the agents that `npm run test:agents` installs.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { duration, notRun, race } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const AGENTS = join(import.meta.dirname, '../.cache/agents');
const JOB = '`probe` in Claude Code, Codex and Grok';

export function benchProbe({ quick }) {
  if (!existsSync(join(AGENTS, 'installed.json'))) return [notRun(JOB, 'run `node scripts/install-agents.mjs` first')];
  return withScratchMachine(({ valox, wire }) => {
    wire('repo');
    const env = { PATH: `${join(AGENTS, 'bin')}${delimiter}${process.env.PATH}` };
    const probe = () => {
      const result = valox(['probe', '--agents', 'claude,codex,grok', '--json'], { cwd: 'repo', env });
      const passed = JSON.parse(result.stdout).results.filter(({ status }) => status === 'PASS');
      assert.equal(new Set(passed.map(({ agent }) => agent)).size, 3);
      return result;
    };
    const times = race({ probe }, quick ? 1 : 3);
    return [{ job: JOB, measured: duration(times.probe), target: 'under 15 s', met: times.probe < 15_000 }];
  });
}
