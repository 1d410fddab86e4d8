import { AGENTS, HEADLESS_AGENTS } from '../../core/agents.ts';
import type { Delete, Run, Write } from '../effects/model.ts';
import { baseName, resolvePath } from '../effects/paths.ts';
import { changesFiles } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { parseGitRun } from './support/git.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { changesBlock, ownFile } from './support/own-files.ts';
import { changedServer, commandedServer } from './support/own-servers.ts';
import { shown } from './support/places.ts';
import { isValoxCommand, personOnlyCommand } from './support/valox-commands.ts';
import { globCouldBe } from './support/wildcard.ts';

const VALOX = /^valox(\.([cm]?js|ps1))?(@.*)?$/i;
const HOOK = /(^|[\\/])(\.valox|valox[\\/]\w+|valox)[\\/]hook\.cjs$/i;
const RUNTIMES = /^(node|nodejs|bun|deno|tsx)$/;

const REMOVERS = [
  `${HEADLESS_AGENTS.map((id) => AGENTS[id].program).join('|')} plugin|plugins ... disable|uninstall|remove|rm +valox|valox@*|--all`,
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
  if (script < 0) return undefined;
  const told = args.slice(script + 1);
  // As the argument of another script, `valox` may be only a name or a folder.
  const isArgument = /^[^-].*\.[cm]?[jt]s$/.test(args[0]!) && script > 0;
  return isArgument && !told.some(isValoxCommand) ? undefined : told;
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

function touchesServer(effect: Write | Delete, scene: Scene): Offence {
  const server = changedServer(effect, scene);
  return server && `could change Valox's MCP server ${server} in ${shown(effect.path, scene)}`;
}

export default defineGuard({
  id: 'self-protection',
  standard: 'deny',
  rank: 20,
  area: changesFiles,
  advice:
    'Only a person may do that, so ask the user. You may edit the sources in the platform repo and run `valox sync`.',
  run(run, scene) {
    const args = valoxArguments(run);
    const reserved = args && personOnlyCommand(args);
    if (reserved) return `runs \`valox ${reserved}\``;
    if (RUNTIMES.test(run.program) && run.args.some((arg) => HOOK.test(arg)))
      return "calls Valox's hook by hand, which could forge an event";
    const server = commandedServer(run, scene);
    if (server) return `changes the MCP server ${server}, which Valox manages`;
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
      from !== undefined && (/^(ln|mklink|new-item)$/.test(by?.program ?? '') || /\/valox\.cjs$/i.test(from));
    return (
      (aliases && touches('makes a second name for', from, scene, true)) ||
      touches('changes', path, scene, how === 'attributes') ||
      inFolder ||
      touchesServer(write, scene)
    );
  },
  delete: (effect, scene) =>
    changesBlock(effect, scene)
      ? "deletes AGENTS.md, which holds Valox's block"
      : touches('deletes', effect.path, scene, true) || touchesServer(effect, scene),
});
