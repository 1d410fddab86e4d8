// Reads the tool calls that an agent's JavaScript spells out. Nothing is run: only literals, and names for them, have values.
import {
  parse,
  type AnyNode,
  type AssignmentProperty,
  type CallExpression,
  type MemberExpression,
  type Property,
} from 'acorn';
import { base, recursive, type WalkerCallback } from 'acorn-walk';
import { isRecord } from '../../core/formats/records.ts';
import type { ScriptCall } from '../../core/transcripts/format.ts';

/** Loops and joins multiply a short script; past these it counts as unreadable. */
const MOST = { rounds: 500, characters: 4_000_000 };

type Names = Map<string, unknown>;
interface Context {
  names: Names;
  isConditional: boolean;
}

function joined(parts: unknown[], separator: unknown = ''): string | undefined {
  if (typeof separator !== 'string' || parts.some((part) => typeof part !== 'string' && typeof part !== 'number'))
    return undefined;
  const length = parts.reduce<number>((sum, part) => sum + String(part).length + separator.length, 0);
  return length > MOST.characters ? undefined : parts.join(separator);
}

function keyName(node: MemberExpression | Property | AssignmentProperty, names: Names): string | undefined {
  const key = node.type === 'Property' ? node.key : node.property;
  return !node.computed && key.type === 'Identifier' ? key.name : joined([evaluate(key, names)]);
}

function member(holder: unknown, key: string | undefined): unknown {
  const isOwn = typeof holder === 'object' && holder !== null && key !== undefined && Object.hasOwn(holder, key);
  return isOwn ? (holder as Record<string, unknown>)[key] : undefined;
}

/** Undefined for whatever is known only as the script runs. */
function evaluate(node: AnyNode | null | undefined, names: Names): unknown {
  const value = (inner: AnyNode | null | undefined): unknown => evaluate(inner, names);
  switch (node?.type) {
    case 'Literal':
      return node.regex || node.bigint ? undefined : node.value;
    case 'Identifier':
      return names.get(node.name);
    case 'TemplateLiteral':
    case 'TaggedTemplateExpression': {
      const isRaw = node.type === 'TaggedTemplateExpression';
      if (isRaw && (node.tag.type !== 'MemberExpression' || keyName(node.tag, names) !== 'raw')) return undefined;
      const { quasis, expressions } = isRaw ? node.quasi : node;
      return joined(
        quasis.flatMap(({ value: { raw, cooked }, tail }, at) => [
          isRaw ? raw : cooked,
          tail ? '' : value(expressions[at]),
        ]),
      );
    }
    case 'BinaryExpression':
      return node.operator === '+' ? joined([value(node.left), value(node.right)]) : undefined;
    case 'ArrayExpression':
      return node.elements.map(value);
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type === 'Property') return [[keyName(property, names) ?? '', value(property.value)]];
          const spread = value(property.argument);
          return isRecord(spread) ? Object.entries(spread) : [];
        }),
      );
    case 'MemberExpression':
      return member(value(node.object), keyName(node, names));
    case 'CallExpression': {
      const list = methodOfList(node, /^join$/, names);
      return list && joined(list, node.arguments.length > 0 ? (value(node.arguments[0]) ?? null) : ',');
    }
    default:
      return undefined;
  }
}

/** The list on which a call runs one of these methods. */
function methodOfList({ callee }: CallExpression, methods: RegExp, names: Names): unknown[] | undefined {
  if (callee.type !== 'MemberExpression' || !methods.test(keyName(callee, names) ?? '')) return undefined;
  const list = evaluate(callee.object, names);
  return Array.isArray(list) ? list : undefined;
}

function bind(target: AnyNode | null | undefined, value: unknown, names: Names): void {
  if (target?.type === 'Identifier') names.set(target.name, value);
  else if (target?.type === 'VariableDeclaration') bind(target.declarations[0]?.id, value, names);
  else if (target?.type === 'ArrayPattern')
    target.elements.forEach((element, at) => bind(element, member(value, String(at)), names));
  else if (target?.type === 'ObjectPattern')
    for (const part of target.properties)
      if (part.type === 'Property') bind(part.value, member(value, keyName(part, names)), names);
}

function findCalls(program: AnyNode): ScriptCall[] {
  const calls: ScriptCall[] = [];
  let rounds = 0;
  type Visit = WalkerCallback<Context>;
  const forEach = (list: unknown[], target: AnyNode | undefined, body: AnyNode, outer: Context, visit: Visit): void => {
    for (const item of list) {
      if (++rounds > MOST.rounds) throw new RangeError('The script repeats too often.');
      bind(target, item, outer.names);
      visit(body, outer);
    }
  };
  const branching = (outer: Context): Context => ({ ...outer, isConditional: true });
  recursive<Context>(
    program,
    { names: new Map(), isConditional: false },
    {
      VariableDeclarator({ id, init }, context, visit) {
        if (init) visit(init, context);
        bind(id, evaluate(init, context.names), context.names);
      },
      AssignmentExpression({ left, operator, right }, context, visit) {
        visit(right, context);
        const [before, value] = [evaluate(left, context.names), evaluate(right, context.names)];
        const after = operator === '=' ? value : operator === '+=' ? joined([before, value]) : undefined;
        bind(left, context.isConditional ? undefined : after, context.names);
      },
      ForOfStatement({ left, right, body }, context, visit) {
        visit(right, context);
        const list = evaluate(right, context.names);
        forEach(Array.isArray(list) ? list : [undefined], left, body, context, visit);
      },
      Function({ params, body }, context, visit) {
        const names = new Map(context.names);
        for (const param of params) bind(param, undefined, names);
        visit(body, { names, isConditional: true });
      },
      IfStatement: (node, context, visit) => base.IfStatement!(node, branching(context), visit),
      ConditionalExpression: (node, context, visit) => base.ConditionalExpression!(node, branching(context), visit),
      CatchClause: (node, context, visit) => base.CatchClause!(node, branching(context), visit),
      CallExpression(node, context, visit) {
        const { names, isConditional } = context;
        const { callee } = node;
        const [first] = node.arguments;
        const list = methodOfList(node, /^(?:map|flatMap|forEach)$/, names);
        if (list && (first?.type === 'ArrowFunctionExpression' || first?.type === 'FunctionExpression'))
          return forEach(list, first.params[0], first.body, { names: new Map(names), isConditional }, visit);
        base.CallExpression!(node, context, visit);
        if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier') return;
        if (callee.object.name === 'tools')
          calls.push({ name: keyName(callee, names), input: evaluate(first, names), isConditional });
        else if (keyName(callee, names) === 'push') names.delete(callee.object.name);
      },
    },
  );
  return calls;
}

/** Each `tools.NAME(input)`, in order. A script that cannot be read gives one call without a name. */
export function scriptCalls(source: string): ScriptCall[] {
  try {
    return findCalls(parse(source, { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true }));
  } catch (thrown) {
    if (!(thrown instanceof SyntaxError || thrown instanceof RangeError)) throw thrown;
    return [{ name: undefined, input: undefined, isConditional: false }];
  }
}
