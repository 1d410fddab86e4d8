import type { Shell } from '../../core/hooks/events.ts';
import { Actor } from './actor.ts';
import { type Run, UNKNOWN } from './model.ts';
import { type Options, parseOptions } from './options.ts';
import { childScope, type Io, type Scope } from './scope.ts';
import { derive, join, literal, type Value } from './values.ts';

const NEW_SHELL = { pipefail: false, errexit: false, nounset: false, positional: undefined, dialect: undefined };

/** One program with its arguments, as the code that knows that program sees it. */
export class Call extends Actor {
  readonly args: string[];

  constructor(
    readonly run: Run,
    /** The arguments again, with where each came from. */
    readonly words: readonly Value[],
    scope: Scope,
    readonly io: Io,
  ) {
    super(scope, run, io.stdin);
    this.args = run.args;
  }

  options(spec?: string, stopAtOperand?: boolean): Options {
    return parseOptions(this.args, spec, stopAtOperand);
  }

  /** The value behind a piece of text that was taken from the arguments. */
  valueOf(text: string): Value {
    if (!text.includes(UNKNOWN)) return literal(text);
    this.scope.trace.spend(this.words.length >> 3);
    const whole = this.words.filter((word) => word.text === text);
    return derive(whole.length > 0 ? whole : this.words.filter((word) => word.text.endsWith(text)), text);
  }

  override unsetBehind(written: string): string | undefined {
    const at = written.indexOf(UNKNOWN);
    if (at < 0) return undefined;
    this.scope.trace.spend(this.words.length >> 3);
    const word = this.words.find(({ text }) => text.includes(written.slice(0, at + 1)));
    const unset = (word ?? this.stdin)?.unset ?? this.scope.unsetInCode;
    return unset && !this.scope.trace.checked.has(unset) ? unset : undefined;
  }

  /** The last `count` arguments. */
  last(count: number): Value[] {
    return count > 0 ? this.words.slice(-count) : [];
  }

  /** The content of these files, or standard input where there are none. */
  input(paths: readonly string[], recursive?: boolean): Value {
    if (paths.length === 0) return this.stdin ?? literal(UNKNOWN);
    return join(paths.map((path) => this.read(path, recursive)));
  }

  /** The scope of a process that this one starts. */
  child(changes?: Partial<Scope>): Scope {
    return childScope(this.scope, { by: this.run, ...changes });
  }

  /** Starts another program, as a wrapper does. */
  start(words: readonly Value[], scope: Scope = this.child(), io: Io = this.io): Value {
    if (words.length === 0) return literal(UNKNOWN);
    if (!scope.remote) this.run.wrapper = true;
    return scope.trace.nested(() => scope.trace.engine.invoke(words, scope, io, this.run.step));
  }

  /** Runs code in a new shell. */
  shell(shell: Shell, code: Value, changes?: Partial<Scope>, io: Io = this.io): Value {
    const scope = this.child({ shell, ...NEW_SHELL, unsetInCode: code.unset, ...changes });
    const { mayHaveExited } = scope.trace;
    const output = this.interpret(code, scope, io);
    scope.trace.mayHaveExited = mayHaveExited;
    return output;
  }

  /** Runs code in this shell, as `eval` does. */
  evaluate(code: Value): Value {
    return this.within(() => this.interpret(code, this.scope, this.io));
  }

  /** Does something in this shell on this run's behalf. */
  within(action: () => Value): Value {
    const { by } = this.scope;
    this.scope.by = this.run;
    const output = action();
    this.scope.by = by;
    return output;
  }

  private interpret(code: Value, scope: Scope, io: Io): Value {
    this.execute(code);
    if (code.text.trim() === UNKNOWN) return literal(UNKNOWN);
    if (!scope.remote && this.run.program !== 'git') this.run.wrapper = true;
    const output = scope.trace.nested(() => scope.trace.engine.script(code.text, scope, io));
    // What the outer shell put into the code comes out again where the code prints an unknown argument.
    return output.text.includes(UNKNOWN) &&
      /\b(echo|printf|write-\w+)\b[^\n;|&>]{0,200}\uFFFC[^\n;|&>]{0,200}($|[\n;&])/i.test(code.text)
      ? derive([output, code], output.text)
      : output;
  }
}

/** Records what a program does, and gives what it prints where that is known or carries other data. */
export type Handler = (call: Call) => Value | void;

/** A look-up from groups of space-separated names. It is built on first use, to keep start-up cheap. */
export function table<T>(groups: () => Record<string, T>): (name: string) => T | undefined {
  let entries: Map<string, T> | undefined;
  return (name) => {
    if (!entries) {
      entries = new Map();
      for (const [names, entry] of Object.entries(groups()))
        for (const each of names.split(' ')) entries.set(each, entry);
    }
    return entries.get(name);
  };
}
