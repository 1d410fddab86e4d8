// What the repos hold, set against what the platform holds.
import type { AgentId } from '../../../core/agents.ts';
import { firstHeading } from '../../../core/formats/markdown.ts';
import { isFor } from '../../../renderers/rule-text.ts';
import { placedSources, type Placed } from '../../content.ts';
import { projectLayers, resolveProject, workTreeLayers, type WorkTree } from '../../work-tree.ts';
import type { Draft, Piece, Taken } from '../model.ts';
import { placedDraft } from '../pieces/files.ts';
import { ruleDraft } from '../pieces/rules.ts';
import type { Survey } from '../survey.ts';
import { extraLines, findClusters, type Clustered } from './clusters.ts';
import { comparableLines, withContext } from './lines.ts';

/** The platform's sources by their layer's root. */
export type SourcesByRoot = ReadonlyMap<string, Placed[]>;

export interface Candidates {
  tree: WorkTree;
  byRoot: SourcesByRoot;
  clusters: Clustered[];
  /** Copies of a project's own sources, as an earlier `import` leaves them. */
  copiesOfOwn: Map<Taken, Placed>;
}

function draftFor(source: Placed): Draft {
  return source.rule ? ruleDraft(source.rule) : placedDraft(source);
}

/** What a project is offered in the platform as it stands, and which of that it does not exclude. */
export function presentSources(
  tree: WorkTree,
  byRoot: SourcesByRoot,
  project: string,
): { roots: string[]; offered: Placed[]; gets: Placed[] } {
  const roots = projectLayers(tree, project).layers.map(({ root }) => root);
  const offered = roots.flatMap((root) => byRoot.get(root) ?? []);
  const excluded = new Set(resolveProject(tree, project).excluded.map(({ origin }) => origin.path));
  return { roots, offered, gets: offered.filter(({ fullPath }) => !excluded.has(fullPath)) };
}

/** The lines that a repo added to a shared rule stay under that rule's heading. They are its own, and no drifted copy. */
function createAdditionTest(gets: readonly Placed[]): (piece: Piece) => boolean {
  const rules = gets
    .filter(({ rule }) => rule)
    .map((source) => ({ draft: draftFor(source), heading: firstHeading(source.body) }));
  const isAddition = (piece: Piece): boolean => {
    if (piece.kind !== 'rules') return false;
    const headingLine = piece.text.slice(0, piece.text.indexOf('\n')).replace(/^#+ /, '').trim();
    const namesakes = rules.filter(
      ({ draft, heading }) =>
        heading === headingLine || [draft.name, draft.name.replace(/-\d+$/, '')].includes(piece.name),
    );
    if (rules.some(({ draft }) => extraLines(draft, piece))) return false;
    return namesakes.length > 0 || (piece.parent !== undefined && isAddition(piece.parent));
  };
  return isAddition;
}

/** A rule that names its agents cannot stand for a copy that others read too. */
function reachesReaders({ rule }: Placed, { readers }: Piece, wired: readonly AgentId[]): boolean {
  return !rule || readers.every((agent) => !wired.includes(agent) || isFor(rule, agent));
}

/** The lines that a piece adds to one of its project's own sources. An imported file holds each of its sections whole. */
function linesBeyond(own: Draft, piece: Piece): number[] | undefined {
  const wording = ({ text }: Draft): string => `\n${comparableLines(text).join('\n')}\n`;
  const isPart =
    own.kind === 'rules' &&
    piece.kind === 'rules' &&
    own.scope === piece.scope &&
    wording(own).includes(wording(piece));
  return isPart ? [] : extraLines(own, piece);
}

export function findCandidates(tree: WorkTree, surveys: readonly Survey[]): Candidates {
  const byRoot = new Map(workTreeLayers(tree).map((layer) => [layer.root, placedSources(layer)]));
  const copiesOfOwn = new Map<Taken, Placed>();
  const pieces = surveys.flatMap(({ project, config, agents, pieces: all }) => {
    const { gets } = presentSources(tree, byRoot, project);
    const own = gets
      .filter(({ layer }) => layer.kind === 'project')
      .map((source) => ({ source, draft: draftFor(source) }));
    const isAddition = createAdditionTest(config ? gets : []);
    const copies = new Set<Piece | undefined>();
    for (const piece of all) {
      const match = copies.has(piece.parent)
        ? undefined
        : own.find(({ source, draft }) => reachesReaders(source, piece, agents) && linesBeyond(draft, piece));
      if (match)
        copiesOfOwn.set({ piece, kept: withContext(piece.text, linesBeyond(match.draft, piece) ?? []) }, match.source);
      if (match || copies.has(piece.parent)) copies.add(piece);
    }
    const around = new Set<Piece>();
    for (const copy of copies) for (let up = copy?.parent; up; up = up.parent) around.add(up);
    return all.filter((piece) => !copies.has(piece) && !around.has(piece) && !isAddition(piece));
  });

  const kinds = new Set(pieces.map(({ kind }) => kind));
  const existing = [...byRoot.values()].flat().filter(({ layer, kind }) => layer.kind !== 'project' && kinds.has(kind));
  const clusters = findClusters(
    pieces,
    existing.map((source) => ({ draft: draftFor(source), pieces: [], source })),
  );
  const wired = new Map(surveys.map(({ project, agents }) => [project, agents]));
  for (const { versions } of clusters) {
    const [{ source }] = versions;
    if (!source) continue;
    for (const version of versions)
      version.pieces = version.pieces.filter((piece) => reachesReaders(source, piece, wired.get(piece.project) ?? []));
  }
  return { tree, byRoot, clusters, copiesOfOwn };
}
