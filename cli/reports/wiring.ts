// How install and update describe a pin, and what each agent gets from it.
import { AGENT_NAMES } from '../../core/agents.ts';
import { briefPath } from '../../core/repo/outputs.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { isUrl } from '../../core/repo/source-address.ts';
import type { SourceChange } from '../../core/sources/changes.ts';
import { describeLayer } from '../../core/sources/layers.ts';
import { count, formatBytes } from '../../core/text.ts';
import type { Delivery } from '../../renderers/index.ts';
import type { Pinned } from '../../wiring/platform/pin.ts';
import { table } from './table.ts';
import { writtenData } from './written.ts';

export function deliveryLines(deliveries: readonly Delivery[]): string[] {
  const rows = deliveries.map(({ agent, via, always, scoped, onRequest, bytes }) => {
    const others = [scoped > 0 && `${scoped} scoped`, onRequest > 0 && `${onRequest} on request`].filter(Boolean);
    const rules = count(always + scoped + onRequest, 'rule') + (others.length > 0 ? ` (${others.join(', ')})` : '');
    return [AGENT_NAMES[agent], rules, formatBytes(bytes), via.length > 0 ? `via ${via.join(', ')}` : ''];
  });
  return table(rows, '  ');
}

export function privateLines(deliveries: readonly Delivery[]): string[] {
  const byHook = deliveries.filter(({ agent, via }) => via.includes(briefPath(agent)));
  return [
    '',
    'This install is private: git sees none of it, so other clones, worktrees, cloud agents and CI get nothing.',
    ...byHook.map(
      ({ agent }) => `${AGENT_NAMES[agent]} gets its rules from the hook, and so none while its hooks do not run.`,
    ),
  ];
}

export function changeLines(changes: readonly SourceChange[]): string[] {
  return table(
    changes.map(({ change, kind, name, origin }) => [change, kind, name, `(${describeLayer(origin)})`]),
    '  ',
  );
}

/** The notes are for when a repo gets its platform: at every update they would be noise. */
export function pinLines(pinned: Pinned, { withNotes }: { withNotes: boolean }): string[] {
  const { config, commit, target, hasProjectLayer, groups } = pinned;
  const note = (text: string): string[][] => (withNotes && !config.private ? [['', text]] : []);
  const layers = hasProjectLayer
    ? `shared/ and consumers/${config.project}/`
    : `shared rules only: the platform has no consumers/${config.project}/`;
  return table(
    [
      ['Platform', config.source],
      ...(isUrl(config.source)
        ? []
        : note('It has no remote URL, so colleagues can check this repo but not update it.')),
      [
        'Pin',
        `${shortId(config.commit)}${target.tag ? ` (${target.tag})` : ''} "${commit.subject}" by ${commit.author}`,
      ],
      ...note("That commit's author and message are stored in this repo."),
      ['Project', `${config.project} (${layers})`],
      ...(groups.length > 0 ? [['Groups', groups.join(', ')]] : []),
    ],
    '  ',
  );
}

export function pinData(result: Pinned, dryRun: boolean): object {
  const { root, config, from, hasProjectLayer, changes, deliveries, commit } = result;
  const { source, project, agents } = config;
  return {
    root,
    source,
    project,
    agents,
    commit: config.commit,
    from,
    author: commit.author,
    subject: commit.subject,
    hasProjectLayer,
    private: config.private,
    groups: result.groups,
    changes,
    deliveries,
    ...writtenData(result, dryRun),
  };
}
