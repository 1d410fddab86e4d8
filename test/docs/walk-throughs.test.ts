// Runs every `console` block of the README and the docs. A page's blocks share one bash session on a scratch machine.
// `$ ` starts a command and `> ` continues it. Other lines must occur in its output, in order; `...` stands for any text.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWithoutAgents } from '../support/agents.ts';
import { CLI, createWorld, PROJECT_ROOT } from '../support/world.ts';

const END = '--end of command--';

function commandsOf(markdown) {
  const commands = [];
  for (const [, block] of markdown.matchAll(/^```console\n([^]*?)^```$/gm)) {
    for (const line of block.trimEnd().split('\n')) {
      const last = commands.at(-1);
      if (line.startsWith('$ ')) commands.push({ command: line.slice(2), shown: [] });
      else if (/^>( |$)/.test(line) && last.shown.length === 0) last.command += `\n${line.slice(2)}`;
      else if (line.trim()) last.shown.push(line);
    }
  }
  return commands;
}

/** Commit ids, sizes and column widths differ from run to run. */
const steady = (text) =>
  text
    .replace(/\b[0-9a-f]{7,40}\b/g, 'ID')
    .replace(/[\d.]+ K?B\b/g, 'SIZE')
    .replace(/[ \t]+/g, ' ');

const pages = ['README.md', ...readdirSync(join(PROJECT_ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [page, commandsOf(readFileSync(join(PROJECT_ROOT, page), 'utf8'))])
  .filter(([, commands]) => commands.length > 0);

test.skipIf(process.platform === 'win32').each(pages)('%s', (_page, commands) => {
  const world = createWorld();
  world.folder('.').write({
    'bin/.keep': '',
    'home/.gitconfig': '[user]\nname = You\nemail = you@example.com\n[init]\ndefaultBranch = main\n',
  });
  symlinkSync(CLI, join(world.root, 'bin/valox'));
  const script = commands.map(({ command }) => `${command}\necho "${END} $?"`).join('\n');
  const env = { PATH: [join(world.root, 'bin'), pathWithoutAgents()].join(delimiter) };
  const { stdout } = world.run('bash', ['-c', `exec 2>&1\n${script}`], { cwd: world.home, env });
  const results = [...stdout.replaceAll(world.home, '~').matchAll(new RegExp(`([^]*?)${END} (\\d+)\n`, 'g'))];
  expect(results).toHaveLength(commands.length);

  commands.forEach(({ command, shown }, index) => {
    const [, output, status] = results[index];
    const story = `$ ${command}\n${output}`;
    // Exit code 1 is a finding, which a page may show; 2 means that the command could not run.
    expect(Number(status), story).toBeLessThanOrEqual(
      shown.some((line) => line.startsWith('error')) ? 2 : shown.length > 0 ? 1 : 0,
    );
    let rest = steady(output);
    for (const part of shown.flatMap((line) => steady(line).split('...')).map((each) => each.trim())) {
      expect(rest, story).toContain(part);
      rest = rest.slice(rest.indexOf(part) + part.length);
    }
  });
});
