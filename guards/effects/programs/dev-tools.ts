import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { FAR_PATH, writeAll, writesOutputs } from './files.ts';

const SETTINGS_FILES = '-c= --config= --ignore-path= --settings-path= --config-path= --plugin=';
const ONLY_REPORTS = ['--check', '--check-only', '--diff', '--dry-run'];

/**
 * A formatter or linter that rewrites its operands, always or when given one of `switches`.
 * Only paths that may lead out of the folder count: `prettier --write .` is no edit of each guarded file below it.
 */
const rewriter =
  (...switches: string[]): Handler =>
  (call) => {
    writesOutputs(call);
    const { operands } = call.options(SETTINGS_FILES);
    const given = (arg: string): boolean => call.args.includes(arg);
    if (ONLY_REPORTS.some(given) || (switches.length > 0 && !switches.some(given))) return;
    const hasLeft = !`${call.scope.cwd}/`.startsWith(`${call.path(call.scope.trace.place.cwd)}/`);
    writeAll(
      call,
      operands.filter((path) => hasLeft || FAR_PATH.test(path)),
      'edit',
    );
  };

/** Records the registry that a package manager is pointed at, in place of its usual one. */
export function contactsRegistry(call: Call): void {
  if (call.args.includes('config')) return;
  const options = call.options('-i= --index-url= --extra-index-url= --registry= --index=');
  for (const { value = '' } of options.given) if (isUrl(value)) call.connect(value, 'web');
}

/** `cargo new ../x`, `uv venv ~/x` and their kin make the folder that they are given. */
export function scaffolds(call: Call): void {
  writesOutputs(call);
  const [verb = '', folder = ''] = call.options('-p= --python= --name=').operands;
  if (/^(new|init|venv)$/.test(verb) && FAR_PATH.test(folder)) call.write(folder, 'create');
}

function pip(call: Call): void {
  contactsRegistry(call);
  if (call.args[0] === 'download') for (const url of call.args.filter(isUrl)) call.connect(url, 'web');
  const folders = call
    .options('-t= -d= --target= --dest= --prefix=')
    .values('-t', '-d', '--target', '--dest', '--prefix');
  writeAll(call, folders, 'create');
}

/** Installing a package file runs the scripts in it. */
function installsFile(call: Call): void {
  const options = call.options();
  if (!options.has('-i', '-U', '--install') || options.has('-q')) return;
  for (const path of options.operands) call.execute(isUrl(path) ? call.connect(path, 'web') : call.read(path));
}

/** Runs or installs the local files among its arguments, which matters where this call downloaded them. */
function runsOwnFiles(call: Call): void {
  for (const path of call.args) if (call.scope.trace.files.has(call.path(path))) call.execute(call.read(path));
}

function make(call: Call): void {
  if (!call.args.includes('install')) return;
  const folders = call.args.flatMap((arg) => /^(?:DESTDIR|PREFIX)=(.+)/i.exec(arg)?.[1] ?? []);
  writeAll(call, folders, 'create');
}

function cmake(call: Call): void {
  const folders = call.options('-B= --build= --prefix=').values('-B', '--build', '--prefix');
  writeAll(
    call,
    folders.filter((path) => FAR_PATH.test(path)),
    'create',
  );
}

export const devTool = table<Handler>(() => ({
  'black isort rustfmt': rewriter(),
  'prettier biome gofmt goimports shfmt': rewriter('-w', '--write'),
  'eslint stylelint oxlint': rewriter('--fix'),
  ruff: rewriter('format', '--fix'),
  'clang-format autopep8 yapf': rewriter('-i', '--in-place'),
  pip,
  'dpkg rpm': installsFile,
  'apt apt-get dnf yum zypper gdebi installer add-appxpackage': runsOwnFiles,
  go: (call) => (call.args[0] === 'run' ? runsOwnFiles(call) : writesOutputs(call)),
  'cargo rails django-admin': scaffolds,
  make,
  cmake,
}));
