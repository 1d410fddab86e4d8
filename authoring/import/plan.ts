// Decides where each imported rule and skill goes. Nothing that is in the platform is ever replaced.
import { posix } from 'node:path';
import { withHeaderLines } from '../../core/formats/front-matter-edit.ts';
import { shortDiff } from '../../core/diff.ts';
import { error, hasErrors, warning, type Finding } from '../../core/findings.ts';
import { ruleFields } from '../../core/sources/kinds/rules.ts';
import { layerName } from '../../core/sources/layers.ts';
import { sourceId } from '../../core/sources/layout.ts';
import type { Layer, Rule, Skill, SourceFile } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { SKILL_FILE } from '../../core/sources/skill.ts';
import { quoteArgument } from '../../core/text.ts';
import { documentText, placedSources, ruleContent, skillContent, type Content, type Placed } from '../content.ts';
import { countLines, LONGEST_RULE_LINES } from '../lint/files.ts';
import { projectRoot } from '../platform.ts';
import { projectLayers, workTreeLayers, type WorkTree } from '../work-tree.ts';
import { findReferences } from '../references.ts';
import { likeness } from '../similarity.ts';
import type { Edited } from './earlier.ts';
import { absolutePath, type Original } from './find.ts';
import { slugify } from './formats.ts';
import { rulesHolding } from './match.ts';
import type { Reading } from './read.ts';
import { splitAtHeadings } from './split.ts';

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

/** A rule or skill on its way in. */
interface Arrival extends Content {
  kind: 'rules' | 'skills';
  name: string;
  filesAs: (name: string) => SourceFile[];
}

const textFile = (path: string, text: string): SourceFile => ({ path, bytes: Buffer.from(text), executable: false });

function ruleArrival(rule: Rule, comments: readonly string[]): Arrival {
  const text = documentText(
    {
      ...ruleFields(rule),
      links: findReferences(rule.body).links.length > 0 ? posix.join('repo', rule.linkBase ?? '') : undefined,
    },
    rule.body,
    comments,
  );
  return {
    ...ruleContent(rule),
    kind: 'rules',
    name: rule.name,
    filesAs: (name) => [textFile(`rules/${name}.md`, text)],
  };
}

function skillArrival(skill: Skill): Arrival {
  const textAs = (name: string): string =>
    name === skill.name ? skill.saved : withHeaderLines(skill.saved, new Map([['name', `name: ${name}`]]));
  const filesAs = (name: string): SourceFile[] => [
    textFile(`skills/${name}/${SKILL_FILE}`, textAs(name)),
    ...skill.sideFiles.map((file) => ({ ...file, path: `skills/${name}/${file.path}` })),
  ];
  return { ...skillContent(skill), kind: 'skills', name: skill.name, filesAs };
}

function incomingSources({ original, converted, skill }: Reading, split: boolean): Arrival[] {
  if (!converted) return skill ? [skillArrival(skill)] : [];
  const { rule, comments } = converted;
  // A short file in a rules folder is one rule already.
  const worthSplitting =
    original.named || original.format.id === 'instructions' || countLines(rule.body) > LONGEST_RULE_LINES;
  const sections = split && worthSplitting ? splitAtHeadings(rule.body) : [];
  if (sections.length < 2) return [ruleArrival(rule, comments)];
  return sections.map(({ title, body }, index) => {
    const name = title ? slugify(`${original.folder}${title}`, rule.name) : rule.name;
    const description =
      title && rule.description ? `${title.replace(/\s+/g, ' ')}: ${rule.description}` : rule.description;
    return ruleArrival({ ...rule, name, description, body }, index === 0 ? comments : []);
  });
}

function clashFinding(original: Original, arrival: Arrival, rival: Placed | undefined, source: Placed): Finding {
  const by = rival
    ? `by ${rival.fullPath}, which ${rival.text === arrival.text ? 'is identical' : 'differs'}`
    : 'by a file that is not a source';
  const related = rival && rival.text !== arrival.text && likeness(rival.body, arrival.body) > 0.3;
  return warning('name-taken', `The name "${arrival.name}" is taken ${by}, so this is ${source.fullPath}.`, {
    path: absolutePath(original),
    diff: related ? shortDiff(rival.text, arrival.text, [rival.fullPath, source.fullPath]) : undefined,
    fix: related ? 'Merge the two if they are one rule.' : 'Give it a better name if you like.',
  });
}

/** Every source of the platform by layer, growing as the import is planned. */
export type Holdings = Map<string, { layer: Layer; sources: Placed[] }>;

function findHolders(arrival: Arrival, seen: readonly Placed[]): Placed[] {
  const { rule } = arrival;
  if (!rule) return seen.filter(({ kind, text }) => kind === arrival.kind && text === arrival.text).slice(0, 1);
  const holding = rulesHolding(
    rule,
    seen.flatMap((source) => source.rule ?? []),
  );
  return seen.filter((source) => source.rule && holding.includes(source.rule));
}

function place(
  arrival: Arrival,
  original: Original,
  tree: WorkTree,
  holdings: Holdings,
  options: ImportOptions,
  edited: readonly Edited[],
): { entries: Entry[]; findings: Finding[] } {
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
  const entries = findHolders(arrival, [...seen, ...earlier.map(({ was }) => was)]).map((source): Entry => {
    const now = earlier.find(({ was }) => was === source)?.now;
    return now
      ? { original, source: now, status: 'edited', was: source.rule }
      : { original, source, status: 'present' };
  });
  if (entries.length > 0) return { entries, findings: [] };

  // A shared name must be free in every project.
  const rivals = project === undefined ? [...holdings.values()].flatMap(({ sources }) => sources) : seen;
  const [copy] = project === undefined ? findHolders(arrival, rivals).filter(({ body }) => body === arrival.body) : [];
  if (copy) {
    const fix = `Move it with \`valox promote ${quoteArgument(`${copy.layer.kind === 'group' ? copy.layer.root : layerName(copy.layer)}/${copy.path}`)}\`.`;
    const message = `Not imported: it is already ${copy.fullPath}, and that project would get it twice.`;
    return { entries: [], findings: [error('held-by-project', message, { path: absolutePath(original), fix })] };
  }
  const taken = new Map(rivals.map((source) => [sourceId(source), source]));
  const { kind } = arrival;
  const pathOf = (name: string): string => `${kind}/${name}${kind === 'rules' ? '.md' : ''}`;
  let name = arrival.name;
  for (let number = 2; taken.has(sourceId({ kind, name })) || options.isOccupied(`${root}/${pathOf(name)}`); number++)
    name = `${arrival.name}-${number}`;

  const files = arrival.filesAs(name);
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

export function planImport(
  tree: WorkTree,
  readings: readonly Reading[],
  options: ImportOptions,
): { entries: Entry[]; holdings: Holdings; findings: Finding[] } {
  const holdings: Holdings = new Map(
    workTreeLayers(tree).map((layer) => [layer.root, { layer, sources: placedSources(layer) }]),
  );
  const shared = holdings.get(tree.shared.root)?.sources ?? [];
  const edited = [...holdings.values()].flatMap(({ layer, sources }) =>
    options.editedIn(layer, [...shared, ...sources]),
  );
  const placed = readings.flatMap((reading) =>
    incomingSources(reading, options.split).map((arrival) =>
      place(arrival, reading.original, tree, holdings, options, edited),
    ),
  );
  return {
    holdings,
    entries: placed.flatMap(({ entries }) => entries),
    findings: placed.flatMap(({ findings }) => findings),
  };
}
