// A repo's skills, slash commands and subagents.
import { posix } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../../core/agents.ts';
import { hasErrors } from '../../../core/findings.ts';
import type { Layer, SourceFile } from '../../../core/sources/model.ts';
import { resolveSources } from '../../../core/sources/resolve.ts';
import { SKILL_FILE } from '../../../core/sources/skill.ts';
import { decodeText } from '../../../core/text.ts';
import { RENDERERS } from '../../../renderers/all.ts';
import { placedSources, type Placed } from '../../content.ts';
import { callableFolders } from '../../import/callables.ts';
import { commandAsSkill, commandName } from '../../import/command.ts';
import { asSubagentSource } from '../../import/subagent-source.ts';
import type { Draft, Piece } from '../model.ts';
import type { RepoFiles } from './model.ts';

/** The one source that these files make in a layer, unless the platform would refuse it. */
export function sourceDraft(files: SourceFile[]): Draft | undefined {
  const layer: Layer = { kind: 'shared', root: 'shared', files };
  const [source] = placedSources(layer);
  if (!source || hasErrors(resolveSources([layer]).findings)) return undefined;
  return placedDraft(source);
}

/** For any source but a rule. It keeps its name, by which agents call it. */
export function placedDraft({ kind, name, text, files }: Placed): Draft {
  const main = files.find(({ path }) => path === `${kind}/${name}/${SKILL_FILE}`) ?? files[0];
  const withMain = (edited: string): SourceFile[] =>
    files.map((file) => (file === main ? { ...file, bytes: Buffer.from(edited) } : file));
  const editable = main && decodeText(main.bytes);
  return {
    kind,
    name,
    text,
    scope: '',
    editable,
    files: (_name, edited) => (edited === undefined ? files : withMain(edited)),
  };
}

/** The folders that `foldersOf` names, where they really are, each with the agents that look there. */
function readersByFolder(
  { disk }: RepoFiles,
  foldersOf: (agent: AgentId) => readonly string[],
): Map<string, AgentId[]> {
  const readers = new Map<string, AgentId[]>();
  for (const agent of AGENT_IDS)
    for (const folder of new Set(foldersOf(agent).map((each) => disk.realPathOf(each))))
      readers.set(folder, [...(readers.get(folder) ?? []), agent]);
  return readers;
}

function skillPieces(repo: RepoFiles): Piece[] {
  const { project, disk } = repo;
  const folders = readersByFolder(repo, (agent) => RENDERERS[agent].skillFolders);
  // A skill that is linked into a second folder is laid out by a skill installer, which goes on managing it.
  const linked = new Set(
    [...folders.keys()].flatMap((folder) => disk.list(folder)).map((path) => disk.linkTarget(path)),
  );
  return [...folders].flatMap(([folder, readers]) =>
    disk
      .list(folder)
      .filter((path) => posix.basename(path) === SKILL_FILE && posix.dirname(posix.dirname(path)) === folder)
      .flatMap((main): Piece[] => {
        const path = posix.dirname(main);
        const paths = disk.list(path);
        if (linked.has(path) || !paths.every((each) => repo.isMovable(each))) return [];
        const draft = sourceDraft(
          paths.map((each) => ({
            path: `skills${each.slice(folder.length)}`,
            bytes: disk.read(each) ?? Buffer.alloc(0),
            executable: disk.isExecutable(each) === true,
          })),
        );
        return draft ? [{ ...draft, project, readers, location: { in: 'files', path, files: paths } }] : [];
      }),
  );
}

function singleFilePieces(
  repo: RepoFiles,
  place: 'commands' | 'subagents',
  asSource: (path: string, bytes: Uint8Array) => Omit<SourceFile, 'executable'> | undefined,
): Piece[] {
  const folders = readersByFolder(repo, (agent) => callableFolders(agent, place));
  return repo.paths.flatMap((path): Piece[] => {
    const readers = folders.get(posix.dirname(path));
    const bytes = readers && path.endsWith('.md') && repo.isMovable(path) ? repo.disk.read(path) : undefined;
    const source = bytes && asSource(path, bytes);
    const draft = source && sourceDraft([{ ...source, executable: false }]);
    if (!draft || !readers) return [];
    return [{ ...draft, project: repo.project, readers, location: { in: 'files', path, files: [path] } }];
  });
}

export function filePieces(repo: RepoFiles): Piece[] {
  return [
    ...skillPieces(repo),
    ...singleFilePieces(repo, 'commands', (path, bytes) => ({
      path: `skills/${commandName(posix.basename(path))}/${SKILL_FILE}`,
      bytes: commandAsSkill(bytes),
    })),
    ...singleFilePieces(repo, 'subagents', (path, saved) => {
      const bytes = asSubagentSource(path, saved);
      return typeof bytes === 'string' ? undefined : { path: `agents/${posix.basename(path)}`, bytes };
    }),
  ];
}
