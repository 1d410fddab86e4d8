import { someItemFrom, type Value } from '../values.ts';
import type { Statement } from './syntax.ts';

const EXCLUDES = /^-[ci]?(ne|not(in|like|match|contains))$/i;
const INCLUDES = /^-[ci]?(eq|in|like|match|contains|[gl][te])$/i;

/** The operators and keywords anywhere in a piece of syntax. */
export function operatorsIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  if ('type' in node && node.type === 'operator' && 'text' in node) return [String(node.text)];
  return [...('keyword' in node ? [String(node.keyword)] : []), ...Object.values(node).flatMap(operatorsIn)];
}

/** Whether a filter with these operators keeps everything but what it names. */
export function sparesSome(operators: readonly string[]): boolean {
  const has = (pattern: RegExp): boolean => operators.some((operator) => pattern.test(operator));
  const reversals = [has(EXCLUDES) && !has(INCLUDES), has(/^(-not|!)$/i), has(/^(continue|return)$/)];
  return reversals.filter(Boolean).length % 2 === 1;
}

/** What a loop's variable stands for. A body that starts with a condition acts on some of the items, or on all but some. */
export function loopItem(item: Value, [first]: Statement[]): Value {
  const chooses = first?.type === 'control' && /^(if|switch)$/.test(first.keyword);
  if (chooses) return { ...someItemFrom(item, sparesSome(operatorsIn(first))), unset: undefined };
  return item.unset ? { ...item, unset: undefined } : item;
}
