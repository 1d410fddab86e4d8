import type { Call, Handler } from '../call.ts';
import { ALL_BUT_SOME, UNKNOWN, type Write } from '../model.ts';
import { type Options, parseParameters } from '../options.ts';
import { pack, unpack } from '../programs/archives.ts';
import { transfer, writeAll } from '../programs/files.ts';
import { setEnv } from '../scope.ts';
import { derive, join, valueLines, listing, literal, type Value } from '../values.ts';

const PATH = '-Path= -LiteralPath= -lp= -PSPath= -FilePath=';
const SELECT = '-Filter= -Include= -Exclude=';

interface Bound {
  options: Options;
  paths: string[];
  /** The operands that are left after the path. */
  rest: string[];
}

/** Finds a cmdlet's paths: named, else piped in (unless the pipe brings its content), else its first operand. */
export function bind(call: Call, spec: string = '', pipesContent: boolean = false): Bound {
  const options = parseParameters(call.args, `${spec} ${PATH} ${SELECT} -Encoding= -Credential= -Stream=`);
  const named = options.values('-Path', '-LiteralPath', '-lp', '-PSPath', '-FilePath');
  const rest = [...options.operands];
  if (named.length === 0 && call.stdin && !pipesContent) return { options, paths: [...valueLines(call.stdin)], rest };
  const paths = (named.length > 0 ? named : rest.splice(0, 1)).flatMap((list) => list.split(','));
  return {
    options,
    paths: paths.map((path) => path.replace(/^(Microsoft\.PowerShell\.Core\\)?FileSystem::/i, '')),
    rest,
  };
}

/** The name or glob in an `Env:` path. */
function envName(path: string): string | undefined {
  const name = /^env:[\\/]?(.*)/i.exec(path)?.[1];
  return name === undefined ? undefined : name.toUpperCase() || '*';
}

/** The globs for what `-Filter`, `-Include` and `-Exclude` select below these paths; absent where none is given. */
function selection(call: Call, { options }: Bound, paths: string[], filter?: string): string[] | undefined {
  const names = [...options.values('-Filter', '-Include'), ...(filter ? [filter] : [])].flatMap((list) =>
    list.split(','),
  );
  // Everything but git's own folder is still the whole work tree.
  if (names.length === 0 && options.values('-Exclude').some((list) => list !== '.git')) names.push(ALL_BUT_SOME);
  call.scope.trace.spend(names.length * paths.length);
  return names.length === 0
    ? undefined
    : paths.flatMap((path) => names.map((name) => `${path.replace(/(^|[\\/])\*$/, '$1.')}/**/${name}`));
}

function getChildItem(call: Call): Value {
  const bound = bind(call, '-Recurse -Force -File -Directory -Name -Hidden -Depth= -Attributes=');
  const paths = bound.paths.length > 0 ? bound.paths : [/\/env:$/i.test(call.scope.cwd) ? 'env:' : '.'];
  const names = paths.flatMap((path) => envName(path) ?? []);
  if (names.length > 0)
    return bound.options.has('-Name') ? literal(UNKNOWN) : derive(names.map((name) => call.variable(name)));
  if (call.run.program === 'get-item') return listing(paths);
  const deep = bound.options.has('-Recurse');
  const children = (path: string): string => {
    if (!/[*?]|(^|[^.\\/])\.[a-z]\w*$|\.env/i.test(path)) return deep ? `${path}/**/*` : `${path}/*`;
    return deep && !path.endsWith('*') ? path.replace(/[^\\/]{1,255}$/, '**/$&') : path;
  };
  return {
    ...listing(selection(call, bound, paths, bound.rest[0]) ?? paths.map(children)),
    unset: call.unsetBehind(paths[0]!),
  };
}

function getContent(call: Call): Value {
  const { paths } = bind(call, '-TotalCount= -Tail= -Head= -First= -Last= -Raw -ReadCount= -Delimiter= -Header=');
  const contents = paths.map((path) => {
    const name = envName(path);
    return name ? call.variable(name) : call.read(path);
  });
  return join(contents, '\n');
}

function removeItem(call: Call): Value {
  const bound = bind(call, '-Recurse -Force -rf -fr');
  const { options, paths, rest } = bound;
  if (options.has('-WhatIf')) return literal('');
  // Habits from other shells: `rm -rf a b` and `rd /s /q a`.
  const all = [...paths, ...rest];
  const targets = all.filter((path) => !/^\/[sqf]$/i.test(path));
  const recursive = options.has('-Recurse', '-rf', '-fr') || all.some((path) => /^\/s$/i.test(path));
  for (const path of selection(call, bound, targets) ?? targets) {
    // Every file at every depth is the whole tree.
    if (path.endsWith('/**/*')) call.delete(`${path.slice(0, -4)}*`, true);
    else call.delete(path, recursive);
  }
  return literal('');
}

function copyItem(call: Call): Value | void {
  const { options, paths, rest } = bind(call, '-Destination= -NewName= -Recurse -Force -ToSession= -FromSession=');
  if (options.has('-WhatIf')) return;
  const { program } = call.run;
  const to = options.value('-Destination', '-NewName') ?? rest[0] ?? '.';
  if (options.has('-ToSession')) return call.connect(UNKNOWN, 'ssh', [call.input(paths, true)]);
  if (program === 'rename-item')
    return join(paths.map((path) => transfer(call, 'move', [path], /[\\/]/.test(to) ? to : `${path}/../${to}`)));
  return transfer(call, program === 'move-item' ? 'move' : options.has('-Recurse') ? 'copy-tree' : 'copy', paths, to);
}

const writer =
  (how: Write['how']): Handler =>
  (call) => {
    const { options, paths, rest } = bind(
      call,
      '-Value= -InputObject= -Append -Force -NoNewline -Width= -Variable= -Delimiter=',
      true,
    );
    if (options.has('-WhatIf')) return;
    const given = options.value('-Value', '-InputObject') ?? rest[0];
    const content = (given === undefined ? call.stdin : call.valueOf(given)) ?? literal('');
    for (const name of paths.flatMap((path) => envName(path) ?? [])) setEnv(call.scope, name, content);
    writeAll(call, paths, options.has('-Append') ? 'append' : how, derive([content], `${content.text}\n`));
    return call.run.program === 'tee-object' ? content : literal('');
  };

function newItem(call: Call): Value {
  const { options, paths, rest } = bind(call, '-ItemType= -Type= -Name= -Value= -Target= -Force', true);
  const name = options.value('-Name');
  const targets = name ? (paths.length > 0 ? paths : ['.']).map((path) => `${path}/${name}`) : [...paths, ...rest];
  const value = options.value('-Value', '-Target');
  const type = options.value('-ItemType', '-Type') ?? (call.run.program === 'new-item' ? 'file' : 'directory');
  if (options.has('-WhatIf')) return literal('');
  if (value !== undefined && /link|junction/i.test(type)) transfer(call, 'copy', [value], targets[0]);
  else if (value !== undefined) writeAll(call, targets, 'replace', call.valueOf(value));
  else writeAll(call, targets, options.has('-Force') && /^f/i.test(type) ? 'replace' : 'create');
  return listing(targets);
}

function selectString(call: Call): Value {
  const options = parseParameters(
    call.args,
    `-Pattern= ${PATH} ${SELECT} -Context= -Encoding= -InputObject= -Quiet -List`,
  );
  const paths = [
    ...options.values('-Path', '-LiteralPath'),
    ...options.operands.slice(options.has('-Pattern') ? 0 : 1),
  ].flatMap((list) => list.split(','));
  // Files that are piped in are searched, where text that is piped in is searched itself.
  const piped = call.stdin?.text === UNKNOWN ? (call.stdin.items ?? []) : [];
  const content = call.input(paths.length > 0 ? paths : piped);
  return derive(options.has('-Quiet') ? [] : [content]);
}

function archive(call: Call): Value {
  const { options, paths, rest } = bind(call, '-DestinationPath= -CompressionLevel=');
  const to = options.value('-DestinationPath') ?? rest[0];
  return call.run.program === 'compress-archive'
    ? pack(call, paths, to ?? UNKNOWN)
    : unpack(call, call.input(paths), to);
}

/** The cmdlets that work on files. */
export const itemCmdlets = (): Record<string, Handler> => ({
  'get-childitem get-item': getChildItem,
  'get-content import-csv import-clixml format-hex': getContent,
  'remove-item': removeItem,
  'copy-item move-item rename-item': copyItem,
  'set-content set-item out-file tee-object clear-content export-csv export-clixml start-transcript': writer('replace'),
  'add-content': writer('append'),
  'new-item mkdir md': newItem,
  'select-string': selectString,
  'compress-archive expand-archive': archive,
});
