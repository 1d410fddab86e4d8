// Finds the pieces that are copies of each other, or of a source that the platform has.
import { firstHeading } from '../../../core/formats/markdown.ts';
import { compareText } from '../../../core/text.ts';
import { groupAlike, likeness } from '../../similarity.ts';
import { projectsHolding, type Cluster, type Draft, type Piece, type Version } from '../model.ts';
import { numbered } from './group-names.ts';
import { addedLines, comparableLines } from './lines.ts';

/** Equal for two drafts exactly when one can stand for the other. Agents call all but a rule by its name. */
export function wordingKey({ kind, name, scope, text }: Draft): string {
  return kind === 'rules' ? [kind, scope, ...comparableLines(text)].join('\n') : [kind, name, text].join('\n');
}

/** The lines that `copy` adds, where the rest of it could give way to `base`. Only a rule can be told in two parts. */
export function extraLines(base: Draft, copy: Draft): number[] | undefined {
  if (wordingKey(base) === wordingKey(copy)) return [];
  return base.kind === 'rules' && base.scope === copy.scope ? addedLines(base.text, copy.text) : undefined;
}

const holderCount = ({ pieces }: Version): number => projectsHolding(pieces).length;

function byStanding(a: Version, b: Version): number {
  return (
    Number(b.source !== undefined) - Number(a.source !== undefined) ||
    holderCount(b) - holderCount(a) ||
    a.draft.text.length - b.draft.text.length ||
    compareText(a.draft.text, b.draft.text)
  );
}

function collectVersions(pieces: readonly Piece[], existing: readonly Version[]): Version[] {
  const versions = new Map(
    existing.map((version) => [wordingKey(version.draft), { ...version, pieces: [] as Piece[] }]),
  );
  for (const piece of pieces) {
    const key = wordingKey(piece);
    if (!versions.get(key)?.pieces.push(piece)) versions.set(key, { draft: piece, pieces: [piece] });
  }
  return [...versions.values()].sort(byStanding);
}

function bucketed<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const buckets = new Map<string, T[]>();
  for (const item of items) if (!buckets.get(keyOf(item))?.push(item)) buckets.set(keyOf(item), [item]);
  return buckets;
}

/** Each source of the platform leads a group of its own, however like another it is. */
function splitBySource(group: readonly Version[]): Version[][] {
  const groups = group.filter(({ source }) => source).map((version): [Version, ...Version[]] => [version]);
  if (groups.length < 2) return [[...group]];
  for (const version of group.filter(({ source }) => !source)) {
    const closeness = ([leader]: [Version, ...Version[]]): number => likeness(leader.draft.text, version.draft.text);
    groups.reduce((best, each) => (closeness(each) > closeness(best) ? each : best)).push(version);
  }
  return groups;
}

function groupVersions(versions: readonly Version[]): Version[][] {
  const comparable = bucketed(versions, ({ draft }) => (draft.kind === 'rules' ? '' : `${draft.kind}/${draft.name}`));
  const groups = [...comparable.values()]
    .flatMap((bucket) => groupAlike(bucket.map((version) => ({ ...version.draft, body: version.draft.text, version }))))
    .flatMap((group) => splitBySource(group.map(({ version }) => version)));

  // A copy that has grown a lot is no longer alike, but still holds the rule under its heading.
  const isEstablished = ([leader]: Version[]): boolean => Boolean(leader && (leader.source ?? holderCount(leader) > 1));
  const established = bucketed(groups.filter(isEstablished), ([leader]) => leader?.draft.name ?? '');
  const homeOfGrown = ({ draft }: Version): Version[] | undefined =>
    established.get(draft.name)?.find(([leader]) => leader && extraLines(leader.draft, draft));
  return groups.map((group) =>
    isEstablished(group) ? group : group.filter((version) => !homeOfGrown(version)?.push(version)),
  );
}

const allPieces = (versions: readonly Version[]): Piece[] => versions.flatMap(({ pieces }) => pieces);

/**
 * Whether the first version is worth sharing with nobody asked. One repo's wording is, only if most repos with that
 * heading build on it: among many different "Commands", one is bound to be a part of another.
 */
function createSharingTest(pieces: readonly Piece[]): (versions: readonly Version[]) => boolean {
  const named = bucketed(pieces, ({ name }) => name);
  return (versions) => {
    const [first] = versions;
    if (!first || first.source || holderCount(first) > 1) return first !== undefined;
    const following = projectsHolding(allPieces(versions.filter(({ draft }) => extraLines(first.draft, draft)))).length;
    return following > 1 && following * 2 > projectsHolding(named.get(first.draft.name) ?? []).length;
  };
}

function hasAncestorIn(piece: Piece, others: ReadonlySet<Piece>): boolean {
  return piece.parent !== undefined && (others.has(piece.parent) || hasAncestorIn(piece.parent, others));
}

/** Many repos that each fill a heading with their own facts have not drifted. */
function isMereHeading(versions: readonly Version[]): boolean {
  const [first = [], ...others] = versions.map(({ draft }) => comparableLines(draft.text).slice(1));
  const common = first.filter((line) => others.every((lines) => lines.includes(line)));
  return versions.length > 3 && versions[0]?.draft.kind === 'rules' && common.length * 2 <= first.length;
}

/** What comes before a file's first heading describes its repo. Two such texts may be alike, but one cannot stand for the other. */
function isIntroduction(versions: readonly Version[]): boolean {
  return allPieces(versions).every(
    ({ location, text }) => location.in === 'lines' && !location.whole && !firstHeading(text),
  );
}

export interface Clustered extends Cluster {
  /** The first version is shared unless a person says otherwise. */
  hasCommonVersion: boolean;
}

/** What two or more repos hold, or one repo and the platform. A section is taken whole before its parts are looked at. */
export function findClusters(pieces: readonly Piece[], existing: readonly Version[]): Clustered[] {
  const isShared = createSharingTest(pieces);
  const group = (some: readonly Piece[]): Version[][] =>
    groupVersions(collectVersions(some, existing)).filter(
      (versions) => projectsHolding(allPieces(versions)).length > (versions[0]?.source ? 0 : 1),
    );

  let groups = group(pieces);
  const wholes = new Set(allPieces(groups.filter(isShared).flat()));
  const outermost = pieces.filter((piece) => !hasAncestorIn(piece, wholes));
  if (outermost.length < pieces.length) groups = group(outermost);
  // A section with no common version gives way to those of its parts that are alike, so that no two pieces overlap.
  const parents = new Set<Piece>();
  for (const piece of allPieces(groups.flat())) for (let up = piece.parent; up; up = up.parent) parents.add(up);
  if (allPieces(groups.flat()).some((piece) => parents.has(piece)))
    groups = group(allPieces(groups.flat()).filter((piece) => !parents.has(piece)));

  // The common versions choose their names first, so that a later run calls each cluster the same.
  const ids = new Set(existing.map(({ draft }) => `${draft.kind}/${draft.name}`));
  const drifted = groups.filter((each) => !isShared(each) && !isMereHeading(each) && !isIntroduction(each));
  return [...groups.filter(isShared), ...drifted].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const { kind, name } = first.draft;
    const id = first.source ? `${kind}/${name}` : numbered(`${kind}/${name}`, (each) => ids.has(each));
    ids.add(id);
    const versions: Cluster['versions'] = [first, ...rest];
    return {
      id,
      name: kind === 'rules' ? id.slice(kind.length + 1) : name,
      versions,
      hasCommonVersion: isShared(versions),
    };
  });
}
