import { Script } from 'node:vm';

const WORK = Symbol.for('valox.work');
let callWork: Script | undefined;

/** Runs synchronous work and throws if it takes too long. Unlike a timer, this interrupts a regular expression. */
export function withDeadline<T>(milliseconds: number, work: () => T): T {
  Reflect.set(globalThis, WORK, work);
  callWork ??= new Script('globalThis[Symbol.for("valox.work")]()');
  try {
    return callWork.runInThisContext({ timeout: milliseconds, displayErrors: false }) as T;
  } catch (thrown) {
    if ((thrown as { code?: string } | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw thrown;
    throw new Error(`it took more than ${milliseconds / 1000} seconds`, { cause: thrown });
  }
}

/** Whether `work` ran to its end, in time. */
export function finishesWithin(milliseconds: number, work: () => void): boolean {
  try {
    withDeadline(milliseconds, work);
    return true;
  } catch {
    return false;
  }
}
