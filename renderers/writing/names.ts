import { count } from '../../core/text.ts';

const MAX_NAMES = 100;

/** Such as `the rule scope`, or `2 rules (scope, tests)`. */
export function listNames(kind: string, items: readonly { name: string }[]): string {
  const names = items.slice(0, MAX_NAMES).map(({ name }) => name);
  if (items.length > MAX_NAMES) names.push('...');
  return items.length === 1 ? `the ${kind} ${names[0]}` : `${count(items.length, kind)} (${names.join(', ')})`;
}
