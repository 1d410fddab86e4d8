import { Actor } from '../actor.ts';
import { assumeSuccess, followChain, inCondition } from '../conditions.ts';
import { type Run, UNKNOWN } from '../model.ts';
import { childScope, type Io, type Scope, setEnv } from '../scope.ts';
import { derive, hasLiteral, join, literal, spread, type Value } from '../values.ts';
import { resolveAlias } from './aliases.ts';
import { loopItem } from './choices.ts';
import { Evaluator, listValue, variableKey } from './evaluate.ts';
import { parsePowerShell } from './parse.ts';
import type { Expression, Parameter, Stage, Statement } from './syntax.ts';

const ASIDE: Io = { decides: false };

export function runPowerShell(text: string, scope: Scope, io: Io): Value {
  if (io.stdin) scope.variables.$input = io.stdin;
  return runBody(parsePowerShell(text), scope, { decides: io.decides });
}

const runNested = (body: Statement[], scope: Scope): Value => scope.trace.nested(() => runBody(body, scope, ASIDE));

const evaluate = (node: Expression, scope: Scope): Value => new Evaluator(scope, runNested).value(node);

/** The variables that stand alone in an expression, as in the target of an assignment. */
function variablesIn(node: Expression): string[] {
  if (node.type === 'variable') return [node.name];
  return node.type === 'terms'
    ? node.terms.flatMap(variablesIn)
    : node.type === 'list'
      ? node.items.flatMap(variablesIn)
      : [];
}

/** Whether what follows this is skipped. */
function leaves(statement: Statement): boolean {
  if (statement.type === 'control') return /^(exit|throw|return|break|continue)$/.test(statement.keyword);
  const [stage] = statement.type === 'pipeline' ? statement.stages : [];
  const [term] = stage?.type === 'expression' && stage.expression.type === 'terms' ? stage.expression.terms : [];
  return term?.type === 'group' && term.body.some(leaves);
}

/** A condition checks the variables in it, and with `$?` or `$LASTEXITCODE` the step before it. */
function runCondition(condition: Expression, scope: Scope): Value {
  const { steps, checked } = scope.trace;
  const value = inCondition(scope, () => evaluate(condition, scope));
  if (['$?', '$lastexitcode'].filter((name) => checked.delete(name)).length > 0) assumeSuccess(scope, steps - 1);
  return value;
}

function passesStatusOn(statement: Statement | undefined): boolean {
  const [group] = statement?.type === 'control' && statement.keyword === 'exit' ? statement.parts : [];
  const [code] = group?.type === 'group' ? group.body : [];
  const [stage] = code?.type === 'pipeline' ? code.stages : [];
  return stage?.type === 'expression' && /^lastexitcode$/i.test(variablesIn(stage.expression).join());
}

function runBody(body: Statement[], scope: Scope, io: Io): Value {
  const end = body.length - (passesStatusOn(body.at(-1)) ? 2 : 1);
  const lastBreak = body.findLastIndex(({ next }, at) => (at < end && next !== '&&') || next === '&');
  const ended = followChain(scope);
  const outputs = body.map((statement, at) => {
    const output = run(statement, scope, at > lastBreak && body[at - 1]?.next !== '||' ? io : ASIDE);
    ended(statement.next, leaves(statement));
    return output;
  });
  const printed = outputs.filter(({ text, inputs }) => text !== '' || inputs);
  return join(printed, '\n');
}

function bindParameters(parameters: Parameter[], args: readonly Value[], scope: Scope): void {
  const unbound = new Map(parameters.map((parameter) => [variableKey(parameter.name), parameter]));
  const positional: Value[] = [];
  for (let at = 0; at < args.length; at++) {
    const key = variableKey(args[at]!.text.slice(1));
    const named = args[at]!.text[0] === '-' ? unbound.get(key) : undefined;
    if (!named) positional.push(args[at]!);
    else if (unbound.delete(key)) scope.variables[key] = named.isSwitch ? literal('true') : args[++at];
  }
  for (const [key, { isSwitch, fallback }] of unbound) {
    scope.trace.spend(1);
    scope.variables[key] =
      (isSwitch ? undefined : positional.shift()) ?? (fallback ? evaluate(fallback, scope) : literal(UNKNOWN));
  }
  scope.variables.$args = listValue(positional);
}

function define({ name, parameters, body }: Extract<Statement, { type: 'function' }>, scope: Scope): void {
  const declared = body.find((statement) => statement.type === 'param')?.parameters ?? parameters;
  const statements = body.filter((statement) => statement.type !== 'param');
  scope.functions[name.toLowerCase()] = (args, caller, io) => {
    const own = childScope(caller);
    bindParameters(declared, args, own);
    own.variables.$input = own.variables.$_ = io.stdin;
    const output = runBody(statements, own, { decides: io.decides });
    caller.cwd = own.cwd;
    return output;
  };
}

function run(statement: Statement, scope: Scope, io: Io): Value {
  scope.trace.spend(1);
  switch (statement.type) {
    case 'pipeline': {
      let stdin: Value | undefined;
      for (const stage of statement.stages)
        stdin = runStage(stage, scope, { stdin, decides: io.decides && stage === statement.stages.at(-1) });
      return stdin!;
    }
    case 'assignment': {
      const value = run(statement.value, scope, ASIDE);
      const names = variablesIn(statement.target);
      if (names.length === 0) evaluate(statement.target, scope);
      if (hasLiteral(value))
        scope.trace.engine.invoke(
          ['set-variable', names[0] ?? UNKNOWN, value.text].map(literal),
          childScope(scope),
          ASIDE,
        );
      for (const key of names.map(variableKey)) {
        const before = statement.operator === '=' ? undefined : (scope.variables[key] ?? literal(UNKNOWN));
        const after = before ? (before.items ? listValue([before, value]) : join([before, value])) : value;
        scope.trace.spendOn(after.text);
        if (key[0] !== '$') setEnv(scope, key, after);
        else if (key !== '$null') scope.variables[key] = after;
      }
      return literal('');
    }
    case 'function':
      define(statement, scope);
      return literal('');
    case 'param':
      bindParameters(statement.parameters, [], scope);
      return literal('');
    case 'foreach': {
      const rounds = spread(runNested(statement.items, scope)).map((item) => {
        scope.variables[variableKey(statement.variable)] = loopItem(item, statement.body);
        return runNested(statement.body, scope);
      });
      return join(rounds, '\n');
    }
    default: {
      const { keyword, parts } = statement;
      const values = parts.map((part) =>
        part.type === 'block' ? runNested(part.body, scope) : (keyword === 'if' ? runCondition : evaluate)(part, scope),
      );
      if (keyword === 'exit' && /^0?$/.test(values[0]!.text)) scope.trace.mayHaveExited = true;
      return join(
        values.filter((_, at) => parts[at]!.type === 'block' || keyword === 'return' || keyword === 'throw'),
        '\n',
      );
    }
  }
}

/** A cmdlet takes a list as one argument, and a program as several. */
function evaluateArguments(node: Expression, scope: Scope, isCmdlet: boolean): Value[] {
  const value = evaluate(node, scope);
  const splat = node.type === 'variable' && node.splat;
  if (splat && value.table)
    return [...value.table].flatMap(([name, item]) =>
      /^(true|false)$/.test(item.text) ? [literal(`-${name}:${item.text}`)] : [literal(`-${name}`), item],
    );
  if (!isCmdlet && node.type === 'list') return [value];
  if (!isCmdlet || splat) return spread(value);
  return [value.items && !value.block ? { ...derive([value], value.items.join(',')), items: value.items } : value];
}

function runCommand(
  { words: [first, ...rest], dotSourced }: Extract<Stage, { type: 'command' }>,
  scope: Scope,
  io: Io,
): Value {
  if (!first) return derive([io.stdin]);
  const { trace, variables } = scope;
  const since = trace.effects.length;
  const outer = variables.$_;
  const block = rest.find((word) => word.type === 'block');
  variables.$_ = io.stdin ? loopItem(io.stdin, block?.type === 'block' ? block.body : []) : outer;
  const name = evaluate(first, scope);
  const isCmdlet =
    /^[a-z]+-[a-z]+$/.test(resolveAlias(name.text.toLowerCase(), [])) &&
    !/^(docker|ssh|git|ts|cross|redis)-/i.test(name.text);
  const args = rest.flatMap((word) => evaluateArguments(word, scope, isCmdlet || /^(mkdir|md)$/i.test(name.text)));
  variables.$_ = outer;
  if (name.block) return derive([name]);
  // A script that this call wrote is found by its path, which dot-sourcing lets one leave out.
  const program =
    dotSourced && /^[^\\/]+\.ps1$/i.test(name.text) ? literal(`./${name.text}`) : (spread(name)[0] ?? name);
  const output = trace.engine.invoke([program, ...args], scope, io);
  trace.adopt(since, output.source as Run);
  return output;
}

function runStage(stage: Stage, scope: Scope, io: Io): Value {
  const output = stage.type === 'command' ? runCommand(stage, scope, io) : evaluate(stage.expression, scope);
  if (stage.redirects.length === 0) return output;
  const actor = new Actor(scope, stage.type === 'command' && output.source?.kind === 'run' ? output.source : undefined);
  for (const { target, append, takesOutput } of stage.redirects) {
    actor.write(
      evaluate(target, scope).text,
      append ? 'append' : 'replace',
      takesOutput ? derive([output], `${output.text}\n`) : undefined,
    );
  }
  return stage.redirects.some(({ takesOutput }) => takesOutput) ? literal('') : output;
}
