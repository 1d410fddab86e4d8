// For an agent that keeps its sessions in a database, which not every Node can read.
import { join } from 'node:path';
import { safeName } from '../../../core/safe-name.ts';
import { readText } from '../../../host/files.ts';
import type { ProcessOptions } from '../../../host/process/run.ts';
import { runToFile } from '../../../host/process/to-file.ts';
import { LAUNCHERS } from '../../../protocols/all.ts';
import type { InstalledAgent } from './find.ts';

/** Has the agent print a session and its subagents' sessions, and saves each as a file in `folder`. */
export async function exportSession(
  { id, program }: InstalledAgent,
  sessionId: string,
  folder: string,
  options: ProcessOptions,
): Promise<void> {
  const { exporting } = LAUNCHERS[id];
  if (!exporting) return;
  const sessions = new Set([sessionId]);
  for (const each of sessions) {
    const path = join(folder, `${safeName(each)}.json`);
    await runToFile(program.command, [...program.args, ...exporting.args(each)], path, options);
    for (const child of exporting.subagentSessions(readText(path) ?? '')) sessions.add(child);
  }
}
