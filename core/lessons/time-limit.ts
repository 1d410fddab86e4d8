import { Script } from 'node:vm';

const TASK = Symbol.for('valox.timedTask');
let runTask: Script | undefined;

/** Runs `task`, and says whether it finished in time. A script's timeout is the only way to interrupt a regex that backtracks. */
export function finishesWithin(milliseconds: number, task: () => void): boolean {
  runTask ??= new Script(`globalThis[Symbol.for('valox.timedTask')]()`);
  Reflect.set(globalThis, TASK, task);
  try {
    runTask.runInThisContext({ timeout: milliseconds });
    return true;
  } catch {
    return false;
  }
}
