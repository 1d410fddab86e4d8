// Windows has no process groups, and taskkill finds a tree only below a process that still runs. But an orphan keeps
// its parent's id.
import { systemProgram } from './programs.ts';
import { startAndWait } from './start.ts';

const LIST_PROCESSES =
  'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object ' +
  "{ ($_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds()) -join ' ' }";

export interface Lifetime {
  id: number;
  from: number;
  to: number;
}

/** Ids are reused, so a child is only one that began while the parent lived. `listing` is id, parent and start. */
export function childrenIn(listing: string, { id, from, to }: Lifetime): number[] {
  return [...listing.matchAll(/^(\d+) (\d+) (\d+)\s*$/gm)]
    .filter(([, , parent, began]) => Number(parent) === id && Number(began) >= from && Number(began) <= to)
    .map(([, child]) => Number(child));
}

export function killWindowsTrees(ids: readonly number[]): void {
  if (ids.length > 0)
    startAndWait(systemProgram('taskkill.exe'), ['/f', '/t', ...ids.flatMap((id) => ['/pid', String(id)])]);
}

/** It takes about a second. */
export function killWindowsOrphans(parent: Lifetime): void {
  const powershell = systemProgram('WindowsPowerShell/v1.0/powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', LIST_PROCESSES];
  killWindowsTrees(childrenIn(String(startAndWait(powershell, args, { timeout: 20_000 }).stdout), parent));
}
