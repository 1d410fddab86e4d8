import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { changeFolder, popFolder } from '../folders.ts';
import { UNKNOWN } from '../model.ts';
import { type Options, parseSwitches } from '../options.ts';
import { baseName } from '../paths.ts';
import { deleteAll, transfer, writeAll } from '../programs/files.ts';
import { findstr } from '../programs/windows.ts';
import { setEnv } from '../scope.ts';
import { derive, listing, literal, type Value } from '../values.ts';

const switches = (call: Call): Options => parseSwitches(call.args);

function set(call: Call): Value {
  const line = (call.args[0] ?? '').trim();
  const [, mode = '', body = ''] = /^(\/[ap])?\s*(.*)$/is.exec(line)!;
  const assignment = body.replace(/^"(.*)"[^"]*$/s, '$1');
  const at = assignment.indexOf('=');
  // `set` lists every variable that starts with what it is given.
  if (at < 0) return mode || line === '/?' ? literal(UNKNOWN) : call.variable(`${assignment.toUpperCase()}*`);
  const value = mode ? derive([call.stdin]) : derive(call.words, assignment.slice(at + 1));
  setEnv(call.scope, assignment.slice(0, at).toUpperCase(), value);
  return literal('');
}

/** The path as a glob that also covers subfolders, which is what `/s` makes of it. */
const anywhereBelow = (path: string): string => `${path.slice(0, -baseName(path).length) || './'}**/${baseName(path)}`;

function del(call: Call): void {
  const options = switches(call);
  for (const path of options.operands) {
    const all = path.replace(/(^|[\\/])\*\.\*$/, '$1*');
    const selects = /[*?]|[^.\\/]\.\w+$/.test(baseName(all)) && baseName(all) !== '*';
    call.delete(options.has('/s') && selects ? anywhereBelow(all) : all, options.has('/s') && !selects);
  }
}

function start(call: Call): Value | void {
  let at = 0;
  while (/^(\/\w+)?$/.test(call.args[at] ?? 'none')) at += /^\/d$/i.test(call.args[at]!) ? 2 : 1;
  const target = call.args[at] ?? '';
  return isUrl(target)
    ? void call.connect(target, 'web')
    : call.start(call.words.slice(at), call.child(), { decides: false });
}

function copy(call: Call): Value {
  const [from = '', to = '.'] = switches(call)
    .operands.join('\n')
    .replace(/\n?\+\n?/g, '+')
    .split('\n');
  return transfer(call, call.run.program === 'move' ? 'move' : 'copy', from.split('+').filter(Boolean), to);
}

export const cmdBuiltin = table<Handler>(() => ({
  echo: ({ words: [line = literal('')] }) => derive([line], /^(on|off)$/i.test(line.text) ? '' : `${line.text}\n`),
  set,
  'cd chdir pushd': (call) => {
    const to = switches(call).operands.join(' ');
    if (to) changeFolder(call, to, call.run.program === 'pushd');
    return literal(to ? '' : call.scope.cwd);
  },
  popd: (call) => popFolder(call.scope),
  'type more': (call) => call.input(switches(call).operands),
  'sort fc': (call) => derive([call.input(switches(call).operands)]),
  find: findstr,
  dir: (call) => {
    const options = switches(call);
    return listing(
      (options.operands.length > 0 ? options.operands : ['*']).map((path) =>
        options.has('/s') ? anywhereBelow(path) : path,
      ),
    );
  },
  'del erase': del,
  'rd rmdir': (call) => deleteAll(call, switches(call).operands, switches(call).has('/s')),
  'md mkdir': (call) => writeAll(call, switches(call).operands, 'create'),
  'copy move': copy,
  'ren rename': (call) => {
    const [from, to] = switches(call).operands;
    return from && to ? transfer(call, 'move', [from], `${from}/../${to}`) : undefined;
  },
  mklink: (call) => {
    const [link, target] = switches(call).operands;
    return target ? transfer(call, 'copy', [target], link) : undefined;
  },
  call: (call) => (call.args[0]?.startsWith(':') ? undefined : call.within(() => call.start(call.words, call.scope))),
  start,
}));
