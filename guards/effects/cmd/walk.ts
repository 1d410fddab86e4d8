import { Actor } from '../actor.ts';
import { followChain } from '../conditions.ts';
import { type Run, UNKNOWN } from '../model.ts';
import { childScope, type Io, type Scope, variable } from '../scope.ts';
import { derive, join, valueLines, literal, someItemFrom, type Value } from '../values.ts';
import { type CmdList, type CmdNode, parseCmd } from './parse.ts';

const CHECKS_VARIABLE = /\bif (?:\/i )?(?:not )?(?:defined (\w+)|(?:exist )?["[]?[%!](\w+)[%!](?!\\))/gi;

export function runCmd(text: string, scope: Scope, io: Io): Value {
  for (const [, defined, compared] of text.matchAll(CHECKS_VARIABLE))
    scope.trace.checked.add((defined ?? compared)!.toUpperCase());
  return runList(parseCmd(text), scope, io);
}

/** Puts in `%NAME%`, `!NAME!` and loop variables, and takes out the carets that are not in quotes. */
function expand(text: string, scope: Scope): Value {
  scope.trace.spendOn(text);
  const inputs: Value[] = [];
  const pattern =
    /%%?(?:~[a-z]{0,9})?([a-z])(?!\w*%)|%([a-z_][\w()]{0,99})(:[^%\n]{0,99})?%|!([a-z_]\w{0,99})!|%(?:~[a-z]{0,9})?[\d*](?![\da-f])/gi;
  const plain = text.replace(/"[^"]*"?|\^([^]?)/g, (whole, escaped: string | undefined) => escaped ?? whole);
  const expanded = plain.replace(pattern, (whole, letter?: string, name?: string, edit?: string, delayed?: string) => {
    const named = name ?? delayed;
    const value = letter
      ? scope.variables[`%${letter}`]
      : named
        ? variable(scope, named.toUpperCase())
        : literal(UNKNOWN);
    if (!value) return whole;
    inputs.push(value);
    scope.trace.spendOn(value.text);
    return edit ? UNKNOWN : value.text;
  });
  return derive(inputs, expanded);
}

/** Splits as programs do: spaces separate, quotes group, and `\"` before more text is a quote. */
function split(line: Value): Value[] {
  const words = line.text.match(/(?:"(?:\\"(?=[^"]*")(?![^"]* "[^ ])|[^"])*"?|[^\s"])+/g) ?? [];
  return words.map((word) =>
    derive(
      [line],
      word.replace(/\\"(?!$)|"/g, (quote) => (quote === '"' ? '' : '"')),
    ),
  );
}

function expandArguments(word: string, scope: Scope): Value[] {
  const value = expand(word, scope);
  // A folder with a space in it is still meant as one path.
  return /^[%!]\w+[%!]$/.test(word) && !/^\w:/.test(value.text)
    ? split(value)
    : [derive([value], value.text.replaceAll('"', ''))];
}

/** Whether what follows this is skipped. */
function leaves(node: CmdNode | undefined): boolean {
  if (node?.type === 'block') return leaves(node.body.at(-1)?.node);
  return node?.type === 'command' && /^(exit|goto)\b/i.test(node.words[0] ?? '');
}

function runList(list: CmdList, scope: Scope, io: Io): Value {
  const lastBreak = list.findLastIndex(({ next }, at) => at < list.length - 1 && (next === '&' || next === '||'));
  const outputs: Value[] = [];
  let piped: Value | undefined;
  const ended = followChain(scope);
  for (const [at, { node, next }] of list.entries()) {
    const decides = io.decides && at > lastBreak && next !== '|' && list[at - 1]?.next !== '||';
    const output = runRedirected(node, piped || next === '|' ? childScope(scope) : scope, {
      stdin: piped ?? io.stdin,
      decides,
    });
    if (next !== '|') ended(at < list.length - 1 ? next : undefined, leaves(node));
    piped = next === '|' ? output : undefined;
    if (!piped || at === list.length - 1) outputs.push(output);
  }
  return join(outputs);
}

function runRedirected(node: CmdNode, scope: Scope, io: Io): Value {
  const { trace } = scope;
  trace.spend(1);
  const since = trace.effects.length;
  const redirects = node.redirects.map((each) => ({
    ...each,
    target: expandArguments(each.target, scope)[0]?.text ?? '',
  }));
  const input = redirects.findLast(({ operator }) => operator === '<');
  const inner = input ? { ...io, stdin: new Actor(scope).read(input.target) } : io;
  const output =
    node.type === 'command'
      ? runCommand(node.words, node.tail, scope, inner)
      : trace.nested(() => runCompound(node, scope, inner));
  const run = node.type === 'command' ? (output.source as Run | undefined) : undefined;
  if (run) trace.adopt(since, run);
  let left = output;
  for (const { operator, descriptor = '1', target } of redirects) {
    if (operator === '<') continue;
    new Actor(scope, run).write(
      target,
      operator === '>' ? 'replace' : 'append',
      descriptor === '1' ? output : undefined,
    );
    if (descriptor === '1') left = literal('');
  }
  return left;
}

function runCommand([first, ...rest]: string[], tail: string, scope: Scope, io: Io): Value {
  if (first === undefined) return literal('');
  // A builtin needs no space after it: `cd..`, `echo.`, `rd/s`.
  const [, builtin, attached] =
    /^(echo(?=[.:(])|cd(?=[.\\/])|(?:rd|rmdir|del|erase|dir|copy|type|cmd)(?=\/))(.*)/i.exec(first) ?? [];
  const name = builtin ? [literal(builtin)] : expandArguments(first, scope);
  const invoke = (args: Value[]): Value => scope.trace.engine.invoke([...name, ...args], scope, io);
  const program = name[0]?.text.toLowerCase();
  const line = (attached ?? '') + tail;
  if (program === 'echo' || program === 'set') return invoke(line ? [expand(line.slice(1), scope)] : []);
  const nested = /^cmd(\.exe)?$/.test(program ?? '') && /^((?:\s*\/[^ck\s][^\s/]*)*)\s*(\/[ck])\s*(.+)/is.exec(line);
  if (nested) {
    const code = expand(nested[3]!, scope);
    const unquoted = /^"[^"]*\.(exe|cmd|bat)"/i.test(code.text) ? code.text : code.text.replace(/^"(.*)"/s, '$1');
    return invoke([literal(nested[2]!), derive([code], unquoted)]);
  }
  if (program === 'start' && rest[0]?.startsWith('"')) rest.shift();
  // Other programs split their own line, in which `\"` does not end a quotation.
  if (/^(powershell|pwsh|python\d?|py|node|curl|bash)(\.exe)?$/.test(program ?? '') && line.includes('\\"'))
    return invoke(split(expand(line, scope)));
  return invoke([...(attached ? [attached] : []), ...rest].flatMap((word) => expandArguments(word, scope)));
}

function loopItems({ switches, set }: Extract<CmdNode, { type: 'for' }>, scope: Scope): Value[] {
  const at = (name: string): number => switches.findIndex((each) => each.toLowerCase() === name);
  const source = expand(set.trim(), scope);
  if (at('/l') >= 0) return [literal(UNKNOWN)];
  if (at('/f') < 0) {
    const next = switches[at('/r') + 1] ?? '/';
    const below = at('/r') < 0 ? '' : `${next[0] === '/' ? '.' : expandArguments(next, scope)[0]?.text}/**/`;
    return split(derive([source], source.text.replace(/[,;]/g, ' '))).map((item) => derive([item], below + item.text));
  }
  let content = derive([source], source.text.replaceAll('"', ''));
  if (/^['`]/.test(source.text))
    content = scope.trace.engine.script(source.text.slice(1, -1), childScope(scope), { decides: false });
  else if (source.text[0] !== '"' || /usebackq/i.test(switches.join())) content = new Actor(scope).read(content.text);
  return valueLines(content).map((line) => derive([content], line));
}

function runCompound(node: Exclude<CmdNode, { type: 'command' }>, scope: Scope, io: Io): Value {
  if (node.type === 'block') return runList(node.body, scope, io);
  const aside = { ...io, decides: false };
  if (node.type === 'if') {
    // `if exist` is a run of `test`, so that the guards see it as they do in bash.
    if (node.exists) scope.trace.engine.invoke([literal('test'), ...expandArguments(node.exists, scope)], scope, aside);
    return join(node.branches.map((branch) => runList(branch, scope, aside)));
  }
  const rounds = loopItems(node, scope).map((item) => {
    // A body that starts with a condition acts on some of the items, or on all but some.
    const first = node.body[0]?.node.type === 'block' ? node.body[0].node.body[0]?.node : node.body[0]?.node;
    const chosen = first?.type === 'if' ? someItemFrom(item, first.negated) : item;
    scope.variables[`%${node.variable}`] = chosen.unset ? { ...chosen, unset: undefined } : chosen;
    // With `tokens=`, the next letter holds the rest of the line.
    if (/tokens/i.test(node.switches.join()))
      scope.variables[`%${String.fromCharCode(node.variable.charCodeAt(0) + 1)}`] = derive([item]);
    return runList(node.body, scope, aside);
  });
  return join(rounds);
}
