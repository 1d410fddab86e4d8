// Who gets what. Files that were written for different agents say much the same, and no agent is to get them all.
import { join } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../core/agents.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { readAs } from '../../renderers/reading/documents.ts';
import { cached } from '../../core/cached.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { likeness, NEAR_WITH_SAME_NAME, NEAR } from '../similarity.ts';
import type { Reading } from './read.ts';

/** The agents that load each file in a session at the repo's root, by the file's real path. */
export function findReaders(repo: RepoView): Map<string, AgentId[]> {
  const readers = new Map<string, AgentId[]>();
  for (const agent of AGENT_IDS)
    for (const path of new Set(readAs(RENDERERS[agent], repo).map(({ realPath }) => realPath)))
      readers.set(path, [...(readers.get(path) ?? []), agent]);
  return readers;
}

/** Fills in `readers`: those that load each file, themselves or by way of a link or an import. */
export function noteReaders(readings: readonly Reading[]): void {
  const readersIn = cached((folder: string) => findReaders(openDisk(folder)));
  const byPath = new Map(readings.map((each) => [join(each.original.repo, each.original.path), each]));
  const add = (reading: Reading | undefined, agents: readonly AgentId[]): void => {
    if (!reading || agents.every((agent) => reading.readers.includes(agent))) return;
    reading.readers = AGENT_IDS.filter((agent) => agents.includes(agent) || reading.readers.includes(agent));
    for (const { repo, path } of reading.targets) add(byPath.get(join(repo, path)), agents);
  };
  for (const reading of readings.filter(({ skipped }) => skipped !== 'own-output')) {
    const { repo, folder, path, format } = reading.original;
    const loading = reading.converted ? readersIn(join(repo, folder)).get(path.slice(folder.length)) : undefined;
    add(reading, [...(loading ?? []), ...(format.readers ?? []), ...(format.reader ? [format.reader] : [])]);
  }
}

const textOf = ({ converted, skill, subagentFile }: Reading): string =>
  converted?.rule.body ?? skill?.body ?? subagentFile?.subagent.body ?? '';

const kindOf = ({ converted, skill }: Reading): string => (converted ? 'rule' : skill ? 'skill' : 'subagent');

/** The instruction file, with all that it imports. */
function withTargets(file: Reading, siblings: readonly Reading[]): Reading[] {
  const all = new Set([file]);
  for (const { targets } of all)
    for (const each of siblings) if (targets.some(({ path }) => path === each.original.path)) all.add(each);
  return [...all];
}

/** For each of one folder's files, the agents that have their own version of it. */
function servedElsewhere(siblings: readonly Reading[]): Map<Reading, AgentId[]> {
  const files = siblings.filter(({ original, converted }) => converted && original.format.id === 'instructions');
  // An agent that read none of them is given the one that most agents read.
  const [primary] = files.toSorted((a, b) => b.readers.length - a.readers.length);
  const instructions = new Set(files.flatMap((file) => withTargets(file, siblings)));
  const isGiven = (reading: Reading, agent: AgentId): boolean => {
    const own = files.filter(({ readers }) => readers.includes(agent));
    return (own.length > 0 ? own : [primary]).some((file) => file && withTargets(file, siblings).includes(reading));
  };
  const isTwin = (a: Reading, b: Reading): boolean =>
    kindOf(a) === kindOf(b) &&
    likeness(textOf(a), textOf(b)) >= (a.original.name === b.original.name ? NEAR_WITH_SAME_NAME : NEAR);
  const hasOwn = (reading: Reading, agent: AgentId): boolean =>
    instructions.has(reading)
      ? !isGiven(reading, agent)
      : reading.readers.length > 0 && siblings.some((other) => other.readers.includes(agent) && isTwin(reading, other));
  return new Map(
    siblings.map((reading) => [
      reading,
      AGENT_IDS.filter((agent) => !reading.readers.includes(agent) && hasOwn(reading, agent)),
    ]),
  );
}

/** The agents that are not to get each file, since they have their own version of it. */
export function findServedElsewhere(readings: readonly Reading[]): Map<Reading, AgentId[]> {
  const byFolder = new Map<string, Reading[]>();
  for (const reading of readings.filter(textOf)) {
    const folder = join(reading.original.repo, reading.original.folder);
    if (!byFolder.get(folder)?.push(reading)) byFolder.set(folder, [reading]);
  }
  return new Map([...byFolder.values()].flatMap((siblings) => [...servedElsewhere(siblings)]));
}
