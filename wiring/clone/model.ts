import type { AgentId } from '../../core/agents.ts';
import type { Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import type { Sources } from '../../core/sources/model.ts';
import type { Policy } from '../../guards/policy/model.ts';

/** One clone of a wired repo on one machine. */
export interface Clone {
  root: string;
  project: string;
  agents: readonly AgentId[];
  sources: Sources;
  policy: Policy;
  computer: Computer;
  /** The git hooks are then set up whatever the policy says, to refuse it. */
  holdsDraft?: boolean;
}

/** Wiring that git does not carry, so that each clone must set it up: git hooks, and the machine layer's files. */
export interface CloneSetup {
  /** Brings the clone up to date, and gives a line for each thing that it changed (or would, in a dry run). */
  apply(clone: Clone, dryRun: boolean): { changed: string[]; findings: Finding[] };
  remove(root: string, computer: Computer, dryRun: boolean): { changed: string[] };
  /** For the doctor. `watch` is told each absolute path that the answer depends on, present or not. */
  inspect(clone: Clone, watch: (path: string) => void): Finding[];
}
