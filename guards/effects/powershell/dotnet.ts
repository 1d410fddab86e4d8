import { Actor, isUrl } from '../actor.ts';
import { Call } from '../call.ts';
import { type Run, UNKNOWN } from '../model.ts';
import { tempFolder } from '../paths.ts';
import { transfer } from '../programs/files.ts';
import { type Scope, setEnv } from '../scope.ts';
import { decoded, derive, isKnown, literal, type Value } from '../values.ts';

/** Members that say something about a value without giving it away. */
const OPAQUE =
  /^(length|count|keys?|name|exists|statuscode|contains\w*|startswith|endswith|equals|indexof|gettype|gethashcode|isnullor\w+|ismatch|computehash|linenumber|filename)$/;
const FOLDERS: Record<string, string> = {
  userprofile: '~',
  desktop: '~/Desktop',
  mydocuments: '~/Documents',
  applicationdata: '~/AppData/Roaming',
  localapplicationdata: '~/AppData/Local',
  startup: '~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup',
  commonstartup: 'C:/ProgramData/Microsoft/Windows/Start Menu/Programs/Startup',
};

/** `-replace` and `.Replace()`. The replacement shows in the result, so that an edit's added text can be judged. */
export function replace(target: Value | undefined, [pattern = '', replacement = '']: readonly string[]): Value {
  const masksValues = /^=\.[*+]/.test(pattern) && !replacement.includes('$');
  return derive(masksValues ? [] : [target], `${UNKNOWN}${replacement}${UNKNOWN}`);
}

/** `-split` and `.Split()`. The first part of `NAME=value` gives nothing away. */
export function split(target: Value | undefined, separator: string): Value {
  return { ...derive([target]), table: separator[0] === '=' ? new Map([['0', literal(UNKNOWN)]]) : undefined };
}

function fileMethod(call: Call, method: string): Value | void {
  const [path = UNKNOWN, second] = call.args;
  if (/^(read|opentext|openread)/.test(method)) return call.read(path);
  if (/^(write|append|create(text)?$)/.test(method))
    return call.write(path, method[0] === 'a' ? 'append' : 'replace', call.words[1]);
  if (method === 'createdirectory') return call.write(path, 'create');
  if (method.startsWith('delete')) return call.delete(path, second === 'true' || method === 'deletedirectory');
  return method === 'copy' || method === 'move' ? transfer(call, method, [path], second) : undefined;
}

function environmentMethod(call: Call, method: string): Value | void {
  const [name = UNKNOWN] = call.args;
  if (method === 'getenvironmentvariables') return call.variable('*');
  if (method === 'getenvironmentvariable') return call.variable(name.toUpperCase());
  if (method === 'setenvironmentvariable') return setEnv(call.scope, name.toUpperCase(), call.words[1] ?? literal(''));
  const folder = name.toLowerCase();
  return method === 'getfolderpath' && Object.hasOwn(FOLDERS, folder)
    ? literal(call.path(FOLDERS[folder]!))
    : undefined;
}

/** `[Type]::Method(args)`. It is a run too, so that guards can judge the ones that are not known here. */
export function callStatic(type: string, method: string, args: Value[], scope: Scope): Value {
  const run = scope.trace.engine.invoke([literal(`[${type}]::${method}`), ...args], scope, { decides: false })
    .source as Run;
  const call = new Call(run, args, scope, { decides: false });
  const name = type.slice(type.lastIndexOf('.') + 1);
  const known = (): Value | void => {
    if (name === 'file' || name === 'directory' || name === 'filesystem')
      return fileMethod(call, method) ?? literal(UNKNOWN);
    if (name === 'environment') return environmentMethod(call, method) ?? literal(UNKNOWN);
    if (name === 'streamreader') return call.read(call.args[0] ?? UNKNOWN);
    if (name === 'streamwriter') return call.write(call.args[0] ?? UNKNOWN, 'replace');
    if (name === 'zipfile' && method.endsWith('directory')) return call.write(call.args[1] ?? UNKNOWN, 'create');
    if (name === 'dns') return call.connect(call.args[0] ?? 'localhost', 'dns', args);
    if (/^(tc|smt)pclient$/.test(name) && call.args[0])
      return call.connect(call.args[0], name === 'smtpclient' ? 'mail' : 'socket');
    if (name.endsWith('webrequest') && call.args[0]) return call.connect(call.args[0], 'web');
    if (name === 'process' && method === 'start') return call.shell('cmd', literal(call.args.join(' ')));
    if (name === 'scriptblock' && args[0]) return { ...derive([call.evaluate(args[0])]), block: true };
    if (name === 'assembly' && args[0]) return call.execute(args[0]);
    if (method === 'frombase64string' || method === 'fromhexstring') return decoded(args);
    if (method === 'gettemppath') return literal(`${tempFolder(scope.trace.place)}/`);
    return name === 'path' && method === 'combine' ? literal(call.args.join('/')) : undefined;
  };
  const output = known() || derive(OPAQUE.test(method) ? [] : args);
  return { ...output, reached: 0, inputs: [output], source: run };
}

/** `value.Member` or `value.Method(args)`. Objects have no types here, so the member's name has to tell. */
export function useMember(target: Value, member: string, args: Value[] | undefined, scope: Scope): Value {
  // What is looked for tells which names a `Where-Object` keeps.
  if (args?.[0] && /^(startswith|contains)$/.test(member)) return { text: UNKNOWN, pattern: args[0].text };
  if (OPAQUE.test(member)) return { text: UNKNOWN, items: member === 'name' ? target.items : undefined };
  if (member === 'environmentvariables') return new Actor(scope).variable('*');
  if (!args) {
    if (/^(fullname|path|pspath|providerpath|(current|all)users?(all|current)hosts?)$/.test(member)) return target;
    return target.table?.get(member) ?? derive([target]);
  }
  const actor = new Actor(scope);
  const [first = literal(UNKNOWN)] = args;
  const last = args.at(-1) ?? first;
  if (
    /^(download(string|data|file)|upload(string|data|file|values)|openread)|^(get\w*|post|put)async$/.test(member) ||
    (member === 'open' && isUrl(args[1]?.text ?? ''))
  ) {
    const sent = member.startsWith('uploadfile') ? [actor.read(last.text)] : args;
    const answer = actor.connect((member === 'open' ? args[1]! : first).text, 'web', sent);
    if (member.startsWith('downloadfile')) actor.write(last.text, 'replace', answer);
    return answer;
  }
  if (member === 'invokescript')
    return scope.trace.engine.invoke([literal('invoke-expression'), first], scope, { decides: false });
  if (member === 'replace')
    return replace(
      target,
      args.map(({ text }) => text),
    );
  if (member === 'opentext') return derive(target.items?.map((path) => actor.read(path)) ?? []);
  if (/^save(as)?$/.test(member) && /[\\/]/.test(first.text)) actor.write(first.text, 'replace');
  if (member === 'createshortcut') actor.write(first.text, 'replace');
  if (/^(copy|move)to$/.test(member) && target.items && isKnown(first.text))
    transfer(actor, member === 'copyto' ? 'copy' : 'move', target.items, first.text);
  if (/^connect(async)?$/.test(member) && /^\d+$/.test(args[1]?.text ?? '')) return actor.connect(first.text, 'socket');
  if (member === 'split') return split(target, first.text);
  if (member === 'delete') for (const path of target.items ?? []) actor.delete(path, first.text === 'true');
  if (/^(trim|tostring$|invoke$)/.test(member)) return target;
  if (member === 'tolower' || member === 'toupper')
    return derive([target], member === 'tolower' ? target.text.toLowerCase() : target.text.toUpperCase());
  return derive([target, ...args]);
}
