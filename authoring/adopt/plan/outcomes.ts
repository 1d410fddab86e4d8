// What becomes of each copy in a cluster.
import type { Choice, Draft, Outcome, Piece, Taken } from '../model.ts';
import { extraLines, type Clustered } from './clusters.ts';
import { withContext } from './lines.ts';

function follow(base: Draft, piece: Piece): Taken | undefined {
  const extra = extraLines(base, piece);
  return extra && { piece, kept: withContext(piece.text, extra) };
}

/** Whether there is anything for a person to choose. */
export function hasDrift({ versions }: Clustered): boolean {
  return versions.length > 1;
}

export function decideOutcome(cluster: Clustered, choice: Choice | undefined): Outcome {
  const [first] = cluster.versions;
  const pieces = cluster.versions.flatMap((version) => version.pieces);
  if (typeof choice === 'object') {
    const { take, edited } = choice;
    const { draft } = take;
    const shared =
      edited === undefined ? draft : { ...draft, text: edited, files: (name: string) => draft.files(name, edited) };
    const taken = pieces.map((piece): Taken => {
      const followed = follow(shared, piece);
      // Lines that a repo added to the version it had are its own, whichever version wins.
      const own = follow(draft, piece) ?? follow(first.draft, piece);
      return followed ?? { piece, kept: own?.kept ?? [], replaced: true };
    });
    return { cluster, shared, taken, apart: [] };
  }

  const isAlone = !first.source && new Set(first.pieces.map(({ project }) => project)).size < 2;
  if (!cluster.hasCommonVersion || (choice === 'apart' && isAlone)) return { cluster, taken: [], apart: pieces };
  const taken = (choice === 'apart' ? first.pieces : pieces).flatMap((piece) => follow(first.draft, piece) ?? []);
  const isTaken = new Set(taken.map(({ piece }) => piece));
  return { cluster, shared: first.draft, taken, apart: pieces.filter((piece) => !isTaken.has(piece)) };
}
