import type { Call } from '../call.ts';
import { ALL_BUT_SOME, type Effect, UNKNOWN } from '../model.ts';
import { parseOptions } from '../options.ts';
import { derive, join, listing, literal, type Value } from '../values.ts';

/** Runs a command once for each item, which takes the place of `mark`. */
export function runForEach(call: Call, command: readonly Value[], mark: string, items: readonly Value[]): Value {
  const outputs = items.map((item) => {
    const words = command.map((word) =>
      word.text.includes(mark) ? derive([word, item], word.text.split(mark).join(item.text)) : word,
    );
    return call.start(words, call.child(), { decides: false });
  });
  return join(outputs);
}

const NARROWS =
  /^-([acm](time|min|newer)|newer\w*|size|empty|user|group|perm|i?regex|i?path|i?wholename|i?name|links|inum|samefile|xtype|nouser)$/;

/** After `!`, or in the brackets of `! ( -name a -o -name b )`. */
function isNegated(args: readonly string[], at: number): boolean {
  const isNot = (index: number): boolean => args[index] === '!' || args[index] === '-not';
  const open = args.lastIndexOf('(', at);
  return isNot(at - 1) || (open > args.lastIndexOf(')', at) && isNot(open - 1));
}

/** `find $EMPTY` is given no folder, and so searches the working one. */
function noteEmptyRoot(call: Call, effects: readonly Effect[]): void {
  const variable = call.unsetBehind(UNKNOWN);
  for (const effect of effects)
    if (variable && effect.kind === 'delete' && effect.path.startsWith(UNKNOWN))
      effect.ifEmpty = { variable, path: call.path(`.${effect.path.slice(1)}`) };
}

export function find(call: Call): Value {
  const { args } = call;
  let at = 0;
  while (/^-([HLPEx]|O\d)$/.test(args[at] ?? '')) at++;
  const roots: string[] = [];
  while (at < args.length && !/^[-(!]/.test(args[at]!)) roots.push(args[at++]!);
  const mayVanish = roots.length === 1 && roots[0] === UNKNOWN && call.words[at - 1]!.vanishes;
  const { effects } = call.scope.trace;
  const firstEffect = effects.length;
  if (roots.length === 0) roots.push('.');

  let names: string[] = [];
  let narrowed = false;
  let typed = false;
  let picks = false;
  const selection = (): string[] => {
    call.scope.trace.spend(roots.length * (names.length + 1));
    const leaves = names.length > 0 ? names : [picks ? UNKNOWN : narrowed ? ALL_BUT_SOME : '*'];
    return narrowed || typed ? roots.flatMap((root) => leaves.map((leaf) => `${root}/**/${leaf}`)) : roots;
  };
  const outputs: Value[] = [];
  for (; at < args.length; at++) {
    const arg = args[at]!;
    if (NARROWS.test(arg)) {
      call.scope.trace.spend(args.length >> 6);
      const negated = isNegated(args, at);
      picks ||= !negated || !/name|path|regex/.test(arg);
      // Everything but git's own folder is still the whole work tree.
      narrowed ||= !negated || !/^(\.\/|\*\/)?\.git\/?\*?$/.test(args[at + 1] ?? '');
      if (/^-i?name$/.test(arg) && !negated) names.push(args[++at] ?? '');
    } else if (arg === '-type') {
      if (args[++at] === 'l') narrowed = picks = true;
      else typed = true;
    } else if (arg === '-prune' && /^-or?$/.test(args[at + 1] ?? '')) [names, picks] = [[], false];
    else if (arg === '-delete') {
      for (const path of narrowed ? selection() : roots) call.delete(path, !narrowed);
    } else if (/^-f(print[0f]?|ls)$/.test(arg)) call.write(args[++at] ?? '', 'replace');
    else if (/^-(exec|ok)(dir)?$/.test(arg)) {
      const start = ++at;
      while (at < args.length && args[at] !== ';' && !(args[at] === '+' && args[at - 1] === '{}')) at++;
      // `find ""` fails, where `find ""/` starts at the root.
      const unset = roots[0]!.endsWith('/') ? call.unsetBehind(roots[0]!) : undefined;
      const found = selection().map((text) => ({ text, unset }));
      outputs.push(runForEach(call, call.words.slice(start, at), '{}', found));
    }
  }
  if (mayVanish) noteEmptyRoot(call, effects.slice(firstEffect));
  return outputs.length > 0 ? join(outputs) : listing(selection());
}

export function fd(call: Call): Value {
  const split = call.args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  const options = parseOptions(
    call.args.slice(0, split < 0 ? undefined : split),
    '-e= -t= -d= -E= --extension= --type= --exclude= --max-depth=',
  );
  const roots = options.operands.slice(1);
  const extension = options.value('-e', '--extension');
  const found = (roots.length > 0 ? roots : ['.']).map(
    (root) => `${root}/**/${extension ? `*.${extension}` : UNKNOWN}`,
  );
  if (split < 0) return listing(found);
  const command = call.words.slice(split + 1);
  if (!command.some(({ text }) => text.includes('{}'))) command.push(literal('{}'));
  return runForEach(call, command, '{}', found.map(literal));
}
