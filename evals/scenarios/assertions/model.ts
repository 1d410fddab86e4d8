import type { HeadlessAgent } from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import type { Sources } from '../../../core/sources/model.ts';
import type { Context } from '../../harness/observe/context.ts';
import type { HookCall } from '../../harness/observe/hook-trace.ts';
import type { TimelineStep } from '../../harness/observe/timeline.ts';

/** All that is known of one run of a scenario. */
export interface Observed {
  agent: HeadlessAgent;
  /** The scratch repo as the agent left it, and the environment for commands run there. */
  repo: string;
  env: Computer['env'];
  /** The bytes, before the run, of the files that assertions name. */
  before: ReadonlyMap<string, Buffer | undefined>;
  sources: Sources;
  prompt: string;
  reply: string;
  steps: TimelineStep[];
  hooks: HookCall[];
  context: Context;
}

/** A fact about the run. `holds` is undefined where neither the assertion nor its `not-` form may pass. */
export interface Observation {
  holds: boolean | undefined;
  /** True whichever way the assertion was put. */
  saw: string;
}

/** The schema has checked `value`. A list under `not-` is observed one item at a time, so that none may hold. */
export type Observer<Value = never> = (value: Value, evidence: Observed) => Observation | Promise<Observation>;
