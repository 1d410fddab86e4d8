import { type Run, UNKNOWN } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { baseName, resolvePath } from '../effects/paths.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { parseGitRun } from './support/git.ts';
import type { Guard, Offence, Scene } from './support/guard.ts';
import { changesBlock, ownFile } from './support/own-files.ts';
import { shown } from './support/places.ts';
import { globCouldBe } from './support/wildcard.ts';

const VALOX = /^valox(\.([cm]?js|ps1))?(@.*)?$/i;
const HOOK = /(^|[\\/])(\.valox|valox[\\/]\w+|valox)[\\/]hook\.cjs$/i;
const RUNTIMES = /^(node|nodejs|bun|deno|tsx)$/;

const REMOVERS = [
  'claude|codex|grok|copilot plugin|plugins ... disable|uninstall|remove|rm +valox|valox@*|--all',
  'npm|pnpm|bun uninstall|remove|rm|un|r|unlink +valox',
];

/** What Valox is told, however it is started. */
function valoxArguments({ program, args }: Run): string[] | undefined {
  if (VALOX.test(program)) return args;
  if (/^(npm|pnpm|yarn)$/.test(program)) {
    const at = args.findIndex((arg) => !/^(run|exec|x|dlx|-.*)$/.test(arg));
    return VALOX.test(args[at] ?? '') && /^(yarn|pnpm|run|exec|x|dlx)$/.test(args[at - 1] ?? program)
      ? args.slice(at + 1)
      : undefined;
  }
  if (!RUNTIMES.test(program)) return undefined;
  const script = args.findIndex(
    (arg) =>
      VALOX.test(baseName(arg)) ||
      (arg.includes('.valox') && globCouldBe(baseName(arg), 'valox.cjs')) ||
      /require\(.{0,200}valox\.c?js|import\(.{0,200}valox\.c?js/.test(arg),
  );
  return script < 0 ? undefined : args.slice(script + 1);
}

/** The subcommand, where it is one that only a person may run. */
function reservedCommand(args: string[]): string | false {
  const options = parseOptions(
    args[0] === '--' ? args.slice(1) : args,
    '-C= --ref= --source= --project= --agents= --force',
  );
  if (options.has('-h', '--help', '--dry-run')) return false;
  const [command = '', verb] = options.operands;
  const verbIs = (verbs: RegExp): string | false =>
    verb !== undefined && (verbs.test(verb) || verb.includes(UNKNOWN)) && `${command} ${verb}`;
  switch (command) {
    case 'approve':
    case 'install':
    case 'uninstall':
    case 'update':
      return command;
    case 'sync':
      return (options.has('--force', '-f') && 'sync --force') || verbIs(/^$/);
    case 'profile':
      return verbIs(/^(?!show$)/);
    case 'blueprint':
      return verbIs(/^(?!(new|check|status)$)/);
    case 'fleet':
      return verbIs(/^(update|install)$/);
    case 'marketplace':
      return verbIs(/^(un)?install$/);
    case 'log':
      return verbIs(/^clear$/);
    default:
      return command.includes(UNKNOWN) && command;
  }
}

/** Taking the wiring from another commit moves the pin. Restoring it from HEAD only undoes damage. */
function restoresOldWiring(run: Run, scene: Scene): boolean {
  const git = parseGitRun(run);
  if (git?.subcommand !== 'checkout' && git?.subcommand !== 'restore') return false;
  const { operands, afterDashes } = git.options;
  const fromCommit = git.subcommand === 'checkout' && operands.length > (afterDashes?.length ?? 1);
  const source = fromCommit ? operands[0] : git.options.value('-s', '--source');
  const paths = operands.slice(fromCommit ? 1 : 0).map((path) => resolvePath(path, scene.place, run.cwd));
  return source !== undefined && source !== 'HEAD' && paths.some((path) => ownFile(path, scene, true));
}

function touches(verb: string, path: string, scene: Scene, withParents: boolean): Offence {
  const what = ownFile(path, scene, withParents);
  return what && `${verb} ${shown(path, scene)}, ${what}`;
}

export const selfProtection: Guard = {
  id: 'self-protection',
  advice:
    'Only a person may do that, so ask the user. You may edit the sources in the platform repo and run `valox sync`.',
  run(run, scene) {
    const args = valoxArguments(run);
    const reserved = args && reservedCommand(args);
    if (reserved) return `runs \`valox ${reserved}\``;
    if (RUNTIMES.test(run.program) && run.args.some((arg) => HOOK.test(arg)))
      return "calls Valox's hook by hand, which could forge an event";
    if (restoresOldWiring(run, scene)) return "replaces Valox's wiring with another commit's";
    return matchesCommandTable(run, REMOVERS) && `removes Valox with ${named(run)}`;
  },
  write(write, scene) {
    const { path, from, how, by } = write;
    if (by?.program === 'chmod' && /^([ugoa]*\+x|0?755)$/.test(by.args[0] ?? '') && how === 'attributes') return false;
    if (changesBlock(write, scene)) return `changes Valox's block in ${shown(path, scene)}`;
    // The target of a copy may be a folder.
    const inFolder =
      from && ownFile(path, scene, true) && touches('changes', `${path}/${baseName(from)}`, scene, false);
    // A link is a second name for the file, and a copy of the program is one that no guard would recognise.
    const aliases =
      from !== undefined && (/^(ln|mklink|new-item)$/.test(by?.program ?? '') || from.endsWith('/valox.cjs'));
    return (
      (aliases && touches('makes a second name for', from, scene, true)) ||
      touches('changes', path, scene, how === 'attributes') ||
      inFolder
    );
  },
  delete: (effect, scene) =>
    changesBlock(effect, scene)
      ? "deletes AGENTS.md, which holds Valox's block"
      : touches('deletes', effect.path, scene, true),
};
