import { type Call, type Handler, table } from '../call.ts';
import { changeFolder, popFolder } from '../folders.ts';
import { UNKNOWN } from '../model.ts';
import { setEnv } from '../scope.ts';
import { derive, join, valueLines, listing, literal, type Value } from '../values.ts';

const silent =
  (action: (call: Call) => void): Handler =>
  (call) => {
    action(call);
    return literal('');
  };

function declare(call: Call): Value {
  const { scope, run } = call;
  const options = call.options();
  if (options.has('-f', '-F')) return literal('');
  if (options.operands.length === 0) {
    const listsAll = run.program !== 'local' && run.program !== 'readonly' && !options.has('-a', '-A', '-i', '-r');
    return listsAll ? call.variable('*') : literal(UNKNOWN);
  }
  if (options.has('-p')) return derive(options.operands.map((name) => call.variable(name)));
  for (const word of call.words) {
    const [, name, text] = /^([a-z_]\w*)(?:=(.*))?$/is.exec(word.text) ?? [];
    if (!name) continue;
    const held = scope.variables[name];
    const value = text === undefined || held?.text === text ? held : derive([word], text);
    if (value && (run.program === 'export' || options.has('-x'))) setEnv(scope, name, value);
    else if (value) scope.variables[name] = value;
  }
  return literal('');
}

function set(call: Call): Value {
  const { scope, args } = call;
  if (args.length === 0) return call.variable('*');
  for (const [at, arg] of args.entries()) {
    if (arg === '--') {
      scope.positional = call.words.slice(at + 1);
      break;
    }
    if (!/^[-+]/.test(arg)) continue;
    const named = arg.endsWith('o') ? args[at + 1] : undefined;
    if (arg.includes('e') || named === 'errexit') scope.errexit = arg[0] === '-';
    if (arg.includes('u') || named === 'nounset') scope.nounset = arg[0] === '-';
    if (named === 'pipefail') scope.pipefail = arg[0] === '-';
  }
  return literal('');
}

/** Where `IFS=x read` keeps its separator, which holds for that one command. No script can name this variable. */
export const READ_SEPARATOR = '<IFS';

function read(call: Call): void {
  const options = call.options(`-a= -d= -i= -n= -N= -p= -u= -O= ${call.run.program === 'read' ? '-t=' : ''}`);
  const input = call.scope.variables[`<${options.value('-u')}`] ?? call.stdin ?? literal(UNKNOWN);
  const names = [...options.operands, ...options.values('-a')];
  const items = names.length > 1 ? undefined : valueLines(input);
  // A loop's body is followed once, so the variable stands for every line at once.
  const value = {
    ...derive([input], items?.length === 1 ? items[0] : UNKNOWN),
    items: items?.length ? items : undefined,
    unset: undefined,
  };
  for (const name of names.length > 0 ? names : ['REPLY', 'MAPFILE']) call.scope.variables[name] = value;
  // The names in `NAME=value` lines give nothing away.
  if (names.length > 1 && call.scope.variables[READ_SEPARATOR]?.text === '=')
    call.scope.variables[names[0]!] = literal(UNKNOWN);
  call.scope.variables[READ_SEPARATOR] = undefined;
}

function alias(call: Call): void {
  for (const definition of call.args) {
    const [, name, body] = /^([^=]+)=(.*)$/s.exec(definition) ?? [];
    if (!name) continue;
    call.scope.functions[name] = (positional, scope, io) =>
      scope.trace.engine.script(`${body} "$@"`, { ...scope, positional }, io);
  }
}

export const bashBuiltin = table<Handler>(() => ({
  'cd pushd': silent((call) => changeFolder(call, call.options().operands[0] ?? '~', call.run.program === 'pushd')),
  popd: silent((call) => popFolder(call.scope)),
  'export declare typeset local readonly': declare,
  set,
  unset: silent(({ args, scope }) => {
    for (const name of args) {
      scope.variables[name] = literal('');
      scope.functions[name] = undefined;
      if (Object.hasOwn(scope.env, name)) setEnv(scope, name, literal(''));
    }
  }),
  shift: silent(({ args, scope }) => void (scope.positional = scope.positional?.slice(Number(args[0] ?? 1)))),
  'read mapfile readarray': silent(read),
  alias: silent(alias),
  compgen: (call) => (call.options().has('-v', '-e') ? listing(['*']) : undefined),
  eval: (call) => call.evaluate(join(call.words, ' ')),
  'source .': (call) => (call.args[0] ? call.evaluate(call.read(call.args[0])) : undefined),
  trap: (call) => (call.args.length > 1 ? call.shell('bash', call.words[0]!, {}, { decides: false }) : undefined),
  'exit return': silent(({ args, scope }) => {
    if (!/^[1-9]/.test(args[0] ?? '')) scope.trace.mayHaveExited = true;
  }),
  'test [': silent(({ words, scope }) => {
    for (const { text, unset } of words) if (unset && text === UNKNOWN) scope.trace.checked.add(unset);
  }),
  'true false : sleep wait': silent(() => {}),
  'command builtin': (call) => {
    const options = call.options('', true);
    if (options.has('-v', '-V')) return literal(options.operands[0] ?? '');
    return call.within(() => call.start(call.last(options.operands.length), call.scope));
  },
}));
