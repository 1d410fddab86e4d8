// A hook call in a repo with 500 lessons, against the same call in a repo with none.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { race, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const VERBS = ['git', 'npm', 'deploy', 'test', 'build', 'docker', 'migrate', 'review', 'cache', 'release'];

/** Five keywords, one with a wildcard, and a body of 3 KB; every fifth lesson also has a pattern. */
function lessonFile(number) {
  const keywords = [0, 1, 2, 3].map((each) => `${VERBS[(number + each) % VERBS.length]} topic${number}x${each}`);
  const match = {
    keywords: [...keywords, `widget${number}*failed`],
    patterns: number % 5 === 0 ? [`error E${number}:\\s+\\w+`] : [],
  };
  return `---\nmatch: ${JSON.stringify(match)}\n---\n# Lesson ${number}\n\n${'Check the result before you go on.\n'.repeat(90)}`;
}

const tool = (command) => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_use_id: 'call',
  tool_input: { command },
});

/** The event, its payload, and the lesson that it must bring up. */
const CALLS = {
  'a tool call': ['pre-tool', tool('git status --short && npm test')],
  'a tool call that matches one': ['pre-tool', tool('git topic0x0 --verbose'), 'Lesson 0'],
  'a prompt': ['prompt', { hook_event_name: 'UserPromptSubmit', prompt: 'Review the build and test it. '.repeat(12) }],
};

export function benchLessons({ quick }) {
  return withScratchMachine(({ root, node, write, commit, wire }) => {
    for (const amount of [0, 50, 500]) {
      const platform = `platform-${amount}`;
      write({ [`${platform}/shared/rules/care.md`]: 'Take care.\n' });
      for (let number = 0; number < amount; number++)
        write({ [`${platform}/shared/lessons/lesson-${number}.md`]: lessonFile(number) });
      commit(platform);
      wire(`repo-${amount}`, platform);
    }
    return Object.entries(CALLS).flatMap(([call, [event, fields, expected]], index) => {
      const hook = (amount) => (round) => {
        const cwd = `repo-${amount}`;
        const input = JSON.stringify({ session_id: `${index}-${amount}-${round}`, cwd: join(root, cwd), ...fields });
        const result = node(['.valox/hook.cjs', 'claude', event], { cwd, input });
        assert.equal(/Lesson \d+/.exec(result.stdout)?.[0], amount > 0 ? expected : undefined);
        return result;
      };
      const times = race({ none: hook(0), few: hook(50), many: hook(500) }, quick ? 11 : 61);
      return [
        ratioRow(`500 lessons against none, on ${call}`, times.many, times.none, 1.1),
        ...(index === 0 ? [ratioRow(`500 lessons against 50, on ${call}`, times.many, times.few, 10)] : []),
      ];
    });
  });
}
