import { expect, test } from 'vitest';
import { createFleet, GIT, PYTHON, skill } from '../adopt/support.ts';
import { occurrences, session } from '../support/agents.ts';

const repoNamed = (name) => ({
  'CLAUDE.md': `# ${name}\n\nRun make ${name}.\n\n${GIT}`,
  'AGENTS.md': `# About ${name}\n\nBuild ${name} first.\n\n${PYTHON}`,
  '.claude/rules/short.md': '# Short\n\nKeep answers short.\n',
  '.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\nName every column.\n',
  '.claude/skills/release/SKILL.md': skill('release'),
  '.agents/skills/release/SKILL.md': skill('release'),
  '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews a change\n---\nReview it.\n',
});

/** The lines of `lines` that `others` lacks, or has fewer times. */
function beyond(lines, others) {
  const left = [...others];
  return lines.filter((line) => {
    const at = left.indexOf(line);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** What names a file's place, or git's state, and so differs whatever the agent is told to do. */
const FRAMING = /^(Contents of .*:|<!--.*-->|[0-9a-f]{7,} .*)$/;

/** Claude Code's own reminder to credit itself, which the starter's policy turns off while the repo is wired. */
const ATTRIBUTION = /^(<\/?system-reminder>|Attribution for git|- End (git|pull)|Co-Authored-By:|. Generated with)/u;

test.each([
  ['claude', ['Never force-push to main', 'Keep answers short', 'Helps with release', 'Reviews a change']],
  ['codex', ['Use ruff', 'Build api first', 'release/SKILL.md']],
])(
  '%s is sent the same lines before adopt, after it and after eject',
  async (agent, marks) => {
    const { world, repos, adopt } = createFleet({ api: repoNamed('api'), web: repoNamed('web') });
    async function sent() {
      const { context } = await session(world, agent, repos.api);
      for (const mark of marks) expect(occurrences(context, mark), mark).toBe(1);
      return context.split('\n').filter((line) => line.trim() && !FRAMING.test(line.trim()));
    }

    const before = await sent();
    expect(adopt('--yes', '--commit').status).toBe(0);
    const adopted = await sent();
    expect(world.valox('fleet', 'eject', 'code', '--commit').status).toBe(0);
    const ejected = await sent();

    const change = (after) => ({ lost: beyond(before, after), gained: beyond(after, before) });
    expect.soft(change(adopted).gained).toEqual([]);
    expect.soft(change(adopted).lost.filter((line) => !ATTRIBUTION.test(line))).toEqual([]);
    expect(change(ejected)).toEqual({ lost: [], gained: [] });
  },
  240_000,
);
