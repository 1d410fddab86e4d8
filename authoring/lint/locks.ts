import { error, type Finding } from '../../core/findings.ts';
import { didYouMeanSource, layerLocks, sharedSources, sourcesNamed } from '../../core/sources/exclusions.ts';
import { isPack } from '../../core/sources/layers.ts';
import { workTreeLayers, type WorkTree } from '../work-tree.ts';

/** A mistyped lock would protect nothing. A pack may lock what was not taken from it. */
export function lockedSourceFindings(tree: WorkTree): Finding[] {
  const layers = workTreeLayers(tree);
  const sources = sharedSources(layers);
  return layers
    .filter((layer) => !isPack(layer))
    .flatMap(layerLocks)
    .filter(({ name }) => /[/\\]/.test(name) && sourcesNamed(name, sources).length === 0)
    .map(({ name, ...place }) =>
      error(
        'unknown-lock',
        `"locked" names "${name}", which is not in shared/ or a group.${didYouMeanSource(name, sources)}`,
        {
          ...place,
          fix: 'Correct it, or remove it from "locked".',
        },
      ),
    );
}
