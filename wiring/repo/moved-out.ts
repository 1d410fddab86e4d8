// The repo's own files from which `adopt` or `import --remove-originals` moved something to the platform. The list is
// committed, so that `uninstall` can tell in any clone that it takes away what the repo once had.
import { warning, type Finding } from '../../core/findings.ts';
import { formatJson } from '../../core/formats/json.ts';
import { fields } from '../../core/formats/records.ts';
import { parseSettings } from '../../core/formats/settings.ts';
import { parseRepoConfig } from '../../core/repo/config.ts';
import { WIRED, type RepoView } from '../../core/repo/outputs.ts';
import { decodeText, quoteArgument, someOf } from '../../core/text.ts';
import { placesHolding } from '../../renderers/guest/places.ts';

export const MOVED_OUT = `${WIRED.folder}/moved-out.json`;

function movedOut(repo: RepoView): string[] {
  const bytes = repo.linkTarget(MOVED_OUT) === undefined ? repo.read(MOVED_OUT) : undefined;
  const { version, paths } = fields(bytes && parseSettings(decodeText(bytes), MOVED_OUT).value);
  return version === 1 && Array.isArray(paths) ? paths.filter((path) => typeof path === 'string') : [];
}

/** The list with `paths` added. A skill is named by its folder. */
export function withMovedOut(repo: RepoView, paths: readonly string[]): Buffer {
  return Buffer.from(formatJson({ version: 1, paths: placesHolding([...movedOut(repo), ...paths]) }));
}

function installAgain(repo: RepoView): string {
  const config = parseRepoConfig(repo.read(WIRED.config) ?? Buffer.alloc(0)).value;
  if (!config) return 'valox install';
  const { source, commit, project, agents } = config;
  const words = ['--source', source, '--ref', commit, '--project', project, '--agents', agents.join()];
  return `valox install ${words.map(quoteArgument).join(' ')}`;
}

export function takenAwayFindings(repo: RepoView, dryRun: boolean): Finding[] {
  const paths = movedOut(repo);
  if (paths.length === 0) return [];
  const message = `What was moved to the platform from ${someOf(paths)} was this repo's own, and ${dryRun ? 'would go' : 'went'} with Valox.`;
  const fix = dryRun
    ? 'To keep it as plain files, run `valox eject` instead.'
    : `To have it back as plain files, run \`${installAgain(repo)}\`, then \`valox eject\`.`;
  return [warning('own-content-removed', message, { fix })];
}
