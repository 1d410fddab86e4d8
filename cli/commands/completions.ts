import { defineCommand, type Command, type CommandGroup } from '../command.ts';
import { COMPLETION_SCRIPTS, type Completions } from './completions/scripts.ts';
import { parseChoice } from '../options/values.ts';

const SHELLS = Object.keys(COMPLETION_SCRIPTS) as (keyof typeof COMPLETION_SCRIPTS)[];

function optionFlags(command: Command | undefined): string[] {
  const own = [...Object.keys(command?.options ?? {}), ...(command?.writes ? ['dry-run'] : [])];
  return [...own, 'json', 'help'].map((name) => `--${name}`);
}

function commandCompletions(path: string, command: Command | CommandGroup): Completions {
  if (!('commands' in command)) return [[path, optionFlags(command)]];
  const below = Object.entries(command.commands).flatMap(([name, each]) => commandCompletions(`${path} ${name}`, each));
  return [
    [path, [...Object.keys(command.commands), ...optionFlags(command.commands[command.default ?? ''])]],
    ...below,
  ];
}

export default defineCommand({
  summary: 'Print the script that completes valox commands in a shell',
  args: { '<shell>': SHELLS.join(', ') },
  agentsMayRun: true,
  examples: [
    'valox completions bash >> ~/.bashrc',
    'valox completions zsh >> ~/.zshrc',
    'valox completions fish > ~/.config/fish/completions/valox.fish',
    'valox completions powershell | Out-String | Invoke-Expression',
  ],
  async run({ args: [typed = ''], commands }) {
    const scriptOf = COMPLETION_SCRIPTS[parseChoice(typed === 'pwsh' ? 'powershell' : typed, SHELLS, 'a shell')];
    const each = await Promise.all(
      Object.entries(commands).map(async ([name, load]) => commandCompletions(name, (await load()).default)),
    );
    const script = scriptOf([['', [...Object.keys(commands), '--help', '--version']], ...each.flat()]);
    return { lines: [script], data: { script } };
  },
});
