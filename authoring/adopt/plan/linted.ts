// Keeps out of the platform what its own `lint` would fail, such as a skill that links to files of its repo.
import { posix } from 'node:path';
import type { Finding } from '../../../core/findings.ts';
import { fileFindings } from '../../lint/files.ts';
import { SHARED_ROOT } from '../../platform.ts';
import type { WorkTree } from '../../work-tree.ts';
import type { Draft, Piece } from '../model.ts';
import type { Survey } from '../survey.ts';
import { findCandidates, type Candidates } from './candidates.ts';

async function firstLintError(draft: Draft): Promise<Finding | undefined> {
  const files = draft.files(draft.name).map(({ path, bytes }) => ({ path: posix.join(SHARED_ROOT, path), bytes }));
  const has = (target: string): boolean => files.some(({ path }) => `${path}/`.startsWith(`${target}/`));
  const findings = await Promise.all(files.map(({ path, bytes }) => fileFindings(path, bytes, has)));
  return findings.flat().find(({ severity }) => severity === 'error');
}

function without(survey: Survey, refused: ReadonlyMap<Piece, Finding>): Survey {
  const notes = survey.pieces.flatMap((piece) => {
    const { path, in: form } = piece.location;
    const what = form === 'files' ? path : `a part of ${path}`;
    return refused.has(piece) ? `${what} stays, since it would fail \`valox lint\` (${refused.get(piece)?.code})` : [];
  });
  return {
    ...survey,
    pieces: survey.pieces.filter((piece) => !refused.has(piece)),
    notes: [...new Set([...survey.notes, ...notes])],
  };
}

/** Only what repos have in common is linted. A section that is refused gives way to its parts, which are linted in turn. */
export async function findLintedCandidates(
  tree: WorkTree,
  surveys: readonly Survey[],
): Promise<{ candidates: Candidates; surveys: readonly Survey[] }> {
  const candidates = findCandidates(tree, surveys);
  const refused = new Map<Piece, Finding>();
  for (const { draft, pieces, source } of candidates.clusters.flatMap(({ versions }) => versions)) {
    const finding = source ? undefined : await firstLintError(draft);
    if (finding) for (const piece of pieces) refused.set(piece, finding);
  }
  if (refused.size === 0) return { candidates, surveys };
  return findLintedCandidates(
    tree,
    surveys.map((survey) => without(survey, refused)),
  );
}
