// Writes guards/generated/, so that a guard or a command says all about itself in its own file: the list of guards, the
// list of their cases, and which commands an agent may run. The hook gets the last as data, and loads no command.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const generated = join(root, 'guards/generated');

function writeModule(name, ...lines) {
  writeFileSync(join(generated, name), ['// Written by scripts/generate-tables.mjs.', ...lines, ''].join('\n'));
}

function writeGuardLists() {
  const ids = readdirSync(join(root, 'guards/builtin'))
    .filter((file) => /^[\w-]+\.ts$/.test(file) && file !== 'index.ts')
    .map((file) => file.replace('.ts', ''))
    .sort();
  const variable = (id) => `${id.replace(/-(.)/g, (_, letter) => letter.toUpperCase())}Guard`;
  const imports = (ending) => ids.map((id) => `import ${variable(id)} from '../builtin/${id}${ending}';`);
  writeModule(
    'guards.ts',
    ...imports('.ts'),
    'export const GUARDS = [',
    ...ids.map((id) => `  ${variable(id)},`),
    '];',
  );
  writeModule(
    'case-tables.ts',
    "import type { GuardTable } from '../cases/rows.ts';",
    ...imports('.cases.ts'),
    'export const GUARD_TABLES: Readonly<Record<string, GuardTable>> = {',
    ...ids.map((id) => `  '${id}': ${variable(id)},`),
    '};',
  );
}

/** See `CommandAccess`. */
function commandAccess(command) {
  if (command.commands) {
    const subcommands = Object.entries(command.commands).map(([name, each]) => [name, commandAccess(each)]);
    return { subcommands: Object.fromEntries(subcommands), default: command.default };
  }
  if (!command.agentsMayRun) return {};
  const options = Object.entries(command.options ?? {});
  const flags = (property) => options.filter(([, spec]) => spec[property]).map(([name]) => `--${name}`);
  const listed = (names) => (names.length > 0 ? names : undefined);
  return {
    allowed: true,
    takesOperands: command.args && true,
    valueOptions: listed(flags('value')),
    personOnlyOptions: listed(flags('personOnly')),
  };
}

function writeCommandAccess(access) {
  writeModule(
    'command-access.ts',
    "import type { CommandAccess } from '../builtin/support/command-access.ts';",
    `export const COMMAND_ACCESS: Readonly<Record<string, CommandAccess>> = ${JSON.stringify(access, null, 2)};`,
  );
}

async function readCommandAccess() {
  const outfile = join(generated, 'commands.cjs');
  await build({
    absWorkingDir: root,
    entryPoints: ['cli/all-commands.ts'],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    logLevel: 'error',
    define: { VALOX_BUILD: '{ "folder": "." }', 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
  });
  const { ALL_COMMANDS } = createRequire(import.meta.url)(outfile);
  rmSync(outfile);
  const access = {};
  for (const [name, load] of Object.entries(ALL_COMMANDS)) access[name] = commandAccess((await load()).default);
  return access;
}

/** Needs the compiled schemas, which the commands import. */
export async function generateTables() {
  mkdirSync(generated, { recursive: true });
  writeGuardLists();
  // Some commands import the guards, so the table must exist before they can be read.
  writeCommandAccess({});
  writeCommandAccess(await readCommandAccess());
}
