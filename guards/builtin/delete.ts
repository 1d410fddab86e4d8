import type { Delete, Write } from '../effects/model.ts';
import { deletesFiles } from './support/areas.ts';
import { matchesCommandTable, named, toolWords } from './support/commands.ts';
import { parseGitRun } from './support/git.ts';
import { defineGuard, earlier, type Scene } from './support/guard.ts';
import { couldBeAnywhere, isInside, isTemporary, shown } from './support/places.ts';
import { sqlStatements } from './support/data/sql.ts';

const REMOVERS = [
  'docker|podman|nerdctl rm|rmi',
  'docker|podman|nerdctl container|image|network|builder|buildx|compose rm|remove|prune',
  'gh|glab * delete',
  'gh api -X|--method=delete',
  'aws s3 rm',
  'gsutil rm',
  'gcloud storage rm',
  'rclone delete|deletefile',
  'redis-cli|valkey-cli del|unlink',
  'conda|mamba|micromamba env remove',
  'conda|mamba|micromamba remove --all',
  'clear-recyclebin|trash-empty',
  'gio trash|remove !--list|--restore',
];

function madeInThisCall(target: Delete, scene: Scene): boolean {
  const isNew = (path: string): boolean => isTemporary(path, scene) || scene.disk?.exists(path) === false;
  return earlier(target, scene).some((effect) =>
    effect.kind === 'write'
      ? isInside(effect.path, target.path, scene.place) && effect.from === undefined && isNew(effect.path)
      : effect.kind === 'run' && effect.program === 'mktemp' && isTemporary(target.path, scene),
  );
}

/** `: > file` is also how a new file is made, which loses nothing. */
function empties({ by, how, path }: Write, scene: Scene): boolean {
  if (!by || how !== 'replace') return false;
  // A size other than zero is how an image or a test file is made.
  if (by.program === 'truncate' && by.args.some((arg) => /^(-s|--size=)?\+?[1-9]\d*[a-z]{0,3}$/i.test(arg)))
    return scene.disk?.exists(path) === true;
  if (/^(truncate|clear-content)$/.test(by.program)) return true;
  const writesNothing =
    /^((:|true)( |$)|(echo -n|printf)$)/.test([by.program, ...by.args].join(' ').trim()) ||
    (/^(cat|cp)$/.test(by.program) && by.args[0] === '/dev/null');
  return writesNothing && !isTemporary(path, scene) && scene.disk?.exists(path) !== false;
}

export default defineGuard({
  id: 'delete',
  standard: 'off',
  rank: 270,
  area: deletesFiles,
  advice: 'Check that it is no longer needed.',
  delete(effect, scene) {
    const { path, movedTo } = effect;
    if (movedTo !== undefined || scene.madeInSession(path) || madeInThisCall(effect, scene)) return false;
    return `deletes ${couldBeAnywhere(path) ? 'files that are chosen as it runs' : shown(path, scene)}`;
  },
  write: (write, scene) =>
    empties(write, scene) && !scene.madeInSession(write.path) && `empties ${shown(write.path, scene)}`,
  run(run) {
    const git = parseGitRun(run);
    if (git?.subcommand === 'tag' && git.options.has('-d', '--delete')) return 'deletes a tag';
    if (sqlStatements(run).some((statement) => /^(delete|drop) /.test(statement))) return 'deletes from a database';
    return matchesCommandTable(run, REMOVERS) && `deletes with ${named(run)}`;
  },
  mcp: ({ name, server }, { effects }) =>
    /(^|_)delete(_|$)/.test(toolWords(name)) &&
    !effects.some(({ kind }) => kind === 'delete') &&
    `deletes with ${server}'s tool ${name}`,
});
