// The platform gives a repo one source of a name, so two different things of one name must both stay in the repo.
import { AGENT_IDS } from '../../../core/agents.ts';
import { foldName } from '../../../core/sources/names.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import type { Piece } from '../model.ts';
import type { RepoFiles } from './model.ts';

const SKILL_FOLDERS = new Set(AGENT_IDS.flatMap((agent) => RENDERERS[agent].skillFolders));

/** Such as a command beside a skill, or a skill that differs between two agents' folders. */
export function hasNamesake(piece: Piece, pieces: readonly Piece[], { disk }: Pick<RepoFiles, 'disk'>): boolean {
  if (piece.kind === 'rules') return false;
  const named = pieces.filter(({ kind, name }) => kind === piece.kind && foldName(name) === foldName(piece.name));
  if (named.some(({ text }) => text !== piece.text)) return true;
  const isSkillThatStays = (path: string): boolean =>
    disk.list(path).length > 0 && !named.some(({ location }) => location.path === path);
  return (
    piece.kind === 'skills' &&
    [...SKILL_FOLDERS].some((folder) => isSkillThatStays(disk.realPathOf(`${folder}/${piece.name}`)))
  );
}
