import type { AgentId } from '../../core/agents.ts';
import type { SourceFile } from '../../core/sources/model.ts';
import type { Placed } from '../content.ts';

/** Where in its repo a piece is written. Lines count from 0, and `end` is the first line after it. */
export type Location =
  | { in: 'lines'; path: string; start: number; end: number; whole?: true }
  | { in: 'files'; path: string; files: string[] }
  | { in: 'entry'; path: string; without(bytes: Uint8Array): Uint8Array | undefined };

/** A source that is not in the platform yet. */
export interface Draft {
  /** Its kind's folder in a layer, such as `rules`. */
  kind: string;
  name: string;
  /** What is compared and shown: a rule's Markdown, or the whole of any other source. */
  text: string;
  /** When a rule loads, as text. Two rules are the same only if this is too. */
  scope: string;
  /** What a person edits, where that is not `text`: its main file. */
  editable?: string;
  /** Its files in a layer, under that name, and with the edited text if there is one. */
  files(name: string, edited?: string): SourceFile[];
}

/** Something that a repo tells its agents, and that the platform could hold instead. */
export interface Piece extends Draft {
  project: string;
  /** The agents that get it today. */
  readers: AgentId[];
  location: Location;
  /** The section that this one is a part of. */
  parent?: Piece;
}

/** One wording, and the pieces that have it. */
export interface Version {
  draft: Draft;
  pieces: Piece[];
  /** The platform's source with this wording. */
  source?: Placed;
}

/** The versions of one thing. The first is the platform's, or else the one that most repos hold. */
export interface Cluster {
  versions: [Version, ...Version[]];
  /** The name that it has, or would get, in the platform. */
  name: string;
  /** Its kind and name, as `--settle` takes it. No two clusters of a run have the same. */
  id: string;
}

/** A person's answer to a cluster's drift. Without one, only copies that add lines follow the first version. */
export type Choice = { take: Version; edited?: string } | 'apart';

/** What becomes of a cluster. */
export interface Outcome {
  cluster: Cluster;
  /** The version that the platform will hold. Absent when every copy stays in its repo. */
  shared?: Draft;
  /** The copies that give way to it. */
  taken: Taken[];
  /** The copies that differ and stay as they are. */
  apart: Piece[];
}

export interface Taken {
  piece: Piece;
  /** The lines of the piece that stay in the repo, counted from its first. */
  kept: number[];
  /** Its own wording is dropped for the shared one, because a person chose so. */
  replaced?: true;
}

export function projectsHolding(pieces: readonly Piece[]): string[] {
  return [...new Set(pieces.map(({ project }) => project))];
}
