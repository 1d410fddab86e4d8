// A hook call in a repo with 500 lessons, against the same call in a repo with none.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withScratchMachine } from './scratch-machine.mjs';

const VERBS = ['git', 'npm', 'deploy', 'test', 'build', 'docker', 'migrate', 'review', 'cache', 'release'];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Five keywords, one with a wildcard, and a body of 3 KB; every fifth lesson also has a pattern. */
function lessonFile(number) {
  const keywords = [0, 1, 2, 3].map((each) => `${VERBS[(number + each) % VERBS.length]} topic${number}x${each}`);
  const match = {
    keywords: [...keywords, `widget${number}*failed`],
    patterns: number % 5 === 0 ? [`error E${number}:\\s+\\w+`] : [],
  };
  return `---\nmatch: ${JSON.stringify(match)}\n---\n# Lesson ${number}\n\n${'Check the result before you go on.\n'.repeat(90)}`;
}

export function benchLessons({ lessons = 500, rounds = 41 } = {}) {
  return withScratchMachine(({ root, cli, run, write }) => {
    for (const [repo, amount] of Object.entries({ without: 0, with: lessons })) {
      const platform = `platform-${repo}`;
      write({ [`${platform}/shared/rules/care.md`]: 'Take care.\n' });
      for (let number = 0; number < amount; number++)
        write({ [`${platform}/shared/lessons/lesson-${number}.md`]: lessonFile(number) });
      for (const folder of [platform, repo]) run('git', ['init', '-q', folder]);
      run('git', ['add', '-A'], { cwd: platform });
      run('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Add sources'], {
        cwd: platform,
      });
      assert.equal(run(process.execPath, [cli, 'install', repo, '--source', join(root, platform)]).status, 0);
    }
    const tool = (command) => ({
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_use_id: 'call',
      tool_input: { command },
    });
    const calls = {
      'tool call': ['pre-tool', tool('git status --short && npm test')],
      'tool call that matches': ['pre-tool', tool('git topic0x0 --verbose'), 'Lesson 0'],
      prompt: [
        'prompt',
        { hook_event_name: 'UserPromptSubmit', prompt: 'Review the build and test the release. '.repeat(10) },
      ],
    };
    const results = Object.entries(calls).map(([call, [event, fields, expected]]) => {
      const times = { without: [], with: [] };
      for (let round = 0; round < rounds; round++) {
        for (const repo of ['without', 'with']) {
          const input = JSON.stringify({ session_id: `${call} ${round}`, cwd: join(root, repo), ...fields });
          const { ms, stdout } = run(process.execPath, ['.valox/hook.cjs', 'claude', event], { cwd: repo, input });
          assert.equal(/Lesson \d+/.exec(stdout)?.[0], repo === 'with' ? expected : undefined);
          times[repo].push(ms);
        }
      }
      const [withoutMs, withMs] = [median(times.without), median(times.with)];
      return { call, withoutMs, withMs, ratio: withMs / withoutMs };
    });
    return { lessons, results };
  });
}
