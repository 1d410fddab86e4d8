// Ends a program and all that it started. Agents run each command in a process group of its own.
import { listFolder, readLink, readText } from '../files.ts';
import { startAndWait, type ChildProcess } from './start.ts';
import { killWindowsTrees } from './windows-orphans.ts';

interface Running {
  id: number;
  parent: number;
  group: number;
  /** Known on Linux alone, and only for a process that has no terminal. */
  cwd?: string;
}

function linuxProcess(id: string): Running[] {
  try {
    // These follow the name, which is in brackets and may hold anything.
    const [, parent, group, , terminal] = (readText(`/proc/${id}/stat`) ?? '').replace(/^[^]*\) /, '').split(' ');
    const cwd = terminal === '0' ? readLink(`/proc/${id}/cwd`) : undefined;
    return [{ id: Number(id), parent: Number(parent), group: Number(group), cwd }];
  } catch {
    return []; // It has just ended, or is another user's.
  }
}

/** A slim Linux image has no `ps`. */
function runningProcesses(): Running[] {
  if (process.platform === 'linux')
    return listFolder('/proc').flatMap(({ name }) => (/^\d+$/.test(name) ? linuxProcess(name) : []));
  const { stdout } = startAndWait('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']);
  return [...String(stdout).matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, id, parent, group]) => ({
    id: Number(id),
    parent: Number(parent),
    group: Number(group),
  }));
}

function groupsBelow(root: number): Set<number> {
  const running = runningProcesses();
  const [family, groups] = [new Set([root]), new Set([root])];
  for (const member of family) {
    for (const { id, group } of running.filter(({ parent }) => parent === member)) {
      family.add(id);
      // To `kill`, 0 means our own group, and 1 every process.
      if (group > 1) groups.add(group);
    }
  }
  return groups;
}

/** A negative id is a group's. */
function send(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch {
    // It has gone already.
  }
}

/** `child` must have been started detached, so that no group below it is shared with anything else. */
export function killTree(child: ChildProcess): void {
  const { pid, exitCode, signalCode } = child;
  if (pid === undefined) return;
  const isRunning = exitCode === null && signalCode === null;
  if (process.platform === 'win32') {
    if (isRunning) killWindowsTrees([pid]);
    // Some companies' policies forbid taskkill.
    child.kill();
    return;
  }
  // Held still, it starts nothing new while its descendants are listed.
  send(-pid, 'SIGSTOP');
  for (const group of isRunning ? groupsBelow(pid) : [pid]) send(-group, 'SIGKILL');
}

/**
 * What an agent started in the background has lost its parent, and is known only by the private folder that it works in.
 * A person's shell that is looking around in there has a terminal, and is spared.
 */
export function killOrphansIn(folder: string): void {
  if (process.platform !== 'linux') return;
  for (const { id, cwd } of runningProcesses()) if (`${cwd}/`.startsWith(`${folder}/`)) send(id, 'SIGKILL');
}
