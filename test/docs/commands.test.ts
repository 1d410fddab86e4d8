// docs/commands.md is made here, from the commands' own definitions. `npm run docs` writes it.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ALL_COMMANDS } from '../../cli/all-commands.ts';
import { COMMANDS_BY_TASK } from '../../cli/command-names.ts';
import { PROJECT_ROOT } from '../support/world.ts';

const INTRODUCTION = `# Commands

<!-- Generated from cli/commands/ by \`npm run docs\`. -->

\`valox COMMAND --help\` adds details and examples. Every command takes \`-C DIR\` and \`--json\`, and those that write take
\`--dry-run\`. [Exit codes and JSON](formats.md#exit-codes-and-json) are the same for all. An option that is only named
means what it did where it was last described.`;

const plain = (text) => text.replace(/[<*]/g, '\\$&');

/** `described` holds the last help text of each option, so that the page does not repeat it. */
function entries(name, command, described) {
  if (command.commands)
    return Object.entries(command.commands).flatMap(([subname, each]) =>
      entries(`${name} ${subname === command.default ? `[${subname}]` : subname}`, each, described),
    );
  const usage = [name, ...Object.keys(command.args ?? {})];
  const options = [];
  for (const [option, { value, help }] of Object.entries(command.options ?? {})) {
    if (described.get(option) === help) usage.push(`[--${option}]`);
    else options.push(`  - \`--${option}${value ? ` ${value}` : ''}\`: ${plain(help)}`);
    described.set(option, help);
  }
  return [`- **\`${usage.join(' ')}\`**: ${plain(command.summary)}.`, ...options];
}

test('the command reference is current (run `npm run docs` if it is not)', async () => {
  const sections = [INTRODUCTION];
  const described = new Map();
  for (const [task, names] of Object.entries(COMMANDS_BY_TASK)) {
    const modules = await Promise.all(names.map((name) => ALL_COMMANDS[name]()));
    sections.push(`## ${task}`, names.flatMap((name, at) => entries(name, modules[at].default, described)).join('\n'));
  }
  await expect(`${sections.join('\n\n')}\n`).toMatchFileSnapshot(join(PROJECT_ROOT, 'docs/commands.md'));
});
