import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { parseOptions } from '../options.ts';
import { derive, literal, type Value } from '../values.ts';

/** Unpacks an archive into a folder, under names that only the archive knows. */
export function unpack(call: Call, archive: Value, folder: string = '.'): Value {
  const content = derive([archive]);
  call.write(`${folder}/${UNKNOWN}`, 'replace', content);
  if (content.untrusted) call.scope.trace.unpacked = { folder: call.path(folder), content };
  return literal(UNKNOWN);
}

export function pack(call: Call, paths: readonly string[], archive: string = '-'): Value {
  const content = derive(paths.map((path) => call.read(path, true)));
  if (archive === '-') return content;
  call.write(archive, 'replace', content);
  return literal(UNKNOWN);
}

function tar(call: Call): Value {
  const args = call.args.map((arg, at) => (at === 0 && arg[0] !== '-' ? `-${arg.replace(/f(.+)/, '$1f')}` : arg));
  const options = parseOptions(
    args,
    '-f= -C= -T= -X= -I= --file= --directory= --exclude= --files-from= --strip-components= --create --extract --to-stdout --remove-files',
  );
  const archive = options.value('-f', '--file') ?? '-';
  const folder = options.value('-C', '--directory');
  if (options.has('-c', '-r', '-u', '--create')) {
    const paths = options.operands.map((path) => (folder && !/^([/~]|\w:)/.test(path) ? `${folder}/${path}` : path));
    if (options.has('--remove-files')) for (const path of paths) call.delete(path, true, call.path(archive));
    return pack(call, paths, archive);
  }
  const content = call.read(archive);
  if (!options.has('-x', '--extract')) return literal(UNKNOWN);
  return options.has('-O', '--to-stdout') ? derive([content]) : unpack(call, content, folder);
}

function compress(call: Call): Value {
  const options = call.options('-S= -o= --stdout --decompress');
  const content = derive([call.input(options.operands)]);
  if (options.operands.length === 0 || options.has('-c', '--stdout')) return content;
  const expands = options.has('-d', '--decompress') || call.run.program.includes('un');
  const suffix = { gzip: '.gz', bzip2: '.bz2', zstd: '.zst' }[call.run.program] ?? '.xz';
  for (const path of options.has('-l', '-t') ? [] : options.operands) {
    call.write(expands ? path.replace(/\.\w+$/, '') : path + suffix, 'replace', content);
  }
  return literal(UNKNOWN);
}

export const archiver = table<Handler>(() => ({
  'tar bsdtar gtar': tar,
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd': compress,
  zip: (call) => {
    const excluded = call.args.findIndex((arg) => arg === '-x' || arg === '--exclude');
    const [archive, ...paths] = parseOptions(
      call.args.slice(0, excluded < 0 ? undefined : excluded),
      '-P= -b=',
    ).operands;
    return archive ? pack(call, paths, archive) : undefined;
  },
  unzip: (call) => {
    const options = call.options('-d= -P=');
    const content = call.input(options.operands.slice(0, 1));
    if (options.has('-p', '-c')) return derive([content]);
    return options.has('-l', '-t', '-v', '-Z') ? undefined : unpack(call, content, options.value('-d'));
  },
  '7z 7za': (call) => {
    const options = call.options('-o? -p? -x? -m? -t?');
    const [action, archive = '', ...paths] = options.operands;
    if (action === 'a') return pack(call, paths, archive);
    return action === 'x' || action === 'e' ? unpack(call, call.read(archive), options.value('-o')) : undefined;
  },
}));
