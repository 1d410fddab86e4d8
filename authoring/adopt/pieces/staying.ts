// Why a piece must stay in its repo, however many other repos hold it.
import { AGENT_IDS } from '../../../core/agents.ts';
import { containsSecret } from '../../../core/secrets/redact.ts';
import { foldName } from '../../../core/sources/names.ts';
import { resolveSources } from '../../../core/sources/resolve.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import { stubTarget } from '../../../renderers/reading/links.ts';
import type { RepoDisk } from '../../../wiring/repo/disk.ts';
import type { Piece } from '../model.ts';

const SKILL_FOLDERS = [...new Set(AGENT_IDS.flatMap((agent) => RENDERERS[agent].skillFolders))];

/** Such as a command beside a skill, or a skill that differs between two folders. The platform gives one source of a name. */
function namesakePath(piece: Piece, pieces: readonly Piece[], disk: RepoDisk): string | undefined {
  const named = pieces.filter(({ kind, name }) => kind === piece.kind && foldName(name) === foldName(piece.name));
  const different = named.find(({ text }) => text !== piece.text);
  if (different || piece.kind !== 'skills') return different?.location.path;
  return SKILL_FOLDERS.map((folder) => disk.realPathOf(`${folder}/${piece.name}`)).find(
    (path) => disk.list(path).length > 0 && !named.some(({ location }) => location.path === path),
  );
}

/** A source is delivered under its file's name, while agents know the repo's own copy by the name in its front matter. */
function wouldBeRenamed(piece: Piece): boolean {
  const { findings } = resolveSources([{ kind: 'shared', root: 'shared', files: piece.files(piece.name) }]);
  return findings.some(({ code }) => code === 'name-mismatch');
}

/** The note for the user, or nothing where the piece may move. `pieces` are all of its repo's. */
export function whyItStays(piece: Piece, pieces: readonly Piece[], disk: RepoDisk): string | undefined {
  const { kind, name, text, location } = piece;
  if (containsSecret(text)) return `a part of ${location.path} stays, since it seems to hold a secret`;
  if (kind === 'rules') return undefined;
  const stub = kind === 'skills' && SKILL_FOLDERS.find((folder) => stubTarget(disk, folder));
  if (stub) return `its skills and commands stay, since git checked the link ${stub} out as a plain file`;
  const namesake = namesakePath(piece, pieces, disk);
  if (namesake) {
    const places = [...new Set([location.path, namesake])].sort().join(' and ');
    return `"${name}" stays, since it names two different things, in ${places}`;
  }
  return wouldBeRenamed(piece) ? `${location.path} stays, since its "name" differs from its file's` : undefined;
}
