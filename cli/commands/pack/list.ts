import { groupSummaries } from '../../../authoring/listing.ts';
import { requirePack } from '../../../authoring/packs/local.ts';
import { packCost } from '../../../authoring/packs/review.ts';
import { locatePlatform } from '../../../authoring/platform.ts';
import { requireWorkTree } from '../../../authoring/work-tree.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { formatCost } from '../../../core/sources/cost.ts';
import { defineCommand } from '../../command.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { describeTakers } from '../../reports/list.ts';
import { describeContents } from '../../reports/pack.ts';
import { abbreviateNames } from '../../reports/proposals.ts';
import { table } from '../../reports/table.ts';

export const list = defineCommand({
  summary: 'Show each pack: its origin, commit, licence, cost and local edits',
  options: { source: SOURCE_OPTION },
  agentsMayRun: true,
  examples: ['valox pack list'],
  run({ options, cwd, computer, valox }) {
    const platform = locatePlatform(cwd, options.source, computer);
    const tree = requireWorkTree(platform);
    const packs = groupSummaries(tree)
      .filter(({ pack }) => pack)
      .map(({ name, everyone, projects }) => ({ ...requirePack(platform, tree, name), everyone, projects }));
    const lines = packs.flatMap(({ name, record, layer, edited, ...takers }) => [
      name,
      ...table(
        [
          [
            'From',
            `${record.url}${record.path ? `, ${record.path}/` : ''} at ${shortId(record.commit)}${record.ref ? ` (${record.ref})` : ''}`,
          ],
          ['Licence', record.licence ?? 'none stated'],
          ['Holds', `${describeContents(layer)}; ${formatCost(packCost(layer).bytes)} in every session`],
          ['For', describeTakers(takers)],
          ...(edited.length > 0 ? [['Edited here', abbreviateNames(edited)]] : []),
        ],
        '  ',
      ),
    ]);
    return {
      data: {
        platform,
        packs: packs.map(({ record, layer, ...pack }) => ({
          ...pack,
          ...record,
          files: undefined,
          cost: packCost(layer),
        })),
      },
      lines: packs.length > 0 ? lines : [`The platform has no pack. Add one with \`${valox} pack add URL\`.`],
    };
  },
});
