import { checkLength } from './limits.ts';
import { ALL_BUT_SOME, type Execute, type Read, type Run, type Sink, UNKNOWN, type Variable } from './model.ts';

/** Data in a shell (an argument, a variable, a stream or a file's content), with where it came from. */
export interface Value {
  text: string;
  /** Where it is a list: an array, or the paths and globs that `find` or `Get-ChildItem` gives. */
  items?: readonly string[];
  /** A PowerShell hash table, by lower-case key. */
  table?: ReadonlyMap<string, Value>;
  /** It is the output of a PowerShell script block. */
  block?: boolean;
  /** It is the answer of `-like` or `-match`, with what was looked for. */
  pattern?: string;
  /** It is a script block that keeps everything but what it names. */
  spares?: boolean;
  /** The variable behind its unknown part, where that may be empty. */
  unset?: string;
  /** It is one unquoted expansion, so it is no argument at all when empty. */
  vanishes?: boolean;
  /** The effect that produced it, which is told where it ends up. */
  source?: Read | Variable | Run;
  /** The values whose content it carries. */
  inputs?: readonly Value[];
  untrusted?: Pick<Execute, 'origin' | 'host'>;
  /** The most exposed sink reached so far, as an index into SINKS. */
  reached?: number;
}

const SINKS: readonly Sink[] = ['program', 'file', 'network', 'transcript'];

export const literal = (text: string): Value => ({ text });

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** Whether any of its text is known. */
export const hasLiteral = ({ text }: Value): boolean => /[^\uFFFC\s]/.test(text);

/** A value that carries the content of others. Add to it with `Object.assign`: a spread copy is slow to `deliver`. */
export function derive(inputs: readonly (Value | undefined)[], text: string = UNKNOWN): Value {
  const present = inputs.filter((input) => input !== undefined);
  checkLength(text.length);
  const { untrusted } = present.find((input) => input.untrusted) ?? {};
  return { text, inputs: present, untrusted, unset: present.find((input) => input.unset)?.unset };
}

export function join(values: readonly Value[], separator: string = ''): Value {
  if (values.length === 1) return values[0]!;
  checkLength(values.reduce((sum, value) => sum + value.text.length, 0));
  return derive(values, values.map((value) => value.text).join(separator));
}

export const listing = (items: readonly string[]): Value => ({ text: UNKNOWN, items });

/** One value for each item of a list. */
export const spread = (value: Value): Value[] => value.items?.map((item) => derive([value], item)) ?? [value];

/** What is left of a listing after a filter or a condition: some of it, or with `spares` all but some of it. */
export function someItemFrom(value: Value | undefined, spares: boolean = false): Value {
  const some = (item: string): string =>
    item.replace(/(^|[\\/])(\*\*\/)?(\*|!\(\uFFFC\))\/?$/, `$1**/${spares ? ALL_BUT_SOME : UNKNOWN}`);
  return Object.assign(derive([value], value && some(value.text)), { items: value?.items?.map(some) });
}

/** A stream as the list of its lines. */
export const valueLines = (value: Value): readonly string[] => value.items ?? value.text.split(/\r?\n/).filter(Boolean);

export const decoded = (inputs: readonly (Value | undefined)[]): Value => {
  const value = derive(inputs);
  return { ...value, untrusted: value.untrusted ?? { origin: 'decoded' } };
};

/** Tells every effect behind a value that its data arrives at a sink. */
export function deliver(value: Value, sink: Sink): void {
  const rank = SINKS.indexOf(sink);
  const pending = [value];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if ((next.reached ?? 0) >= rank) continue;
    next.reached = rank;
    const { source } = next;
    if (source?.kind === 'run') {
      if (SINKS.indexOf(source.output) < rank) source.output = sink;
    } else if (source && SINKS.indexOf(source.to) < rank) source.to = sink;
    for (const input of next.inputs ?? []) pending.push(input);
  }
}

/** A value and everything whose content it carries. */
export function ancestry(value: Value): Set<Value> {
  const found = new Set([value]);
  for (const each of found) for (const input of each.inputs ?? []) found.add(input);
  return found;
}
