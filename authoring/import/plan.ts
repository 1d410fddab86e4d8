// Decides where each imported source goes. Nothing that is in the platform is ever replaced.
import { shortDiff } from '../../core/diff.ts';
import { error, hasErrors, warning, type Finding } from '../../core/findings.ts';
import { layerName } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer, Rule } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { quoteArgument } from '../../core/text.ts';
import { placedSources, type Placed } from '../content.ts';
import { projectRoot } from '../platform.ts';
import { projectLayers, workTreeLayers, type WorkTree } from '../work-tree.ts';
import { likeness } from '../similarity.ts';
import { incomingSources, isInOrderByName, type Arrival, type Incoming } from './arrivals.ts';
import type { Edited } from './earlier.ts';
import { absolutePath, type Original } from './find.ts';
import { rulesHolding } from './match.ts';
import { neededBy, type Reading } from './read.ts';
import { isSameConnection } from './servers.ts';

interface ImportOptions {
  /** The project that an original goes to; undefined for shared/. */
  projectOf: (original: Original) => string | undefined;
  split: boolean;
  editedIn: (layer: Layer, current: readonly Placed[]) => Edited[];
  /** Whether something that is not a source, such as a file that git ignores, is at a path of the platform. */
  isOccupied: (path: string) => boolean;
}

export interface Entry {
  original: Original;
  /** The source that now holds the text. */
  source: Placed;
  /** `edited`: an earlier import brought it, and the source has been changed since. */
  status: 'imported' | 'renamed' | 'present' | 'edited';
  /** For `edited`, the rule as it was imported. */
  was?: Rule;
}

export const isNew = ({ status }: Entry): boolean => status === 'imported' || status === 'renamed';

function clashFinding(original: Original, arrival: Arrival, rival: Placed | undefined, source: Placed): Finding {
  const by = rival
    ? `by ${rival.fullPath}, which ${rival.text === arrival.text ? 'is identical' : 'differs'}`
    : 'by a file that is not a source';
  const related = rival && rival.text !== arrival.text && likeness(rival.body, arrival.body) > 0.3;
  return warning('name-taken', `The name "${arrival.name}" is taken ${by}, so this is ${source.fullPath}.`, {
    path: absolutePath(original),
    diff: related ? shortDiff(rival.text, arrival.text, [rival.fullPath, source.fullPath]) : undefined,
    fix: related
      ? `Merge the two if they are one${source.rule?.agents ? ', and delete its "agents" key' : ''}.`
      : 'Give it a better name if you like.',
  });
}

/** Every source of the platform by layer, growing as the import is planned. */
export type Holdings = Map<string, { layer: Layer; sources: Placed[] }>;

function findHolders(arrival: Arrival, reading: Reading, seen: readonly Placed[]): Placed[] {
  const { rule, server } = arrival;
  const isSameServer = ({ layer, name, files }: Placed): boolean =>
    name === server?.name &&
    resolveSources([{ ...layer, files }]).sources.servers.some((each) =>
      isSameConnection(each.connection, server.connection),
    );
  const isSame = (source: Placed): boolean => (server ? isSameServer(source) : source.text === arrival.text);
  if (!rule) return seen.filter((source) => source.kind === arrival.kind && isSame(source)).slice(0, 1);
  const holding = rulesHolding(
    rule,
    seen.flatMap((source) => source.rule ?? []),
    neededBy(reading),
  );
  return seen.filter((source) => source.rule && holding.includes(source.rule));
}

interface Planning {
  tree: WorkTree;
  holdings: Holdings;
  options: ImportOptions;
  edited: readonly Edited[];
}

interface Placement {
  entries: Entry[];
  findings: Finding[];
}

function place(arrival: Arrival, reading: Reading, order: string | undefined, planning: Planning): Placement {
  const { tree, holdings, options, edited } = planning;
  const { original } = reading;
  const project = options.projectOf(original);
  const root = project === undefined ? 'shared' : projectRoot(project);
  const home = holdings.get(root) ?? { layer: { kind: 'project', root, files: [] }, sources: [] };
  holdings.set(root, home);
  const visible = projectLayers(tree, project).layers;
  const seen = [...holdings.values()]
    .filter((each) => each === home || visible.includes(each.layer))
    .flatMap(({ sources }) => sources);
  const earlier = edited.filter(
    ({ was }) => was.layer.root === root || visible.some((layer) => layer.root === was.layer.root),
  );
  const entries = findHolders(arrival, reading, [...seen, ...earlier.map(({ was }) => was)]).map((source): Entry => {
    const now = earlier.find(({ was }) => was === source)?.now;
    return now
      ? { original, source: now, status: 'edited', was: source.rule }
      : { original, source, status: 'present' };
  });
  if (entries.length > 0) return { entries, findings: [] };

  // A shared name must be free in every project.
  const rivals = project === undefined ? [...holdings.values()].flatMap(({ sources }) => sources) : seen;
  const [copy] =
    project === undefined ? findHolders(arrival, reading, rivals).filter(({ body }) => body === arrival.body) : [];
  if (copy) {
    const fix = `Move it with \`valox promote ${quoteArgument(`${copy.layer.kind === 'group' ? copy.layer.root : layerName(copy.layer)}/${copy.path}`)}\`.`;
    const message = `Not imported: it is already ${copy.fullPath}, and that project would get it twice.`;
    return { entries: [], findings: [error('held-by-project', message, { path: absolutePath(original), fix })] };
  }
  const taken = new Map(rivals.map((source) => [sourceId(source), source]));
  const { kind } = arrival;
  const pathOf = (name: string): string => arrival.filesAs(name)[0]?.path.split('/', 2).join('/') ?? name;
  const isTaken = (name: string): boolean =>
    taken.has(sourceId({ kind, name })) || options.isOccupied(`${root}/${pathOf(name)}`);
  let name = arrival.name;
  // A server's name is part of its tools' names, so it cannot change.
  if (kind === 'mcp' && isTaken(name)) {
    const message = `The MCP server ${name} stays where it is: ${taken.get(sourceId(arrival))?.fullPath ?? 'another'} has its name, and differs.`;
    const fix = 'Make the two the same or rename one, then import again.';
    return { entries: [], findings: [warning('not-imported', message, { path: absolutePath(original), fix })] };
  }
  for (let number = 2; isTaken(name); number++) name = `${arrival.name}-${number}`;

  const files = arrival.filesAs(name, order);
  const [source] = placedSources({ ...home.layer, files });
  const problems = resolveSources([{ ...home.layer, files }]).findings;
  if (!source || hasErrors(problems) || source.text !== arrival.text) {
    const message = `Not imported: it would not read back the same. ${problems[0]?.message ?? ''}`.trim();
    return { entries: [], findings: [error('not-representable', message, { path: absolutePath(original) })] };
  }
  home.sources.push(source);
  if (name === arrival.name) return { entries: [{ original, source, status: 'imported' }], findings: [] };
  return {
    entries: [{ original, source, status: 'renamed' }],
    findings: [clashFinding(original, arrival, taken.get(sourceId(arrival)), source)],
  };
}

/** Each section of a split file sorts after the one before, even where the platform had that one already. */
function placeInOrder({ reading, arrivals }: Incoming, planning: Planning): Placement[] {
  const isSplit = reading.converted !== undefined && arrivals.length > 1;
  let after = isInOrderByName(arrivals) ? undefined : `${reading.converted?.rule.name.replace(/-instructions$/, '')}-`;
  return arrivals.map((arrival, at) => {
    const number = String(at + 1).padStart(String(arrivals.length).length, '0');
    const placement = place(arrival, reading, isSplit && after ? after + number : undefined, planning);
    const held = placement.entries.findLast((entry) => !isNew(entry))?.source.rule;
    // An underscore sorts after the hyphen and the dot that may follow in that rule's file name.
    if (held && (held.order || after)) after = `${held.order ?? held.name.replace(/[ .].*/, '')}_`;
    return placement;
  });
}

export function planImport(
  tree: WorkTree,
  readings: readonly Reading[],
  options: ImportOptions,
): { entries: Entry[]; holdings: Holdings; incoming: Incoming[]; findings: Finding[] } {
  const holdings: Holdings = new Map(
    workTreeLayers(tree).map((layer) => [layer.root, { layer, sources: placedSources(layer) }]),
  );
  const shared = holdings.get(tree.shared.root)?.sources ?? [];
  const edited = [...holdings.values()].flatMap(({ layer, sources }) =>
    options.editedIn(layer, [...shared, ...sources]),
  );
  const incoming = incomingSources(readings, options.split);
  const placed = incoming.flatMap((each) => placeInOrder(each, { tree, holdings, options, edited }));
  const entries = placed.flatMap((each) => each.entries);
  return {
    holdings,
    entries,
    incoming,
    findings: placed.flatMap(({ findings }) => findings),
  };
}
