import { forEachChild, type CompoundList, type SyntaxNode } from 'unbash';
import { someItemFrom, type Value } from '../values.ts';

function isCondition(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'AndOr') return isCondition(node.commands[0]);
  if (node?.type === 'Command') return /^(\[|test)$/.test(node.name?.text ?? '');
  return /^(If|Case|TestCommand)$/.test(node?.type ?? '');
}

/** The way in which a node turns a condition round, if it does. */
function reversal(node: SyntaxNode): string | false {
  if (node.type === 'Word') return /^(!=?|continue)$/.test(node.text) && node.text;
  if (node.type === 'TestBinary') return node.operator === '!=' && '!=';
  if (node.type === 'AndOr') return node.operators.at(-1) === '||' && '||';
  if (node.type !== 'Case') return node.type === 'TestNot' && '!';
  const fallback = node.items.at(-1);
  return fallback?.pattern[0]?.text === '*' && fallback.body.commands.length > 0 && 'otherwise';
}

/** What a loop's variable stands for. A body that starts with a condition acts on some of the items, or on all but some. */
export function loopItem(item: Value, body: CompoundList): Value {
  const present = { ...item, unset: undefined };
  const first = body.commands[0]?.command;
  if (!first || !isCondition(first)) return item.unset ? present : item;
  const reversals = new Set<string | false>([false]);
  const pending: SyntaxNode[] = [first];
  for (let next = pending.pop(); next; next = pending.pop()) {
    reversals.add(reversal(next));
    forEachChild(next, (child) => pending.push(child));
  }
  return someItemFrom(present, reversals.size % 2 === 0);
}
