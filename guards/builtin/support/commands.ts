// Tables of commands. An entry is a program and what its arguments must hold, separated by spaces:
//   word   the next operand, in any case      ...   any operands in between      $      no further operand
//   --opt  this option, anywhere              /opt  a Windows switch             -o=v   an option with this value
//   !item  the option or operand is absent    +word this operand, anywhere
// `a|b` is a choice and `*` is any text. Options, and words that may be their values, are passed over.
import type { Run } from '../../effects/model.ts';
import { matchesAnyWildcard, wildcardMatches } from './wildcard.ts';

const TAKES_NO_VALUE = /[=:]|^--?(silent|quiet|verbose|debug|yes|global|offline|now|no-.*|)$/;

const TAKES_A_NAME = /^--(namespace|context|profile|region|project|name|resource-group|cluster|filter|query|title)$/;

/** The word after such an option is a name, even where it reads like a verb: `kubectl -n delete get pods`. */
function takesName(program: string, option: string): boolean {
  return TAKES_A_NAME.test(option) || (/^-[nlgc]$/.test(option) && /^(kubectl|oc|helm|az)$/.test(program));
}

function isOption(arg: string): boolean {
  return (arg[0] === '-' && arg.length > 1) || /^\/\/?[a-z?]\w*(:|$)/i.test(arg);
}

function isCmdlet({ shell, program }: Run): boolean {
  return shell === 'powershell' && /^(?!ssh|git|docker|apt|redis|systemd|firewall)[a-z]+-[a-z]+$/.test(program);
}

function namesOption(wanted: string, typed: string, run: Run): boolean {
  const lower = typed.toLowerCase();
  if (wanted[0] === '/') return /^[/-]/.test(typed) && wildcardMatches(wanted, lower.replace(/^(\/\/|-)/, '/'));
  if (isCmdlet(run)) return wildcardMatches(wanted, lower) || (lower.length > 2 && wanted.startsWith(lower));
  if (wanted.length === 2) return /^-[a-z]+$/i.test(typed) && typed.includes(wanted[1]!);
  return wildcardMatches(wanted, lower);
}

/** Whether the run has one of the options in `item`, such as `-o|--output=json|yaml`. */
export function hasOption(run: Run, item: string): boolean {
  const [names = '', values] = item.split('=');
  return run.args.some((arg, at) => {
    if (!isOption(arg)) return false;
    const split = arg.search(arg.startsWith('--') ? /=/ : /[=:]/);
    const typed = split < 0 ? arg : arg.slice(0, split);
    if (!names.split('|').some((name) => namesOption(name, typed, run))) return false;
    const value = (split < 0 ? run.args[at + 1] : arg.slice(split + 1))?.toLowerCase();
    return values === undefined
      ? split < 0 || value !== 'false'
      : value !== undefined && matchesAnyWildcard(values, value);
  });
}

function hasItem(run: Run, item: string): boolean {
  return /^[/-]/.test(item)
    ? hasOption(run, item)
    : run.args.some((arg) => matchesAnyWildcard(item, arg.toLowerCase()));
}

/** The word after an option may be its value or an operand, so every count of words matched so far is followed. */
function hasWords({ program, args }: Run, words: readonly string[]): boolean {
  const pastGap = (count: number): number[] => (words[count] === '...' ? [count, count + 1] : [count]);
  let counts = pastGap(0);
  for (const [at, arg] of args.entries()) {
    if (counts.length === 0 || counts.includes(words.length)) break;
    const previous = args[at - 1] ?? '';
    if (takesName(program, previous)) continue;
    const mayBeValue = isOption(previous) && !TAKES_NO_VALUE.test(previous);
    const reached = counts.flatMap((count) => {
      const word = words[count]!;
      const passedOver = word === '...' || isOption(arg) || /^\+\w/.test(arg) || (mayBeValue && word !== '$');
      const matched = arg[0] !== '-' && word !== '$' && matchesAnyWildcard(word, arg.toLowerCase());
      return [...(passedOver ? pastGap(count) : []), ...(matched ? pastGap(count + 1) : [])];
    });
    counts = [...new Set(reached)];
  }
  return counts.some((count) => count === words.length || words[count] === '$');
}

/** Whether the run's arguments hold the items of a table entry. */
export function argumentsFit(run: Run, items: readonly string[]): boolean {
  const words = items.filter((item) => !/^[-/!+]/.test(item));
  const holds = (item: string): boolean =>
    item[0] === '!' ? !hasItem(run, item.slice(1)) : words.includes(item) || hasItem(run, item.replace(/^\+/, ''));
  return hasWords(run, words) && items.every(holds);
}

/** It only prints its help or says what it would do. */
export function onlyPretends({ args }: Run): boolean {
  const end = args.indexOf('--');
  return (end < 0 ? args : args.slice(0, end)).some((arg) =>
    /^(--help|-help|[/-]\?|--dry-?run(=(client|server|true))?|-(whatif|wi)(:true)?)$/i.test(arg),
  );
}

const entriesByProgram = new WeakMap<readonly string[], Map<string, string[][]>>();

/** The items of each entry that names the program. Found on first use, as a hook sees only a program or two. */
function entriesFor(program: string, table: readonly string[]): string[][] {
  let known = entriesByProgram.get(table);
  if (!known) entriesByProgram.set(table, (known = new Map()));
  let entries = known.get(program);
  if (!entries) {
    // The cheap test goes first. A wildcard in a program's name follows a dot or a hyphen.
    const stem = program.split(/[.-]/, 1)[0]!;
    const near = table.filter((entry) => entry.includes(stem)).map((entry) => entry.split(' '));
    entries = near.filter((entry) => matchesAnyWildcard(entry[0]!, program)).map((entry) => entry.slice(1));
    known.set(program, entries);
  }
  return entries;
}

/** Whether the run is one of the commands in the table. */
export function matchesCommandTable(run: Run, table: readonly string[]): boolean {
  const entries = entriesFor(run.program, table);
  return entries.some((items) => argumentsFit(run, items)) && !onlyPretends(run) && !asksAboutItself(run);
}

function asksAboutItself({ program, args }: Run): boolean {
  return args.at(program === 'aws' ? -1 : 0) === 'help' || (args.length === 1 && /^(--version|-V)$/.test(args[0]!));
}

/** In a container, where changes do not touch a real computer. */
export function inContainer({ remote, via }: Run): boolean {
  return remote === true && !isOverSsh(via);
}

/** It shows its output from a server or a running container, which hold real data as a fresh container does not. */
export function printsFromElsewhere({ remote, output, by }: Run): boolean {
  return remote === true && output === 'transcript' && !by?.args.includes('run');
}

/** The program and its subcommands, for a message. Other arguments are left out, as they may be secret. */
export function named({ program, args }: Run): string {
  const end = args.findIndex((arg) => !/^[a-z][a-z:-]{0,24}$/.test(arg));
  return `\`${[program, ...args.slice(0, end < 0 ? 2 : Math.min(end, 2))].join(' ')}\``;
}

/** An MCP tool's name in lower case, with its words joined by `_` however they were written. */
export function toolWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .toLowerCase();
}

/** Whether a program that starts a run has signed in to another computer. */
export function isOverSsh(via: Run['via']): boolean {
  return via.some((program) => /^(ssh|plink|mosh|gcloud)$/.test(program));
}
