// Finds the sources that several projects hold copies of, and says which belong in shared/.
import { shortDiff } from '../core/diff.ts';
import { KIND_ROWS } from '../core/sources/kinds/index.ts';
import { layerName } from '../core/sources/layers.ts';
import type { Placed } from './content.ts';
import { SHARED_ROOT } from './platform.ts';
import { groupAlike, likeness, NEAR } from './similarity.ts';

/** A source as one project or repo holds it. */
interface Copy extends Pick<Placed, 'kind' | 'name' | 'text' | 'body' | 'cost'> {
  /** The project whose layer it is in. */
  owner: string;
  /** The project, or the repo that it was imported from. */
  holder: string;
  path: string;
  shared: boolean;
}

export interface Variant {
  paths: string[];
  /** How like the proposal's text it is, from 0 to 1. */
  likeness: number;
  diff: string;
}

export interface Proposal {
  kind: Placed['kind'];
  name: string;
  /** `promote` when at least half of the projects hold it; `consider` when fewer do; `shared` when shared/ has it. */
  advice: 'promote' | 'consider' | 'shared';
  /** The project whose copy to promote: one with the most common text. */
  from: string;
  projects: string[];
  /** The copies that have that text. */
  identical: string[];
  variants: Variant[];
  /** Bytes that it would add to every session of the projects that lack it. */
  cost: number;
}

function groupVariants(copies: readonly Copy[]): Copy[][] {
  const byText = new Map<string, Copy[]>();
  for (const copy of copies) if (!byText.get(copy.text)?.push(copy)) byText.set(copy.text, [copy]);
  const weight = (same: Copy[]): number => (same.some(({ shared }) => shared) ? copies.length : same.length);
  return [...byText.values()].sort((a, b) => weight(b) - weight(a));
}

const copyPaths = (copies: readonly Copy[]): string[] => [...new Set(copies.map(({ path }) => path))];

function proposalFor(copies: readonly Copy[], projectCount: number): Proposal[] {
  const projects = [...new Set(copies.filter(({ holder }) => holder !== SHARED_ROOT).map(({ holder }) => holder))];
  const [common = [], ...others] = groupVariants(copies);
  const [model] = common;
  if (!model || projects.length < (model.holder === SHARED_ROOT ? 1 : 2)) return [];
  const variants = others.flatMap((same) =>
    same.slice(0, 1).map((first) => ({
      paths: copyPaths(same),
      likeness: Math.floor(likeness(model.body, first.body) * 100) / 100,
      diff: shortDiff(model.text, first.text, [model.path, first.path]),
    })),
  );
  // A section that each project fills in for itself, such as "About", shares a name and a frame but is no common rule.
  const close = new Set(copies.filter(({ body }) => likeness(model.body, body) >= NEAR).map(({ holder }) => holder));
  const advice = model.shared ? 'shared' : close.size > 1 && close.size * 2 >= projectCount ? 'promote' : 'consider';
  const { kind, name, owner: from, cost } = model;
  return [{ kind, name, advice, from, projects, identical: copyPaths(common), variants, cost }];
}

/** The most widely copied first. */
export function proposalsFor(copies: readonly Copy[], projectCount: number): Proposal[] {
  const sharedFirst = copies.toSorted((a, b) => Number(b.shared) - Number(a.shared));
  return KIND_ROWS.filter(({ proposed }) => proposed)
    .flatMap(({ folder }) => groupAlike(sharedFirst.filter(({ kind }) => kind === folder)))
    .flatMap((group) => proposalFor(group, projectCount))
    .sort((a, b) => b.projects.length - a.projects.length);
}

export function comparableCopy(source: Placed): Copy {
  const owner = layerName(source.layer);
  return { ...source, owner, holder: owner, path: source.fullPath, shared: source.layer.kind === 'shared' };
}
