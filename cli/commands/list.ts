import { listingFor } from '../../authoring/listing.ts';
import { error } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { contextCost, formatCost, estimateTokens } from '../../core/sources/cost.ts';
import { layerName } from '../../core/sources/layers.ts';
import { resolveSources, tellsAgentsNothing } from '../../core/sources/resolve.ts';
import { count } from '../../core/text.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import { defineCommand } from '../command.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { groupLines, projectLines, sourceData, sourceLines } from '../reports/list.ts';

export default defineCommand({
  summary: 'Show what a project gets, from which layer, at what context cost',
  options: {
    project: { value: 'NAME', help: "the project; by default the wired repo's, else what all projects get" },
    pinned: { help: "show the wired repo's pin, not the platform's work tree" },
    source: SOURCE_OPTION,
  },
  agentsMayRun: true,
  examples: ['valox list', 'valox list --project shop --json', 'valox list --pinned'],
  run({ options, cwd, computer }) {
    const { from, project, layers, projects, groups, findings: unread } = listingFor(cwd, options, computer);
    const { sources, excluded, findings } = resolveSources([...layers, ...readMachineLayer(computer, project).layers]);
    const total = [...(projects ?? []), ...(groups ?? [])].reduce((sum, { rules }) => sum + Math.max(rules, 0), 0);
    if (total === 0 && tellsAgentsNothing(sources))
      findings.push(
        error('no-rules', 'Zero rules resolve.', {
          fix: 'Write shared/rules/<name>.md in the platform, or bring rules in with `valox import`.',
        }),
      );

    const taken = layers.filter(({ kind }) => kind === 'group').map(layerName);
    const leftOut = excluded.map(({ origin }) => origin.path);
    const bytes = contextCost(sources);
    const place = 'platform' in from ? `the work tree of ${from.platform}` : `the pin, ${shortId(from.commit)}`;
    return {
      findings: [...unread, ...findings],
      data: {
        ...from,
        project,
        ...sourceData(sources),
        cost: { bytes, tokens: estimateTokens(bytes) },
        projects,
        groups: groups ?? taken.map((name) => ({ name })),
        excluded: leftOut,
      },
      lines: [
        `${project === undefined ? 'Every project' : `Project "${project}"`} gets, from ${place}:`,
        '',
        ...sourceLines(sources),
        '',
        `${count(sources.rules.length, 'rule')} and ${count(sources.skills.length, 'skill')}. Context in every session: ${formatCost(bytes)}.`,
        ...(leftOut.length > 0 ? [`Excluded by project.yaml: ${leftOut.join(', ')}.`] : []),
        ...groupLines(groups),
        ...projectLines(projects),
      ],
    };
  },
});
