// Adding, updating and removing a pack, each as the work tree that it leads to.
import { join } from 'node:path';
import { shortDiff } from '../../core/diff.ts';
import { error, ValoxError, warning, type Finding } from '../../core/findings.ts';
import { contentHash } from '../../core/repo/manifest.ts';
import { sharedSources, sourcesNamed } from '../../core/sources/exclusions.ts';
import { groupRoot, isPack, PACK_RECORD } from '../../core/sources/layers.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { readProjectConfig } from '../../core/sources/project-config.ts';
import { didYouMean } from '../../core/suggest.ts';
import { decodeText, isBinary, quoteArgument } from '../../core/text.ts';
import { listFiles } from '../../host/files.ts';
import { withLayer, withProjectList } from '../groups/revise.ts';
import { projectRoot, requireLayerName } from '../platform.ts';
import { projectLayers, type WorkTree } from '../work-tree.ts';
import type { Incoming } from './incoming.ts';
import type { LocalPack } from './local.ts';

export function requireFreeName(platform: string, tree: WorkTree, name: string): void {
  requireLayerName('group', name, [...tree.groups.keys()]);
  const group = tree.groups.get(name);
  if (group && isPack(group))
    throw new ValoxError(
      `The platform already has the pack "${name}".`,
      `Run \`valox pack update ${quoteArgument(name)}\`, or give another --name.`,
    );
  if (group || listFiles(join(platform, groupRoot(name))).length > 0)
    throw new ValoxError(`${groupRoot(name)} is in the way.`, 'Give the pack another --name.');
}

/** A project that has no folder yet gets one, unless its name looks like a slip. `own` is the wired repo's. */
export function requireTakers(tree: WorkTree, projects: readonly string[], own: string | undefined): void {
  const known = [...tree.projects.keys()];
  for (const project of projects.filter((each) => !known.includes(each) && each !== own)) {
    requireLayerName('project', project, known);
    const near = didYouMean(project, known);
    if (near)
      throw new ValoxError(
        `The platform has no project "${project}".${near}`,
        `Correct the name, or make the folder ${projectRoot(project)}/.`,
      );
  }
}

/** Without `projects`, every project takes it. */
export function withPack(tree: WorkTree, name: string, layer: Layer, projects?: readonly string[]): WorkTree {
  const added = withLayer(tree, layer);
  if (!projects) return { ...added, forEveryone: [...tree.forEveryone, { name, path: PLATFORM_CONFIG }] };
  return projects.reduce((after, project) => {
    const own: Layer = after.projects.get(project) ?? { kind: 'project', root: projectRoot(project), files: [] };
    return withLayer(after, withProjectList(own, 'groups', { add: [name] }));
  }, added);
}

/** An exclusion of a source that has gone would be an error. */
function withoutDanglingExclusions(before: WorkTree, after: WorkTree): WorkTree {
  return [...after.projects].reduce((tree, [project, layer]) => {
    const finds = (where: WorkTree, entry: string): boolean =>
      sourcesNamed(entry, sharedSources(projectLayers(where, project).layers)).length > 0;
    const remove = readProjectConfig(layer)
      .exclude.map(({ name }) => name)
      .filter((entry) => finds(before, entry) && !finds(after, entry));
    return remove.length > 0 ? withLayer(tree, withProjectList(layer, 'exclude', { remove })) : tree;
  }, after);
}

export function withoutPack(tree: WorkTree, name: string): WorkTree {
  const groups = new Map([...tree.groups].filter(([each]) => each !== name));
  let after: WorkTree = { ...tree, groups, forEveryone: tree.forEveryone.filter((group) => group.name !== name) };
  for (const layer of tree.projects.values())
    if (readProjectConfig(layer).groups.some((group) => group.name === name))
      after = withLayer(after, withProjectList(layer, 'groups', { remove: [name] }));
  return withoutDanglingExclusions(tree, after);
}

function conflict(
  path: string,
  mine: SourceFile | undefined,
  theirs: SourceFile | undefined,
  keepEdits: boolean,
): Finding {
  const text = (file?: SourceFile): string => (file && !isBinary(file.bytes) ? decodeText(file.bytes) : '');
  const diff = shortDiff(text(mine), text(theirs), ['yours', "the pack's"]);
  const message = `You have ${mine ? 'edited' : 'deleted'} this file, and the pack has ${theirs ? 'changed' : 'removed'} it.`;
  return keepEdits
    ? warning('edit-kept', `${message} Yours is kept.`, { path, diff })
    : error('edit-conflicts', message, {
        path,
        diff,
        fix: 'Undo your edit, or keep it and take the rest with --keep-edits.',
      });
}

/** A file that was edited here stays as it is. Where the pack changed it too, that stops the update unless `keepEdits`. */
export function withUpdate(
  tree: WorkTree,
  local: LocalPack,
  incoming: Incoming,
  keepEdits: boolean,
): { after: WorkTree; findings: Finding[] } {
  const byPath = ({ files }: Layer): Map<string, SourceFile> => new Map(files.map((file) => [file.path, file]));
  const [mine, theirs] = [byPath(local.layer), byPath(incoming.layer)];
  const hash = (file?: SourceFile): string | undefined => file && contentHash(file.bytes);
  const findings: Finding[] = [];
  const files = [...new Set([...mine.keys(), ...theirs.keys()])].sort().flatMap((path) => {
    const [here, there] = [mine.get(path), theirs.get(path)];
    // With equal content the file stays, in the line endings of this checkout.
    if (here && there && hash(here) === hash(there)) return [{ ...here, executable: there.executable }];
    if (path === PACK_RECORD || hash(here) === local.record.files[path]) return there ?? [];
    const fullPath = `${local.layer.root}/${path}`;
    findings.push(
      hash(there) === local.record.files[path]
        ? warning('edit-kept', `You have ${here ? 'edited or added' : 'deleted'} this file, and that stands.`, {
            path: fullPath,
          })
        : conflict(fullPath, here, there, keepEdits),
    );
    return here ?? [];
  });
  return { after: withoutDanglingExclusions(tree, withLayer(tree, { ...local.layer, files })), findings };
}
