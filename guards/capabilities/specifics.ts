// Finds what a question must name, such as an order's market and size, in the call itself.
import { UNKNOWN } from '../effects/model.ts';
import type { Use } from './model.ts';

const DEEPEST = 6;

/** `orderSize`, `order_size` and `--order-size` are one name. */
function fold(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

type Field = [name: string, value: string];

function flattenFields(value: unknown, depth: number = 0): Field[] {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return [];
  return Object.entries(value).flatMap(([name, inner]): Field[] => {
    const isScalar = typeof inner === 'string' || typeof inner === 'number';
    if (isScalar) return [[name, String(inner)]];
    const hasContent = typeof inner === 'object' && inner !== null && Object.keys(inner).length > 0;
    return hasContent
      ? [
          [name, Array.isArray(inner) && typeof inner[0] === 'string' ? inner.join(', ') : JSON.stringify(inner)],
          ...flattenFields(inner, depth + 1),
        ]
      : [];
  });
}

function jsonFields(text: string): Field[] {
  try {
    return flattenFields(JSON.parse(text));
  } catch {
    return [];
  }
}

/** Options with their values, `name=value` pairs as in a query or a form, and the fields of a JSON argument. */
function argumentFields(args: readonly string[]): Field[] {
  return args.flatMap((arg, at): Field[] => {
    if (arg[0] === '{') return jsonFields(arg);
    const next = args[at + 1];
    if (/^--?[\w-]+$/.test(arg)) return next === undefined || /^-\D/.test(next) ? [] : [[arg, next]];
    return arg
      .split(/[?&]/)
      .flatMap((pair): Field[] => (/^[\w-]+=/.test(pair) ? [pair.split(/=(.*)/s, 2) as Field] : []));
  });
}

function isStated(value: string | undefined): value is string {
  return value !== undefined && value.trim() !== '' && !value.includes(UNKNOWN);
}

/** Each specific's value; undefined where the call lacks it, or leaves it to be worked out as it runs. */
export function describeSpecifics(
  use: Use,
  wanted: Readonly<Record<string, readonly string[]>>,
  given: Readonly<Record<string, string | undefined>>,
): [name: string, value: string | undefined][] {
  const fields =
    use.kind === 'mcp' ? flattenFields(use.input) : [...argumentFields(use.args), ...Object.entries(use.env)];
  return Object.entries(wanted).map(([name, aliases]) => {
    const under = (alias: string): string[] =>
      fields.filter(([field]) => fold(field) === fold(alias)).map(([, value]) => value);
    const positional = Object.hasOwn(given, name) ? given[name] : undefined;
    const values =
      positional === undefined ? ([name, ...aliases].map(under).find((found) => found.length > 0) ?? []) : [positional];
    return [name, values.length > 0 && values.every(isStated) ? values.join(', ') : undefined];
  });
}
