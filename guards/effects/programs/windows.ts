import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { parseSwitches } from '../options.ts';
import { decoded, derive, listing, literal, someItemFrom, type Value } from '../values.ts';
import { transfer } from './files.ts';
import { remoteName } from './web.ts';

export function findstr(call: Call): Value {
  const options = parseSwitches(call.args);
  const isFind = call.run.program === 'find';
  const paths = options.operands.slice(!isFind && options.has('/c', '/g') ? 0 : 1);
  const content = call.input(paths, options.has('/s'));
  if (options.has('/m')) return listing([UNKNOWN]);
  if (content.items) return someItemFrom(content, options.has('/v'));
  return derive(isFind && options.has('/c') ? [] : [content]);
}

function certutil(call: Call): void {
  const has = (verb: RegExp): boolean => call.args.some((arg) => verb.test(arg));
  const [from, to] = call.args.filter((arg) => !/^[-/]\w+$/.test(arg));
  if (!from) return;
  if (isUrl(from)) call.write(to ?? remoteName(from), 'replace', call.connect(from, 'web'));
  else if (to && has(/^[-/]decode/i)) call.write(to, 'replace', decoded([call.read(from)]));
  else if (to && has(/^[-/]encode/i)) call.write(to, 'replace', derive([call.read(from)]));
}

function robocopy(call: Call): void {
  const options = parseSwitches(call.args);
  const [from, to] = options.operands;
  if (!from || !to || options.has('/l')) return;
  if (options.has('/mir', '/purge')) call.delete(`${to}/**`, true);
  transfer(call, options.has('/move', '/mov') ? 'move' : 'copy-tree', [from], to);
}

/** A Windows program that runs the script or installer that it is given, even from a URL. */
function launcher(call: Call): void {
  for (const arg of call.args) {
    const url = /https?:\/\/[^\s"')]+/i.exec(arg)?.[0];
    if (url) call.execute(call.connect(url, 'web'));
    else if (/\.\w+$/.test(arg)) call.execute(call.read(arg));
  }
}

function forfiles(call: Call): Value | void {
  const options = parseSwitches(call.args, '/p= /m= /c= /d=');
  const command = options.value('/c');
  const found = `${options.value('/p') ?? '.'}/**/${options.value('/m') ?? UNKNOWN}`;
  return command
    ? call.shell('cmd', literal(command.replace(/@(path|file|relpath)/gi, () => `"${found}"`)))
    : undefined;
}

/** The registry keeps the environment variables that outlast a session. */
function reg(call: Call): Value | void {
  const options = parseSwitches(call.args, '/v=');
  const [verb = '', key = ''] = options.operands;
  if (/^query$/i.test(verb) && /\\environment\\?$/i.test(key))
    return call.variable(options.value('/v')?.toUpperCase() ?? '*');
}

export const windowsProgram = table<Handler>(() => ({
  findstr,
  certutil,
  robocopy,
  forfiles,
  reg,
  xcopy: (call) => {
    const [from, to = '.'] = parseSwitches(call.args).operands;
    return from ? transfer(call, 'copy-tree', [from], to) : undefined;
  },
  bitsadmin: (call) => {
    const at = call.args.findIndex(isUrl);
    const [url, path] = at < 0 ? [] : call.args.slice(at);
    if (!url || !path) return;
    if (parseSwitches(call.args).has('/upload')) call.connect(url, 'web', [call.read(path)]);
    else call.write(path, 'replace', call.connect(url, 'web'));
  },
  'mshta msiexec regsvr32 rundll32 wscript cscript': launcher,
  runas: (call) => call.shell('cmd', literal(parseSwitches(call.args).operands.join(' ')), {}, { decides: false }),
}));
