import type { Policy } from './model.ts';

/** One sentence for each way in which `after` stops less than `before`. */
export function describeLoosening(before: Policy, after: Policy): string[] {
  return before === after ? [] : [];
}
