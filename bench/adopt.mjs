// `adopt` of repos that each have facts of their own, six pasted sections with some drift, and a skill.
import assert from 'node:assert/strict';
import { duration, notRun, ratioRow } from './measure.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

const TOPICS = ['Git', 'Testing', 'Reviews', 'Logging', 'Errors', 'Releases'];

function instructions(number) {
  const pasted = TOPICS.map((topic, at) => {
    const lines = [1, 2, 3, 4].map(
      (line) => `- ${topic} habit ${line}: mind ${topic.toLowerCase()} step ${line} of ${at}.`,
    );
    return [`## ${topic}\n`, ...lines, ...(number % 7 === at ? [`- Repo ${number} adds this.`] : [])].join('\n');
  });
  return [
    `# Repo ${number}`,
    `## Commands\n\n- make app-${number}`,
    ...pasted,
    `## Hosts\n\nRuns on host ${number}.\n`,
  ].join('\n\n');
}

export function benchAdopt({ quick }) {
  return withScratchMachine(({ valox, write, commit }) => {
    function timeAdoption(size) {
      for (let number = 0; number < size; number++) {
        const repo = `code-${size}/repo-${number}`;
        write({
          [`${repo}/${number % 2 ? 'CLAUDE.md' : 'AGENTS.md'}`]: instructions(number),
          [`${repo}/.claude/skills/ship/SKILL.md`]:
            '---\nname: ship\ndescription: Ships a release\n---\nTag, then push.\n',
        });
        commit(repo);
      }
      const { ms, stdout } = valox(['adopt', `code-${size}`, '--source', `rules-${size}`, '--yes']);
      assert.ok(stdout.startsWith(`Moved ${size} repos`));
      return ms;
    }
    const few = timeAdoption(40);
    const scaling = '`adopt`, 400 repos against 40';
    return [
      { job: '`adopt`, 40 repos', measured: duration(few), target: 'under 15 s', met: few < 15_000 },
      quick ? notRun(scaling, 'left out by --quick') : ratioRow(scaling, timeAdoption(400), few, 10),
    ];
  });
}
