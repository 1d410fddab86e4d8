import { isAgentNote } from '../../core/agents/paths.ts';
import type { Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { resolvePath } from '../effects/paths.ts';
import { changesFiles } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { configChange, parseGitRun } from './support/git.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { couldBeAnywhere, fromHome, inProject, isTemporary, shown } from './support/places.ts';

const NOT_A_FILE = /^\/dev\/(null|zero|std(out|err)|tty\w*|fd\/|pts\/|tcp\/|udp\/)|^\/proc\/self\/fd\//;

const USER_SETTINGS = [
  'npm|pnpm config set|delete !--location=project',
  'npm|pnpm uninstall|remove|rm -g|--global',
  'npm link $',
  'go env -w|-u',
  'gh|gcloud config set',
  'aws configure set',
  'pip config set|unset !--site',
  'defaults write|delete',
];

const CHANGES_ITS_FOLDER = [
  'git add|commit|checkout|switch|restore|reset|merge|rebase|pull|cherry-pick|revert|apply|am',
  'git stash !list|show',
  'git init $',
  'npm|pnpm|yarn|bun install|i|ci|uninstall|remove|update|init',
  'cargo|uv|poetry|dotnet new|init',
  'git tag|branch * !-l|--list|--contains|--merged|--no-merged|--points-at|--sort|--format',
];

function outside(path: string, scene: Scene): Offence {
  if (inProject(path, scene) || couldBeAnywhere(path) || NOT_A_FILE.test(path) || isTemporary(path, scene))
    return false;
  return !isAgentNote(fromHome(path, scene) ?? '') && `changes ${shown(path, scene)}, outside the project`;
}

/** The folder that it works in. For git, `cwd` already follows `-C`. */
function workingFolder({ program, args, cwd }: Run, { place }: Scene): string {
  const options = parseOptions(program === 'git' ? [] : args, '-C= --prefix= --dir= --cwd=');
  return resolvePath(options.value('-C', '--prefix', '--dir', '--cwd') ?? '.', place, cwd);
}

export default defineGuard({
  id: 'outside-write',
  standard: 'off',
  rank: 290,
  area: changesFiles,
  advice: 'Keep files in the project or in the temporary folder where you can.',
  write: ({ path }, scene) => outside(path, scene),
  delete: ({ path }, scene) => outside(path, scene),
  run(run, scene) {
    if (run.remote) return false;
    const elsewhere = matchesCommandTable(run, CHANGES_ITS_FOLDER) && outside(workingFolder(run, scene), scene);
    if (elsewhere) return elsewhere;
    const git = parseGitRun(run);
    const changes = git
      ? git.options.has('--global', '--system') && configChange(git)
      : matchesCommandTable(run, USER_SETTINGS);
    return Boolean(changes) && `changes the user's settings with ${named(run)}`;
  },
});
