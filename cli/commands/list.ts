import { listingFor, type Listing } from '../../authoring/listing.ts';
import { error } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { contextCost, formatCost, estimateTokens } from '../../core/sources/cost.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { count, formatBytes } from '../../core/text.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import { defineCommand } from '../command.ts';
import { table } from '../reports/table.ts';
import { SOURCE_OPTION } from '../options/platform.ts';
import { sourceData, sourceLines } from '../reports/list.ts';

function projectLines(projects: Listing['projects'] = []): string[] {
  const rows = projects.map(({ name, rules, skills, bytes }) => [
    name,
    String(rules),
    String(skills),
    `+${formatBytes(bytes)}`,
  ]);
  return rows.length > 0
    ? [
        '',
        'Each project adds its own; --project NAME lists them.',
        ...table([['PROJECT', 'RULES', 'SKILLS', 'CONTEXT'], ...rows]),
      ]
    : [];
}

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
    const { from, project, layers, projects, findings: unread } = listingFor(cwd, options, computer);
    const { sources, findings } = resolveSources([...layers, ...readMachineLayer(computer, project).layers]);
    const total = sources.rules.length + (projects ?? []).reduce((sum, { rules }) => sum + rules, 0);
    if (total === 0)
      findings.push(
        error('no-rules', 'Zero rules resolve.', {
          fix: 'Write shared/rules/<name>.md in the platform, or bring rules in with `valox import`.',
        }),
      );

    const bytes = contextCost(sources);
    const place = 'platform' in from ? `the work tree of ${from.platform}` : `the pin, ${shortId(from.commit)}`;
    return {
      findings: [...unread, ...findings],
      data: { ...from, project, ...sourceData(sources), cost: { bytes, tokens: estimateTokens(bytes) }, projects },
      lines: [
        `${project === undefined ? 'Every project' : `Project "${project}"`} gets, from ${place}:`,
        '',
        ...sourceLines(sources),
        '',
        `${count(sources.rules.length, 'rule')} and ${count(sources.skills.length, 'skill')}. Context in every session: ${formatCost(bytes)}.`,
        ...projectLines(projects),
      ],
    };
  },
});
