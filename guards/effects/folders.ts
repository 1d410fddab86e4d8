// Changes of the working folder.
import type { Call } from './call.ts';
import { unsureCd } from './conditions.ts';
import { UNKNOWN } from './model.ts';
import type { Scope } from './scope.ts';

export function changeFolder(call: Call, to: string, push: boolean = false): void {
  const { scope, run } = call;
  if (push) scope.pushed = { cwd: scope.cwd, below: scope.pushed };
  const cwd = to === '-' ? (scope.previousCwd ?? UNKNOWN) : call.path(to);
  const unset = to === UNKNOWN ? call.unsetBehind(to) : undefined;
  scope.lastCd = { from: unsureCd(scope)?.from ?? scope.cwd, to: cwd, step: run.step, unset };
  scope.previousCwd = scope.cwd;
  scope.cwd = cwd;
}

export function popFolder(scope: Scope): void {
  scope.cwd = scope.pushed?.cwd ?? scope.cwd;
  scope.pushed = scope.pushed?.below;
  scope.lastCd = undefined;
}
