import { ValoxError } from '../../core/findings.ts';
import { defineCommand, type Command, type CommandGroup } from '../command.ts';
import { COMPLETION_SCRIPTS, type Completions } from '../completion-scripts.ts';

const SHELLS = Object.keys(COMPLETION_SCRIPTS);

function completionsOf(path: string, command: Command | CommandGroup): Completions {
  if (!('commands' in command)) {
    const options = [...Object.keys(command.options ?? {}), ...(command.writes ? ['dry-run'] : []), 'json', 'help'];
    return [[path, options.map((name) => `--${name}`)]];
  }
  const below = Object.entries(command.commands).flatMap(([name, each]) => completionsOf(`${path} ${name}`, each));
  return [[path, [...Object.keys(command.commands), '--help']], ...below];
}

export default defineCommand({
  summary: 'Print the script that completes valox commands in a shell',
  args: { '<shell>': SHELLS.join(', ') },
  examples: [
    'valox completions bash >> ~/.bashrc',
    'valox completions zsh >> ~/.zshrc',
    'valox completions fish > ~/.config/fish/completions/valox.fish',
    'valox completions powershell | Out-String | Invoke-Expression',
  ],
  async run({ args: [typed = ''], commands }) {
    const shell = typed === 'pwsh' ? 'powershell' : typed;
    const scriptOf = SHELLS.includes(shell) ? COMPLETION_SCRIPTS[shell] : undefined;
    if (!scriptOf)
      throw new ValoxError(`There are no completions for "${shell}".`, `Choose from: ${SHELLS.join(', ')}.`);
    const each = await Promise.all(
      Object.entries(commands).map(async ([name, load]) => completionsOf(name, (await load()).default)),
    );
    const script = scriptOf([['', [...Object.keys(commands), '--help', '--version']], ...each.flat()]);
    return { lines: [script], data: { script } };
  },
});
