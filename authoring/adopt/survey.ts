// Reads one repo: whether it can be moved in, and what it tells its agents.
import { AGENT_IDS, AGENT_NAMES, AGENTS, DEFAULT_AGENTS, type AgentId } from '../../core/agents.ts';
import { AGENT_FOLDERS } from '../../core/agents/paths.ts';
import { ValoxError } from '../../core/findings.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import { count } from '../../core/text.ts';
import { git } from '../../host/git/run.ts';
import { readStatus } from '../../host/git/status.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { realPathIn, stubTarget, withStubsAsLinks } from '../../renderers/reading/links.ts';
import { openDisk, type RepoDisk } from '../../wiring/repo/disk.ts';
import { findInstructionFiles } from '../../wiring/repo/git-view.ts';
import { readManifest } from '../../wiring/repo/state.ts';
import { isToolSource, recognise, TOOL_FOLDERS } from '../import/formats.ts';
import { viewAfterCuts } from './apply/promise.ts';
import { contextBytes, type ContextBytes } from './context.ts';
import type { Piece } from './model.ts';
import { filePieces } from './pieces/files.ts';
import type { RepoFiles } from './pieces/model.ts';
import { rulePieces } from './pieces/rules.ts';
import { serverPieces } from './pieces/servers.ts';
import { whyItStays } from './pieces/staying.ts';
import { findStacks } from './plan/group-names.ts';

export interface Repo {
  root: string;
  project: string;
  /** Present when it is wired to this platform already. */
  config?: RepoConfig;
}

export interface Survey extends Repo {
  /** Its files as they were read. */
  disk: RepoDisk;
  /** The agents to wire it for. */
  agents: AgentId[];
  stacks: string[];
  pieces: Piece[];
  /** Everything but a rule that the agents call by name, as `skills/deploy`, whether or not it could move. */
  ownNames: string[];
  /** Agents that have no room for another rule here. */
  full: AgentId[];
  before: ContextBytes;
  /** What is left in the repo for a reason other than being its own. */
  notes: string[];
}

/** What Valox's block adds around the rules that move into it, with some to spare. */
const BLOCK_ALLOWANCE = 1024;

const isInToolFolder = (path: string): boolean => TOOL_FOLDERS.some((folder) => path.startsWith(`${folder}/`));

/** Changes to the files that a move would edit or commit. Work elsewhere in the repo is no obstacle. */
function refuseUncommitted(root: string, pieces: readonly Piece[]): void {
  const touched = new Set(pieces.flatMap(({ location }) => (location.in === 'files' ? location.files : location.path)));
  const isInstructions = (path: string): boolean => recognise(path)?.folder === '';
  const isSkill = (path: string): boolean => AGENT_FOLDERS.some((folder) => path.startsWith(`${folder}/skills/`));
  const [first, ...more] = readStatus(root)
    .files.filter(({ path, untracked }) => touched.has(path) || isInstructions(path) || (isSkill(path) && !untracked))
    .map(({ path }) => path);
  if (!first) return;
  const which = more.length > 0 ? `${first} and ${count(more.length, 'other file')} have` : `${first} has`;
  throw new ValoxError(`${which} uncommitted changes.`, 'Commit or stash them.');
}

function repoFiles({ project, config }: Repo, disk: RepoDisk): RepoFiles {
  const entries = git(disk.root, ['ls-files', '--stage', '-z', '--', ':(glob)*', ...TOOL_FOLDERS]).split('\0');
  const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const plain = new Set(entries.filter((entry) => entry.startsWith('100')).map(pathIn));
  const { files: managed = {}, json = {} } = (config && readManifest(disk).value) ?? {};
  return {
    project,
    disk,
    isManagedEntry: (path, keys) => json[path]?.entries.some(({ at }) => at.join('\0') === keys.join('\0')) === true,
    paths: entries.filter(Boolean).map(pathIn),
    isMovable: (path) => plain.has(path) && !Object.hasOwn(managed, path) && disk.realPathOf(path) === path,
  };
}

/** The agents whose limit on instructions the repo is near or past, each with the file that it reads. */
function fullAgents(disk: RepoDisk, agents: readonly AgentId[], gained: number): Map<AgentId, string> {
  const { nested } = findInstructionFiles(disk);
  return new Map(
    agents.flatMap((agent) => {
      const renderer = RENDERERS[agent];
      if (!renderer.cut || !renderer.blockFile) return [];
      const path = disk.realPathOf(renderer.blockFile(disk));
      const after = Buffer.concat([disk.read(path) ?? Buffer.alloc(0), Buffer.alloc(BLOCK_ALLOWANCE + gained, '\n')]);
      const repo = viewAfterCuts(disk, [{ path, after }]);
      return renderer.cut.check({ repo, whole: [], arrive: () => [], nested }).findings.length > 0
        ? [[agent, path]]
        : [];
    }),
  );
}

export interface SurveyOptions {
  agents?: readonly AgentId[];
  /** The most bytes of rules that a repo may gain, because a person chose so. */
  gained: number;
}

/** The default agents, and those that the repo keeps files for. One that merely reads another's instruction file is not among them. */
function servedAgents(paths: readonly string[], pieces: readonly Piece[]): AgentId[] {
  const instructed = paths.flatMap((path) => {
    const { folder, format } = recognise(path) ?? {};
    return folder === '' && format?.id === 'instructions' ? (format.reader ?? []) : [];
  });
  // Settings alone show that it is used here, and unwired it would run with no guards.
  const isKept = (sign: string): boolean => paths.some((path) => `${path}/`.startsWith(`${sign}/`));
  const known = [...DEFAULT_AGENTS, ...instructed, ...AGENT_IDS.filter((agent) => AGENTS[agent].signs?.some(isKept))];
  return [...known, ...pieces.flatMap(({ readers }) => (readers.some((each) => known.includes(each)) ? [] : readers))];
}

/** The repo as a clone with working links has it. Otherwise a move made on Windows would take rules from colleagues' agents. */
function openWithLinks(root: string): RepoDisk {
  const disk = openDisk(root);
  const linked = withStubsAsLinks(disk);
  return { ...disk, ...linked, realPathOf: (path) => realPathIn(linked, disk.realPathOf(path)) };
}

/** Throws where the repo must be skipped. */
export function surveyRepo(repo: Repo, options: SurveyOptions): Survey {
  const disk = openWithLinks(repo.root);
  const files = repoFiles(repo, disk);
  const found = [...rulePieces(files), ...filePieces(files), ...serverPieces(files)];
  refuseUncommitted(repo.root, found);

  const wanted = repo.config?.agents ?? options.agents ?? servedAgents(files.paths, found);
  const agents = AGENT_IDS.filter((agent) => wanted.includes(agent));
  const full = fullAgents(disk, agents, options.gained);
  const notes = new Set(
    [...full].map(
      ([agent, path]) => `${path} stays whole, being near or past the size at which ${AGENT_NAMES[agent]} cuts it`,
    ),
  );

  const generator = files.paths
    .filter(isInToolFolder)
    .map(recognise)
    .find((each) => each && isToolSource(each.format));
  if (generator) notes.add(`its files stay as they are, since ${generator.format.id} writes them`);
  const stub = files.paths.find((path) => recognise(path) && stubTarget(disk, path));
  if (stub) notes.add(`${stub} is a link that git checked out as a plain file, and counts as a link`);
  const pieces = found.filter((piece) => {
    if (generator || [...full.values()].includes(piece.location.path)) return false;
    const note = whyItStays(piece, found, disk);
    if (note) notes.add(note);
    return !note && piece.readers.some((agent) => agents.includes(agent));
  });

  const skills = files.paths.flatMap((path) => /^\.[^/]+\/(skills\/[^/]+)/.exec(path)?.[1] ?? []);
  const named = found.filter(({ kind }) => kind !== 'rules').map(({ kind, name }) => `${kind}/${name}`);
  return {
    ...repo,
    disk,
    agents,
    stacks: findStacks(files.paths),
    pieces,
    ownNames: repo.config ? named : [...named, ...skills],
    full: [...full.keys()],
    before: contextBytes(disk, agents),
    notes: [...notes],
  };
}
