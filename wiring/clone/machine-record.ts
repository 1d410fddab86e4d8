// Where the machine layer lives, and what a clone has of it. Hooks read this, so it imports nothing heavy.
import { join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { readState } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';

/** The machine layer's files in one clone. Paths are from the repo's root. */
export interface MachineRecord {
  version: 1;
  files: string[];
  /** For each agent, the file that brings it each rule. A rule that has none arrives through the hook. */
  rules: Partial<Record<AgentId, Record<string, string>>>;
}

/** The folder for all projects, then the project's own. */
export function machineFolders(computer: Computer, project?: string): string[] {
  const all = join(computer.valoxHome, 'machine');
  // The name comes from .valox.json, which may be a stranger's.
  return project && !/^\.|[/\\:]/.test(project) ? [all, join(all, 'projects', project)] : [all];
}

/** Inside the git folder, where no commit can reach it and each worktree has its own. */
export function machineRecordPath(root: string): string | undefined {
  const git = findGitFolder(root);
  return git && join(git.own, 'valox-machine.json');
}

/** It can be made again from the machine layer, so a record that cannot be used counts as empty. */
export function readMachineRecord(root: string): MachineRecord {
  const path = machineRecordPath(root);
  const record = path ? readState<MachineRecord>(path) : undefined;
  return record?.version === 1 && Array.isArray(record.files) && record.rules
    ? record
    : { version: 1, files: [], rules: {} };
}
