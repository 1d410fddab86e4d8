/** A command line split into options and operands. Ask for an option by its name as the spec spells it. */
export class Options {
  /** Everything that is not an option or an option's value, including what follows `--`. */
  operands: string[] = [];
  /** What follows `--`; absent where there is no `--`. */
  afterDashes?: string[];
  given: { name: string; value?: string }[] = [];

  has(...names: string[]): boolean {
    return this.given.some(({ name }) => names.includes(name));
  }

  values(...names: string[]): string[] {
    return this.given.flatMap(({ name, value }) => (value !== undefined && names.includes(name) ? [value] : []));
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1);
  }
}

/** Each option's name, and how it takes a value. */
type Spec = Map<string, 'never' | 'always' | 'attached'>;
const specs = new Map<string, Spec>();

function compile(text: string): Spec {
  let spec = specs.get(text);
  if (spec) return spec;
  specs.set(text, (spec = new Map()));
  for (const entry of text.split(' ')) {
    if (entry.endsWith('=')) spec.set(entry.slice(0, -1), 'always');
    else if (entry.endsWith('?')) spec.set(entry.slice(0, -1), 'attached');
    else if (entry) spec.set(entry, 'never');
  }
  return spec;
}

function splitAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

/**
 * Unix style: `-rf`, `-mtext`, `--a=b`, `--`. In a spec such as `-m= --message= -u? --force -auto-approve`, `=` marks
 * an option that takes a value and `?` one whose value can only be attached. Unlisted options are flags. An abbreviation
 * of exactly one listed long option is that option, so list `--force` if you list `--force-with-lease`.
 * With `stopAtOperand`, everything from the first operand on is an operand, as for a wrapper or a subcommand.
 */
export function parseOptions(args: readonly string[], specText: string = '', stopAtOperand: boolean = false): Options {
  const spec = compile(specText);
  const options = new Options();
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const isOperand = arg[0] !== '-' || arg === '-';
    if (arg === '--' || (isOperand && stopAtOperand)) {
      const rest = args.slice(isOperand ? at : at + 1);
      if (!isOperand) options.afterDashes = rest;
      options.operands = options.operands.concat(rest);
      break;
    }
    if (isOperand) {
      options.operands.push(arg);
      continue;
    }
    const [word, attached] = splitAt(arg, '=');
    if (arg[1] === '-' || (word.length > 2 && spec.has(word))) {
      const matches = spec.has(word) ? [] : [...spec.keys()].filter((known) => known.startsWith(word));
      const name = matches.length === 1 ? matches[0]! : word;
      options.given.push({ name, value: attached ?? (spec.get(name) === 'always' ? args[++at] : undefined) });
      continue;
    }
    for (let letter = 1; letter < arg.length; letter++) {
      const name = `-${arg[letter]}`;
      const takes = spec.get(name) ?? 'never';
      if (takes === 'never') {
        options.given.push({ name });
        continue;
      }
      options.given.push({ name, value: arg.slice(letter + 1) || (takes === 'always' ? args[++at] : undefined) });
      break;
    }
  }
  return options;
}

const COMMON_PARAMETERS =
  '-ErrorAction= -ea= -ErrorVariable= -ev= -WarningAction= -wa= -InformationAction= -ProgressAction= -OutVariable= -ov= -WhatIf -Confirm -Verbose';

/**
 * PowerShell style, with a spec such as `-Path= -Recurse -Force`: any case, `-Name:value`, and any prefix, which means
 * the first listed name that fits. `-Force:$false` is not given. Unlisted names are switches, in lower case.
 */
export function parseParameters(args: readonly string[], specText: string = ''): Options {
  const spec = compile(`${specText} ${COMMON_PARAMETERS}`);
  const names = [...spec.keys()];
  const options = new Options();
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (!/^-[a-z]\w*(:|$)/i.test(arg)) {
      if (arg !== '--') options.operands.push(arg);
      continue;
    }
    const [word, attached] = splitAt(arg, ':');
    const typed = word.toLowerCase().replace(/^-wi$/, '-whatif');
    const name =
      names.find((known) => known.toLowerCase() === typed) ??
      names.find((known) => known.toLowerCase().startsWith(typed)) ??
      typed;
    const valued = spec.get(name) === 'always';
    const value = attached || (valued || attached === '' ? args[++at] : undefined);
    if (valued || !/^(false|0)$/i.test(value ?? '')) options.given.push({ name, value });
  }
  return options;
}

/**
 * Windows style: `/s /q`, `/S/Q`, `/c:text`, and `//s` as Git Bash needs it. Names come out in lower case. A spec such
 * as `/tn= /tr=` lists those whose value is the next argument. `-s` is `/s` only where the spec lists `/s`.
 */
export function parseSwitches(args: readonly string[], specText: string = ''): Options {
  const spec = compile(specText);
  const options = new Options();
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const [word, attached] = splitAt(arg.replace(/^(\/\/|-)/, '/'), ':');
    const name = word.toLowerCase();
    if (spec.has(name) || (arg[0] === '/' && /^\/[\w?@+-]+$/.test(name))) {
      options.given.push({ name, value: attached ?? (spec.get(name) === 'always' ? args[++at] : undefined) });
    } else if (arg[0] === '/' && /^(\/[a-z])+$/.test(name)) {
      for (const letter of name.slice(1).split('/')) options.given.push({ name: `/${letter}` });
    } else options.operands.push(arg);
  }
  return options;
}

export interface GitCommand {
  /** Empty where there is none. An alias defined with `-c` is resolved. */
  subcommand: string;
  /** What follows the subcommand. */
  args: string[];
  /** Settings given with `-c`, by lower-case key. */
  config: Map<string, string>;
  /** The options before the subcommand. */
  globals: Options;
}

export function parseGit(args: readonly string[]): GitCommand {
  const globals = parseOptions(args, '-C= -c= --git-dir= --work-tree= --namespace= --config-env= --attr-source=', true);
  const config = new Map<string, string>();
  for (const setting of globals.values('-c', '--config-env')) {
    const [key, value = 'true'] = splitAt(setting, '=');
    config.set(key.toLowerCase(), value);
  }
  const [typed = '', ...rest] = globals.operands;
  const [subcommand = '', ...aliased] = config.get(`alias.${typed.toLowerCase()}`)?.trim().split(/\s+/) ?? [typed];
  return { subcommand, args: [...aliased, ...rest], config, globals };
}
