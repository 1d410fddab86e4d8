// Which of Valox's own commands an agent may run. Each command says so itself, and any other is for a person.
import { UNKNOWN } from '../../effects/model.ts';
import { parseOptions } from '../../effects/options.ts';
import { COMMAND_ACCESS } from '../../generated/command-access.ts';
import type { CommandAccess } from './command-access.ts';

function lookUp(table: Readonly<Record<string, CommandAccess>>, name: string): CommandAccess | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export const isValoxCommand = (word: string): boolean => Object.hasOwn(COMMAND_ACCESS, word);

/** A group gives a word that names none of its subcommands to the default one, if that takes operands. */
function chosenSubcommand(group: CommandAccess, args: string[]): { name: string; access?: CommandAccess } | undefined {
  const { subcommands = {} } = group;
  const valueOptions = Object.values(subcommands).flatMap((each) => each.valueOptions ?? []);
  const typed = parseOptions(args, ['-C', ...valueOptions].map((option) => `${option}=`).join(' ')).operands[1];
  const name = typed ?? group.default;
  if (name === undefined || name === 'help') return undefined;
  const fallback = lookUp(subcommands, group.default ?? '');
  const isOperand = fallback?.takesOperands && !name.includes(UNKNOWN);
  return { name, access: lookUp(subcommands, name) ?? (isOperand ? fallback : undefined) };
}

/** The command in these arguments, where only a person may run it. */
export function personOnlyCommand(typed: string[]): string | false {
  const args = typed[0] === '--' ? typed.slice(1) : typed;
  const options = parseOptions(args, '-C= --ref= --source= --project= --agents=');
  const [command] = options.operands;
  if (command === undefined || command === 'help' || options.has('-h', '--help', '--dry-run')) return false;
  const found = lookUp(COMMAND_ACCESS, command);
  const chosen = found?.subcommands ? chosenSubcommand(found, args) : { name: '', access: found };
  if (!chosen) return false;
  const name = `${command} ${chosen.name}`.trim();
  if (!chosen.access?.allowed) return name;
  const { personOnlyOptions = [] } = chosen.access;
  const given = parseOptions(args, personOnlyOptions.join(' '));
  // A word that cannot be known may be such an option.
  const unknown = personOnlyOptions.length > 0 && options.operands.find((word) => word.includes(UNKNOWN));
  const refused = personOnlyOptions.find((option) => given.has(option)) ?? unknown;
  return refused ? `${name} ${refused}` : false;
}
