// The source and the layer that a person means.
import { ValoxError } from '../../core/findings.ts';
import { groupRoot, GROUPS_ROOT } from '../../core/sources/layers.ts';
import { HOOKS_FILE, POLICY_FILE } from '../../core/sources/layout.ts';
import type { Layer } from '../../core/sources/model.ts';
import { foldName } from '../../core/sources/names.ts';
import { didYouMean } from '../../core/suggest.ts';
import { placedSources, type Placed } from '../content.ts';
import { requireLayerName } from '../platform.ts';
import type { WorkTree } from '../work-tree.ts';

/** Any two names this short are near each other. */
const SHORT_NAME = 3;

/** `typed` is a name, or a path from the layer's root where a name is used by two kinds. */
export function findSource(layer: Layer, typed: string): Placed {
  const wanted = foldName(typed.replaceAll('\\', '/').replace(/\/(SKILL\.md)?$/, ''));
  if ([POLICY_FILE, 'policy', HOOKS_FILE, 'hooks.json'].includes(wanted))
    throw new ValoxError(
      `Each layer has its own ${typed}, so it does not move.`,
      'Move the entries that you want by hand.',
    );
  const sources = placedSources(layer);
  const spellings = ({ kind, name, path }: Placed): string[] => [
    name,
    `${kind}/${name}`,
    path,
    path.slice(kind.length + 1),
  ];
  const [found, ...others] = sources.filter((source) => spellings(source).map(foldName).includes(wanted));
  if (!found) {
    const near = didYouMean(
      typed,
      sources.map(({ name }) => name),
    );
    throw new ValoxError(`${layer.root} has no source named "${typed}".${near}`, 'See the names with `valox list`.');
  }
  if (others.length === 0) return found;
  const choices = [found, ...others].map(({ path }) => path).join(' or ');
  throw new ValoxError(
    `"${typed}" names more than one source in ${layer.root}.`,
    `In place of the name, write ${choices}.`,
  );
}

/** A path as it was typed, without what a shell's completion adds. */
export const cleanPath = (typed: string): string => typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');

/** The source at `GROUP/NAME` or `groups/GROUP/NAME`. Undefined when `path` does not start with a group. */
export function findInGroup({ groups }: WorkTree, path: string): Placed | undefined {
  const isExplicit = path.startsWith(`${GROUPS_ROOT}/`);
  const [name = '', ...inside] = path.split('/').slice(isExplicit ? 1 : 0);
  const group = groups.get(name);
  if (group && inside.length > 0) return findSource(group, inside.join('/'));
  if (!isExplicit) return undefined;
  if (group) throw new ValoxError(`"${path}" names no source.`, `Write ${group.root}/NAME.`);
  throw new ValoxError(
    `The platform has no group "${name}".${didYouMean(name, [...groups.keys()])}`,
    'See its groups with `valox list`.',
  );
}

/** The group that `--to` names. It is new if no group's name is near, or with `create`. */
export function targetGroup({ groups }: WorkTree, typed: string, create: boolean): Layer {
  const name = cleanPath(typed).replace(`${GROUPS_ROOT}/`, '');
  const names = [...groups.keys()];
  requireLayerName('group', name, names);
  const near = groups.has(name) || create || name.length <= SHORT_NAME ? '' : didYouMean(name, names);
  if (near) throw new ValoxError(`The platform has no group "${name}".${near}`, 'Correct the name, or add --create.');
  return groups.get(name) ?? { kind: 'group', root: groupRoot(name), files: [] };
}
