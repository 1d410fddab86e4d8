import type { Redirection } from 'unbash';
import { Actor } from '../actor.ts';
import type { Run } from '../model.ts';
import type { Io, Scope } from '../scope.ts';
import { deliver, derive, join, literal, type Value } from '../values.ts';
import type { Expander } from './words.ts';

function heredoc(node: Extract<Redirection, { type: 'HereDoc' }>, expander: Expander): Value {
  const { parts, text } = node.body;
  const body = parts
    ? expander.parts(parts)
    : literal(node.delimiter?.quoted ? text : text.replace(/\\([$`\\])/g, '$1'));
  return node.operator === '<<-' ? derive([body], body.text.replace(/^\t+/gm, '')) : body;
}

/** Runs `action` with its redirections in place, and gives the output that is left for the caller. */
export function redirected(
  redirects: readonly Redirection[],
  scope: Scope,
  io: Io,
  expanderFor: (scope: Scope, io: Io) => Expander,
  action: (io: Io) => Value,
  isCommand: boolean = false,
): Value {
  if (redirects.length === 0) return action(io);
  const expander = expanderFor(scope, io);
  let { stdin } = io;
  const outputs: { path: string; append: boolean; isStdout: boolean }[] = [];
  for (const node of redirects) {
    const descriptor = node.descriptor && (node.descriptor.type === 'FileDescriptor' ? node.descriptor.value : -1);
    if (node.type !== 'Redirect') {
      stdin = node.type === 'HereDoc' ? heredoc(node, expander) : join([expander.value(node.target), literal('\n')]);
      continue;
    }
    // `> >(sh)` feeds on the output, so it is left until that is known.
    if (node.target?.text.startsWith('>(')) continue;
    const path = (node.target && expander.fields(node.target)[0]?.text) ?? '';
    if (node.operator.endsWith('&') && /^(\d+-?|-)$/.test(path)) {
      if (node.operator === '<&') stdin = scope.variables[`<${path}`] ?? stdin;
      else if (path === '2' && (descriptor ?? 1) === 1 && outputs.length === 0)
        outputs.push({ path: '/dev/stderr', append: false, isStdout: true });
      continue;
    }
    if (node.operator[0] === '<' || (node.operator === '>&' && path.startsWith('/dev/tcp/'))) {
      const content = new Actor(scope).read(path);
      if (descriptor) scope.variables[`<${descriptor}`] = content;
      else stdin = content;
    }
    if (node.operator.includes('>'))
      outputs.push({ path, append: /^&?>>|<>/.test(node.operator), isStdout: (descriptor ?? 1) === 1 });
  }
  let output = action({ stdin, decides: io.decides });
  const actor = new Actor(scope, isCommand ? (output.source as Run) : undefined);
  const receiver = outputs.findLast(({ isStdout }) => isStdout);
  for (const each of outputs)
    actor.write(each.path, each.append ? 'append' : 'replace', each === receiver ? output : undefined);
  if (receiver) output = literal('');
  for (const node of redirects) {
    if (node.type !== 'Redirect' || !node.target?.text.startsWith('>(')) continue;
    const path = expanderFor(scope, { ...io, stdin: output }).value(node.target).text;
    deliver(actor.read(path), 'transcript');
  }
  return output;
}
