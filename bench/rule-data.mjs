// The same rules in the form that each tool reads.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const marker = (number) => `MARK-${number}-END`;
// Short enough that the always-on ones among 120 fit in what Codex reads of AGENTS.md.
const ADVICE = 'Keep each change small, and run the tests that cover it before you go on.\n';

/** `amount` rule files in `folder`. Up to 40 are always on, one in three; the others are scoped by a glob. */
export function ruleFiles(folder, amount, firstRuleFields = '') {
  const files = Array.from({ length: amount }, (_, number) => {
    const globs = number % 3 === 0 && number < 120 ? '' : `globs: ["src/part${number}/**"]\n`;
    const fields = `description: Part ${number}\n${globs}${number === 0 ? firstRuleFields : ''}`;
    const body = `# Part ${number}\n\n${marker(number)}\n\n${ADVICE.repeat(globs ? 12 : 5)}`;
    return [`${folder}/rule-${number}.md`, `---\n${fields}---\n${body}`];
  });
  return Object.fromEntries(files);
}

function textOf(path) {
  if (path.endsWith('.md') || path.endsWith('.mdc')) return readFileSync(path, 'utf8');
  return readdirSync(path)
    .map((name) => textOf(join(path, name)))
    .join('');
}

/** Throws unless each of `groups`, a list of files and folders in `repo`, holds every rule. */
export function assertRendered(repo, groups, amount) {
  for (const paths of groups) {
    const found = new Set(paths.flatMap((path) => textOf(join(repo, path)).match(/MARK-\d+-END/g) ?? []));
    assert.equal(found.size, amount, `${paths.join(' and ')} in ${repo} must hold every rule`);
  }
}
