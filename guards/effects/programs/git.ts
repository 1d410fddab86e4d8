import { Call } from '../call.ts';
import { unsureCd } from '../conditions.ts';
import { UNKNOWN } from '../model.ts';
import { parseGit, parseOptions } from '../options.ts';
import { baseName } from '../paths.ts';
import { derive, listing, literal, type Value } from '../values.ts';
import { deleteAll, transfer, writeAll, writesOutputs } from './files.ts';
import { applyPatch } from './patch.ts';

const SUMMARIES = ['--stat', '--numstat', '--shortstat', '--name-only', '--name-status', '--quiet', '--no-patch', '-s'];

function show(call: Call, subcommand: string, args: string[]): Value {
  const options = parseOptions(
    args,
    '-n= -L= -S= -G= -U? -e= -A= -B= -C? --grep= --author= --since= --until= --format? --output= --patch',
  );
  const operands = options.operands.slice(subcommand === 'grep' && !options.has('-e') ? 1 : 0);
  // Without the repository, a revision cannot be told from a file. Reading one by mistake is harmless.
  const paths = operands
    .filter((operand) => !/\.\.(?!\/)|^:[!^(]/.test(operand))
    .map((operand) => operand.replace(/^(?![a-z]:[\\/])[^:]*:/i, ''));
  const content = derive(paths.map((path) => call.read(path)));
  const hidden =
    subcommand === 'log'
      ? !options.has('-p', '-u', '--patch')
      : subcommand === 'grep'
        ? options.has('-l', '-L', '-q', '-c', '--name-only', '--files-with-matches', '--count', '--quiet')
        : options.has(...SUMMARIES) || (subcommand === 'cat-file' && options.has('-e', '-t'));
  for (const path of options.values('--output')) call.write(path, 'replace', content);
  return hidden || options.has('--output') ? literal(UNKNOWN) : content;
}

const isRemote = (operand: string): boolean => /^((https?|ssh|git):\/\/|[\w.-]+@[\w.-]+:)/.test(operand);

/** Git's effects on named files and hosts. What its subcommands do to a repository is for the guards to judge. */
export function git(outer: Call): Value | void {
  const { subcommand, args, globals } = parseGit(outer.args);
  const scope = { ...outer.scope };
  const call = new Call(outer.run, outer.words, scope, outer.io);
  for (const folder of globals.values('-C')) outer.run.cwd = scope.cwd = call.path(folder);
  if (outer.run.unsureCd) outer.run.unsureCd = unsureCd(scope);

  if (/^(show|diff|log|blame|annotate|grep|cat-file)$/.test(subcommand)) return show(call, subcommand, args);
  if (subcommand[0] === '!') return call.shell('bash', literal([subcommand.slice(1), ...args].join(' ')));
  const options = parseOptions(
    args,
    '-b= -B= -o= -c= --branch= --depth= --origin= --config= --reference= --output= --cached --dry-run',
  );
  const { operands } = options;
  switch (subcommand) {
    case 'rm':
      return deleteAll(call, options.has('--cached', '-n', '--dry-run') ? [] : operands, options.has('-r'));
    case 'mv':
      return transfer(call, 'move', operands.slice(0, -1), operands.at(-1));
    case 'apply':
      return options.has('--check', '--stat', '--cached') ? undefined : applyPatch(call, call.input(operands).text);
    case 'rev-parse':
      return args.includes('--show-toplevel') ? literal(call.path(scope.trace.place.cwd)) : undefined;
    case 'ls-files':
      return listing(
        operands.length > 0 ? operands.map((operand) => (operand.includes('*') ? operand : UNKNOWN)) : [UNKNOWN],
      );
    case 'archive':
    case 'bundle': {
      const content = derive([call.read('.', true)]);
      const target =
        subcommand === 'bundle' ? operands[0] === 'create' && operands[1] : options.value('-o', '--output');
      return target ? call.write(target, 'replace', content) : content;
    }
    case 'rebase':
      return derive(
        parseOptions(args, '-x= --exec=')
          .values('-x', '--exec')
          .map((command) => call.shell('bash', literal(command), {}, { decides: false })),
      );
    case 'bisect':
    case 'submodule':
      if (!/^(run|foreach)$/.test(operands[0] ?? '')) break;
      return call.shell(
        'bash',
        literal(parseOptions(args.slice(args.indexOf(operands[0]!) + 1), '', true).operands.join(' ')),
        {},
        { decides: false },
      );
    case 'format-patch':
      return writesOutputs(call);
    case 'init':
      return writeAll(call, operands, 'create');
    case 'worktree':
      return writeAll(call, operands[0] === 'add' ? operands.slice(1, 2) : [], 'create');
    case 'clone':
      if (operands[0]) call.write(operands[1] ?? baseName(operands[0]).replace(/\.git$/, ''), 'create');
      break;
    default:
  }
  if (/^(clone|fetch|pull|push|ls-remote|submodule)$/.test(subcommand)) {
    for (const address of operands.filter(isRemote)) call.connect(address, 'git');
  }
}
