import type { Actor } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { ALL_BUT_SOME, UNKNOWN, type Write } from '../model.ts';
import { baseName, tempFolder } from '../paths.ts';
import { derive, listing, literal, type Value } from '../values.ts';
import { fd, find } from './find.ts';
import { applyPatch } from './patch.ts';

/** Whether a destination is surely a folder. The disk is not consulted, so most plain names are not. */
function isFolder(actor: Actor, destination: string): boolean {
  const path = actor.path(destination);
  return (
    /(^|[\\/])\.{0,2}$/.test(destination) ||
    [actor.path('~'), actor.scope.cwd, tempFolder(actor.scope.trace.place)].includes(path)
  );
}

/** Copies, moves or links files to a destination, in any shell. */
export function transfer(
  actor: Actor,
  how: 'copy' | 'copy-tree' | 'move',
  sources: readonly string[],
  destination: string | undefined,
): Value {
  if (!destination) return literal('');
  const into = sources.length > 1 || sources.some((source) => source.includes('*')) || isFolder(actor, destination);
  for (const source of sources) {
    const from = actor.path(source);
    const target = into && !/[\\/]\.$/.test(source) ? `${destination}/${baseName(from)}` : destination;
    actor.write(target, 'replace', actor.read(source, how !== 'copy'), { from });
    if (how === 'move')
      actor.delete(source, destination === '/dev/null', destination === '/dev/null' ? undefined : actor.path(target));
  }
  return literal('');
}

function copy(call: Call): Value {
  const { program } = call.run;
  const options = call.options(
    `-t= -S= --target-directory= --suffix= --recursive --archive ${program === 'install' ? '-m= -o= -g= --mode=' : ''}`,
  );
  const { operands } = options;
  if (program === 'install' && options.has('-d')) return writeAll(call, operands, 'create');
  const folder = options.value('-t', '--target-directory');
  const destination = folder ? `${folder}/` : program === 'ln' && operands.length === 1 ? '.' : operands.pop();
  const tree = options.has('-r', '-R', '-a', '--recursive', '--archive');
  return transfer(call, program === 'mv' ? 'move' : tree ? 'copy-tree' : 'copy', operands, destination);
}

export function writeAll(actor: Actor, paths: readonly string[], how: Write['how'], content?: Value): Value {
  for (const path of paths) actor.write(path, how, content);
  return literal('');
}

export function deleteAll(actor: Actor, paths: readonly string[], recursive: boolean): Value {
  for (const path of paths) actor.delete(path, recursive);
  return literal('');
}

function dd(call: Call): Value {
  const named = (key: string): string[] =>
    call.args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(key.length));
  const content = derive([call.input(named('if='))]);
  return named('of=').length > 0 ? writeAll(call, named('of='), 'replace', content) : content;
}

/** A path that starts at the root, at home or above the working directory. */
export const FAR_PATH = /^(\/|(~|\.\.|[a-z]:)[\\/])/i;

const OUTPUT_OPTION =
  /^(?:-o|--(?:out(?:put)?-?(?:file|dir|path)?|target-dir|junit-?xml|html|report(?:-file)?|log-?file|result-file|results-directory|output-directory))(?:=(.*))?$/i;

/** For a program with no handler: an output option whose value is plainly a path, as in `go build -o ~/bin/x`. */
export function writesOutputs(call: Call): void {
  for (const [at, arg] of call.args.entries()) {
    const option = OUTPUT_OPTION.exec(arg);
    const path = option && (option[1] ?? call.args[at + 1]);
    if (path && FAR_PATH.test(path)) call.write(path, 'replace');
  }
}

export const fileProgram = table<Handler>(() => ({
  rm: (call) => {
    const options = call.options('--recursive --help --version');
    return deleteAll(
      call,
      options.has('--help', '--version') ? [] : options.operands,
      options.has('-r', '-R', '--recursive'),
    );
  },
  'rmdir unlink': (call) => deleteAll(call, call.options().operands, false),
  'rimraf trash trash-put del-cli': (call) => deleteAll(call, call.options().operands, true),
  'shred srm': (call) => {
    const { operands } = call.options('-n= -s= --iterations= --size=');
    const isDevice = (path: string): boolean => path.startsWith('/dev/');
    writeAll(call, operands.filter(isDevice), 'replace');
    return deleteAll(
      call,
      operands.filter((path) => !isDevice(path)),
      call.args.includes('-r'),
    );
  },
  'cp mv ln install': copy,
  'mkdir touch mkfifo': (call) =>
    writeAll(call, call.options('-m= -d= -t= -r= --mode= --date= --reference=').operands, 'create'),
  'venv virtualenv': (call) => writeAll(call, call.options('-p= --python= --prompt=').operands, 'create'),
  truncate: (call) => writeAll(call, call.options('-s= -r= --size= --reference=').operands, 'replace'),
  'ssh-keygen': (call) => {
    const options = call.options('-f= -t= -b= -C= -N=');
    if (options.has('-t', '-b', '-N')) call.write(options.value('-f') ?? '~/.ssh/id_ed25519', 'create');
  },
  'split convert magick ffmpeg': (call) => {
    const [last = '', before = '-'] = call.args.toReversed();
    if (FAR_PATH.test(last) && !/^-|^(\d+\w?|identify)$/.test(before)) call.write(last, 'replace');
  },
  sponge: (call) => writeAll(call, call.options().operands, 'replace', call.stdin),
  'chmod chown chgrp chattr': (call) => {
    // A mode such as `-x` looks like an option.
    const operands = call.args.filter((arg) => !/^-(-.*|[RfvchHLP]+)$/.test(arg));
    return writeAll(call, operands.slice(call.args.some((arg) => arg.startsWith('--reference')) ? 0 : 1), 'attributes');
  },
  'vi vim nvim nano emacs ed ex': (call) => {
    const paths = call.options('-c= -u= -S= --cmd=').operands.filter((path) => path[0] !== '+');
    writeAll(call, paths, 'edit');
    // Unless it is scripted, an editor draws the file on the screen.
    return paths.length === call.args.length && !call.stdin ? derive([call.input(paths)]) : literal('');
  },
  patch: (call) => {
    const options = call.options('-p= -i= -d= -o= --input= --directory= --dry-run');
    const [target, patchFile = options.value('-i', '--input')] = options.operands;
    if (options.has('--dry-run')) return;
    const folder = options.value('-d', '--directory');
    if (folder && FAR_PATH.test(folder)) call.write(folder, 'edit');
    if (target) call.write(target, 'edit');
    else applyPatch(call, call.input(patchFile ? [patchFile] : []).text);
  },
  'apply_patch applypatch': (call) => applyPatch(call, call.args[0] ?? call.stdin?.text ?? ''),
  'dd dcfldd dc3dd': dd,
  find,
  'fd fdfind': fd,
  ls: (call) => {
    const options = call.options('-I= -w= --ignore= --hide=');
    const paths = options.operands.length > 0 ? options.operands : ['.'];
    const all = options.has('-I', '--ignore', '--hide') ? ALL_BUT_SOME : '*';
    return listing(
      paths.map((path) => (path === '.' ? all : /[*?]|\.\w+$/.test(path) || options.has('-d') ? path : UNKNOWN)),
    );
  },
  pwd: (call) => literal(`${call.scope.cwd}\n`),
  whoami: (call) => literal(`${baseName(call.path('~'))}\n`),
  mktemp: (call) => {
    const options = call.options('-p= --suffix=');
    const [template] = options.operands;
    const folder =
      options.value('-p') ?? (template && !options.has('-t', '--tmpdir') ? '.' : tempFolder(call.scope.trace.place));
    const name = template ?? `tmp.XXXXXX${call.run.step}`;
    return literal(call.path(name.startsWith('/') ? name : `${folder}/${name}`));
  },
  'realpath readlink cygpath wslpath': (call) => literal(call.path(call.options().operands[0] ?? UNKNOWN)),
  dirname: ({ args: [path = ''] }) =>
    literal(path.endsWith(UNKNOWN) ? UNKNOWN : path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.'),
  basename: ({ args }) => literal(args.length === 1 ? baseName(args[0]!) : UNKNOWN),
  which: (call) => literal(`${UNKNOWN}/${call.options().operands[0] ?? ''}`),
}));
