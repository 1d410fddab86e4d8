import type { AndOr, Assignment, Command, CompoundList, ParsedScript, Pipeline, PipelineNode, Statement } from 'unbash';
import { assumeSuccess, followChain } from '../conditions.ts';
import { type Run, SUBSTITUTION, UNKNOWN } from '../model.ts';
import { childScope, type Io, type Scope, setEnv, unparsed } from '../scope.ts';
import { derive, hasLiteral, join, literal, type Value } from '../values.ts';
import { READ_SEPARATOR } from './builtins.ts';
import { loopItem } from './choices.ts';
import { parseScripts, syntaxError } from './parse.ts';
import { redirected } from './redirects.ts';
import { Expander } from './words.ts';

type Node = PipelineNode | AndOr | CompoundList;

/** Each substitution starts a parser and a scope of its own. */
const SUBSTITUTION_WORK = 100;

const aside = (io: Io): Io => ({ ...io, decides: false });

export function runBash(text: string, scope: Scope, io: Io): Value {
  const scripts = parseScripts(text, scope.dialect);
  scope.trace.spend((scripts.length - 1) * SUBSTITUTION_WORK);
  return join(scripts.map((script) => runScript(script, scope, scripts.length > 1 ? aside(io) : io)));
}

function runScript(script: ParsedScript | undefined, scope: Scope, io: Io): Value {
  const error = script ? !scope.dialect && syntaxError(script) : 'a substitution is nested too deeply';
  if (error) unparsed(scope, `bash syntax: ${error.slice(0, 200)}`);
  return runList(script?.commands ?? [], scope, io);
}

function expanderFor(scope: Scope, io: Io): Expander {
  return new Expander(scope, (script) => {
    // The parser reads the text again for each substitution around it.
    scope.trace.spend(SUBSTITUTION_WORK + (script ? (script.end - script.pos) >> 1 : 0));
    return inSubshell(scope, (child) => scope.trace.nested(() => runScript(script, child, aside(io))));
  });
}

function inSubshell(scope: Scope, action: (child: Scope) => Value): Value {
  const { mayHaveExited } = scope.trace;
  const output = action(childScope(scope));
  scope.trace.mayHaveExited = mayHaveExited;
  return output;
}

/** Whether this ends the shell with a failure, as the right side of `x || exit 1` does. */
function failsOut(node: Node | undefined): boolean {
  if (node?.type === 'BraceGroup') {
    const last = node.body.commands.at(-1)?.command;
    return last?.type === 'Command' && /^[1-9]/.test(last.args[0]?.text ?? '') && failsOut(last);
  }
  return node?.type === 'Command' && node.name?.value === 'exit' && /^([1-9]\d*|\$\?|)$/.test(node.args[0]?.text ?? '');
}

/** Whether what follows this is skipped. */
function leaves(node: Node | undefined): boolean {
  if (node?.type === 'BraceGroup') return leaves(node.body.commands.at(-1)?.command);
  return node?.type === 'Command' && /^(exit|return|continue|break|die|fail|abort)$/.test(node.name?.value ?? '');
}

function runList(statements: readonly Statement[], scope: Scope, io: Io): Value {
  const outputs = statements.map(({ command, background }, at) => {
    if (background) return inSubshell(scope, (child) => run(command, child, aside(io)));
    const next = statements[at + 1]?.command;
    const passedOn = next?.type === 'Command' && failsOut(next);
    const stopsOnFailure =
      command.type === 'AndOr' ? command.operators.at(-1) === '||' && failsOut(command.commands.at(-1)) : scope.errexit;
    const from = scope.trace.steps;
    const output = run(command, scope, !next || passedOn || stopsOnFailure ? io : aside(io));
    if (scope.errexit && command.type === 'Command') assumeSuccess(scope, from);
    return output;
  });
  return join(outputs);
}

function runChain({ commands, operators }: AndOr, scope: Scope, io: Io): Value {
  const lastRescue = operators.findLastIndex((operator, at) => operator === '||' && !failsOut(commands[at + 1]));
  const ended = followChain(scope);
  const outputs = commands.map((command, at) => {
    const { mayHaveExited } = scope.trace;
    const output = run(command, scope, lastRescue < 0 || at > lastRescue + 1 ? io : aside(io));
    if (operators[at - 1] === '||' && failsOut(command)) scope.trace.mayHaveExited = mayHaveExited;
    ended(operators[at], leaves(command));
    return output;
  });
  return join(outputs);
}

function runPipeline({ commands, prefixes }: Pipeline, scope: Scope, io: Io): Value {
  const decides = io.decides && !prefixes.some(({ type }) => type === 'Negation');
  if (commands.length === 1) return run(commands[0]!, scope, { ...io, decides });
  let { stdin } = io;
  commands.forEach((command, at) => {
    const counts = decides && (at === commands.length - 1 || scope.pipefail === true);
    stdin = inSubshell(scope, (child) => run(command, child, { stdin, decides: counts }));
  });
  return stdin ?? literal('');
}

function run(node: Node, scope: Scope, io: Io): Value {
  scope.trace.spend(1);
  if (node.type === 'Command') return runCommand(node, scope, io);
  if (node.type === 'AndOr') return runChain(node, scope, io);
  if (node.type === 'Pipeline') return runPipeline(node, scope, io);
  if (node.type === 'CompoundList') return runList(node.commands, scope, io);
  return scope.trace.nested(() => runCompound(node, scope, io));
}

function runCompound(node: Exclude<PipelineNode, Command | Pipeline>, scope: Scope, io: Io): Value {
  const expander = expanderFor(scope, io);
  const maybe = (bodies: (Node | undefined)[]): Value =>
    join(bodies.flatMap((body) => (body ? [run(body, scope, aside(io))] : [])));
  switch (node.type) {
    case 'Redirected':
      return redirected(node.redirects, scope, io, expanderFor, (inner) => run(node.command, scope, inner));
    case 'Subshell':
      return inSubshell(scope, (child) => run(node.body, child, io));
    case 'BraceGroup':
      return run(node.body, scope, io);
    case 'If': {
      const from = scope.trace.steps;
      const tested = maybe([node.clause]);
      // Either the branch is taken because it succeeded, or the branch deals with its failure.
      assumeSuccess(scope, from);
      return join([tested, maybe([node.then, ...node.elif.flatMap(({ clause, then }) => [clause, then]), node.else])]);
    }
    case 'While':
      return maybe([node.clause, node.body]);
    case 'Coproc':
      return maybe([node.body]);
    case 'For':
    case 'Select': {
      const items = node.wordlist?.flatMap((word) => expander.fields(word)) ?? scope.positional ?? [];
      const rounds = (items.length > 0 ? items : [literal(UNKNOWN)]).map((item) => {
        scope.variables[node.name.value] = loopItem(item, node.body);
        return run(node.body, scope, scope.errexit ? io : aside(io));
      });
      return join(rounds);
    }
    case 'ArithmeticFor':
      for (const expression of [node.initialize, node.test, node.update]) expander.scan(expression);
      return maybe([node.body]);
    case 'Case':
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expander.scan(word);
      return maybe(node.items.map((item) => item.body));
    case 'Function':
      scope.functions[node.name.value] = (args, caller, callerIo) => {
        const { positional } = caller;
        caller.positional = args;
        const output = run(node.body, caller, callerIo);
        caller.positional = positional;
        return output;
      };
      return literal('');
    default:
      expander.scan(node);
      return literal('');
  }
}

function assigned({ name, value, append, index }: Assignment, scope: Scope, expander: Expander): Value {
  expander.scan(index);
  const before = append || index ? scope.variables[name] : undefined;
  if (value.type === 'Word' && !index) {
    const result = join([...(append ? [before ?? literal(UNKNOWN)] : []), expander.value(value)]);
    return result.unset === SUBSTITUTION ? Object.assign(derive([result]), { unset: name }) : result;
  }
  const elements =
    value.type === 'Word' ? [expander.value(value)] : value.elements.flatMap((word) => expander.fields(word));
  const items = [...(before?.items ?? []), ...elements.map(({ text }) => text)];
  scope.trace.spend(items.length);
  return { ...derive([before, ...elements], items.join(' ')), items };
}

function runCommand(node: Command, scope: Scope, io: Io): Value {
  const { trace } = scope;
  const since = trace.effects.length;
  const expander = expanderFor(scope, io);
  const words = node.name ? expander.fields(node.name) : [];
  for (const arg of node.args) {
    if (arg.type === 'Word') for (const field of expander.fields(arg)) words.push(field);
    else {
      const value = (scope.variables[arg.name] = assigned(arg, scope, expander));
      words.push(derive([value], `${arg.name}=${value.text}`));
    }
  }
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  // A redirection alone, as in `> file`, empties the file as `: > file` does.
  if (!node.name && assignments.length === 0 && node.redirects[0]?.operator === '>') words.push(literal(':'));
  // `IFS= read x` must set x in this shell, although the assignment holds only for the command.
  const own = words.length > 0 && assignments.length > 0 && words[0]!.text !== 'read' ? childScope(scope) : scope;
  for (const assignment of assignments) {
    const value = assigned(assignment, own, expander);
    if (own !== scope || Object.hasOwn(scope.env, assignment.name)) setEnv(own, assignment.name, value);
    else if (words.length === 0) scope.variables[assignment.name] = value;
    else if (assignment.name === 'IFS') scope.variables[READ_SEPARATOR] = value;
    if (words.length === 0 && hasLiteral(value))
      trace.engine.invoke([literal('set'), literal(`${assignment.name}=${value.text}`)], scope, aside(io));
  }
  const output = redirected(
    node.redirects,
    scope,
    io,
    expanderFor,
    (inner) => {
      // `$(< file)` is the file's content.
      if (words.length === 0) return (inner.stdin !== io.stdin && inner.stdin) || literal('');
      const result = trace.engine.invoke(words, own, inner);
      trace.adopt(since, result.source as Run);
      return result;
    },
    words.length > 0,
  );
  if (words.length === 0 && trace.effects.length > since) trace.steps++;
  return output;
}
