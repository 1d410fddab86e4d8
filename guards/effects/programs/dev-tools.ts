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
    writeAll(
      call,
      operands.filter((path) => FAR_PATH.test(path)),
      'edit',
    );
  };

/** Records the registry that a package manager is pointed at, in place of its usual one. */
export function contactsRegistry(call: Call): void {
  if (call.args.includes('config')) return;
  const options = call.options('-i= --index-url= --extra-index-url= --registry= --index=');
  for (const { value = '' } of options.given) if (isUrl(value)) call.connect(value, 'web');
}

function pip(call: Call): void {
  contactsRegistry(call);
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

export const devTool = table<Handler>(() => ({
  'black isort rustfmt': rewriter(),
  'prettier biome gofmt goimports shfmt': rewriter('-w', '--write'),
  'eslint stylelint oxlint': rewriter('--fix'),
  ruff: rewriter('format', '--fix'),
  'clang-format autopep8 yapf': rewriter('-i', '--in-place'),
  pip,
  'dpkg rpm': installsFile,
}));
