import { causedFindings, withLayer } from '../../../authoring/groups/revise.ts';
import { requirePack } from '../../../authoring/packs/local.ts';
import { withoutPack } from '../../../authoring/packs/plan.ts';
import { packWrites, writePack } from '../../../authoring/packs/write.ts';
import { locatePlatform } from '../../../authoring/platform.ts';
import { platformScope } from '../../../authoring/scope.ts';
import { requireWorkTree } from '../../../authoring/work-tree.ts';
import { error, hasErrors } from '../../../core/findings.ts';
import { asWriter } from '../../../host/transaction/index.ts';
import { defineCommand } from '../../command.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { describeContents, nextSteps } from '../../reports/pack.ts';

export const remove = defineCommand({
  summary: 'Delete a pack, and take it out of valox.yaml and each project.yaml',
  args: { '<name>': 'the pack' },
  options: { force: { help: 'delete the files that you edited or added there too' }, source: SOURCE_OPTION },
  writes: true,
  examples: ['valox pack remove superpowers'],
  run({ args: [typed = ''], options, cwd, computer, dryRun, valox }) {
    const platform = locatePlatform(cwd, options.source, computer);
    return asWriter(platformScope(platform, computer), dryRun, () => {
      const found = requireWorkTree(platform);
      const { name, layer, edited } = requirePack(platform, found, typed);
      const tree = withLayer(found, layer);
      const after = withoutPack(tree, name);
      const fix = `Move it out of ${layer.root}/, or add --force.`;
      const findings = [
        ...layer.files
          .filter(({ path }) => !options.force && edited.includes(path))
          .map(({ path }) =>
            error('edited', 'You have edited or added this file, and it would be lost.', {
              path: `${layer.root}/${path}`,
              fix,
            }),
          ),
        // Such as a rule of your own that names one of the pack's guards.
        ...causedFindings(tree, after).filter(({ severity }) => severity === 'error'),
      ];
      const data = { platform, name, removed: !hasErrors(findings) && !dryRun, dryRun };
      if (hasErrors(findings)) return { findings, data, lines: ['Nothing was removed.'] };
      const writes = packWrites(platform, tree, after, name);
      if (!dryRun) writePack(platform, writes, computer);
      const settings = writes.map(({ path }) => path).filter((path) => !path.startsWith(`${layer.root}/`));
      return {
        data,
        lines: [
          `${dryRun ? 'Would remove' : 'Removed'} the pack ${name} (${describeContents(layer)})${settings.length > 0 ? `, and its mentions in ${settings.join(', ')}` : ''}.`,
          ...(dryRun ? [] : nextSteps(platform, 'Remove a pack', valox)),
        ],
      };
    });
  },
});
