import type { ParameterExpansionPart, ParsedScript, SyntaxNode, Word, WordPart } from 'unbash';
import { forEachChild } from 'unbash';
import { SUBSTITUTION, UNKNOWN } from '../model.ts';
import { pathIn, type Scope, unsetValue, variable } from '../scope.ts';
import { derive, isKnown, join, literal, spread, type Value } from '../values.ts';

/** Runs the script of a substitution and gives its output. */
export type Substitute = (script: ParsedScript | undefined) => Value;

/** The alternatives of `{a,b}`, given without its braces. A sequence such as `1..9` is one unknown word. */
function alternatives(inner: string, scope: Scope): string[] {
  const found = [''];
  let depth = 0;
  for (const character of inner) {
    depth += character === '{' ? 1 : character === '}' ? -1 : 0;
    if (character === ',' && depth === 0) found.push('');
    else found[found.length - 1] += character;
  }
  if (found.length === 1) return [UNKNOWN];
  return found.flatMap((each) => {
    scope.trace.spendOn(each);
    const [open, close] = [each.indexOf('{'), each.lastIndexOf('}')];
    if (open < 0 || close < open) return [each];
    const middles = scope.trace.nested(() => alternatives(each.slice(open + 1, close), scope));
    return middles.map((middle) => each.slice(0, open) + middle + each.slice(close + 1));
  });
}

/** `${x#pattern}` and its kin, for a pattern that is plain text with at most a star at its outer end. */
function trim(text: string, operator: string, pattern: string): string {
  const fromStart = operator[0] === '#';
  const plain = pattern.replace(fromStart ? /^\*/ : /\*$/, '');
  if (/[*?[]/.test(plain) || !isKnown(text + plain)) return UNKNOWN;
  if (plain === pattern && !(fromStart ? text.startsWith(plain) : text.endsWith(plain))) return text;
  const last = plain === pattern ? !fromStart : operator === '##' || operator === '%';
  const at = last ? text.lastIndexOf(plain) : text.indexOf(plain);
  if (at < 0) return text;
  return fromStart ? text.slice(at + plain.length) : text.slice(0, at);
}

/** Expands bash words in one scope. */
export class Expander {
  constructor(
    private readonly scope: Scope,
    private readonly substitute: Substitute,
  ) {}

  /** The arguments that a word becomes. */
  fields(word: Word): Value[] {
    if (!word.parts) return [literal(this.tilde(word.text, word.value))];
    const finished: Value[] = [];
    let open: Value[][] = [[]];
    const add = (values: Value[]): void => {
      this.scope.trace.spend(open.length * values.length);
      if (values.length === 1) for (const pieces of open) pieces.push(values[0]!);
      else open = open.flatMap((pieces) => values.map((value) => [join(pieces), value]));
    };
    const finish = (): void => {
      for (const pieces of open) if (pieces.length > 0) finished.push(join(pieces));
      open = [[]];
    };
    for (const part of word.parts) {
      if (part.type === 'DoubleQuoted' && part.parts.length > 0) {
        for (const inner of part.parts) add(spread(this.part(inner)));
        continue;
      }
      const value =
        part.type === 'Literal' && part === word.parts[0]
          ? literal(this.tilde(part.text, part.value))
          : this.part(part);
      const splits =
        part.type === 'SimpleExpansion' || part.type === 'ParameterExpansion' || part.type === 'CommandExpansion';
      // A home or working folder with a space in it is still meant as one path.
      if (value.items || !splits || this.isFolder(value.text)) add(spread(value));
      else {
        value.text.split(/\s+/).forEach((piece, at) => {
          if (at > 0) finish();
          if (piece) add([derive([value], piece)]);
        });
      }
    }
    finish();
    if (finished.length === 1 && finished[0]!.unset && word.parts.every(({ type }) => type.endsWith('Expansion')))
      return [Object.assign(derive(finished, finished[0]!.text), { items: finished[0]!.items, vanishes: true })];
    return finished;
  }

  /** A word where no splitting happens: an assignment's value or a here-string. */
  value(word: Word | undefined): Value {
    if (!word?.parts) return literal(word ? this.tilde(word.text, word.value) : '');
    const value = this.parts(word.parts);
    return word.text[0] === '~' ? derive([value], this.tilde(word.text, value.text)) : value;
  }

  parts(parts: readonly WordPart[]): Value {
    return join(parts.map((part) => this.part(part)));
  }

  /** Runs the substitutions in a test, an arithmetic expression or a pattern, whose own value does not matter. */
  scan(node: SyntaxNode | undefined): void {
    const pending = node ? [node] : [];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.type === 'Script') this.substitute(next);
      else if (next.type === 'SimpleExpansion') this.noteChecked(next.text.slice(1));
      else forEachChild(next, (child) => pending.push(child));
      if (next.type === 'ParameterExpansion') this.noteChecked(next.parameter);
    }
  }

  private noteChecked(name: string): void {
    this.scope.trace.checked.add(this.scope.variables[name]?.unset ?? name);
  }

  private isFolder(text: string): boolean {
    return text.includes(' ') && (text.startsWith(this.scope.cwd) || text.startsWith(pathIn(this.scope, '~')));
  }

  private tilde(source: string, text: string): string {
    if (source[0] !== '~') return text;
    const home = this.scope.variables.HOME?.text;
    if (home && /^~(\/|$)/.test(text)) return home + text.slice(1);
    return text.replace(/^~([\w.-]*|\+)(?=\/|$)/, (_, user: string) =>
      user === 'root' ? '/root' : pathIn(this.scope, user === '+' ? '.' : user ? `~/../${user}` : '~'),
    );
  }

  private part(part: WordPart): Value {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return literal(part.value);
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.parts(part.parts);
      case 'SimpleExpansion':
        return this.lookUp(part.text.slice(1));
      case 'ParameterExpansion':
        return this.scope.trace.nested(() => this.parameter(part));
      case 'CommandExpansion': {
        const output = this.substitute(part.script);
        const text = output.text.trimEnd();
        const mayBeEmpty = text === UNKNOWN && !output.items && !this.scope.errexit;
        return { ...derive([output], text), items: output.items, ...(mayBeEmpty && { unset: SUBSTITUTION }) };
      }
      case 'ProcessSubstitution': {
        const { files } = this.scope.trace;
        const output = this.substitute(part.script);
        const path = `/dev/fd/${63 + files.size}`;
        files.set(path, output);
        return literal(path);
      }
      case 'BraceExpansion': {
        const inner = part.parts ? this.parts(part.parts) : literal(part.text.slice(1, -1));
        return { ...derive([inner], part.text), items: alternatives(inner.text, this.scope) };
      }
      default:
        this.scan(part);
        return literal(part.type === 'ArithmeticExpansion' ? UNKNOWN : part.text);
    }
  }

  private lookUp(name: string): Value {
    const { positional } = this.scope;
    if (/^[a-z_]/i.test(name)) return variable(this.scope, name);
    if (!positional) return /^[1-9]/.test(name) ? unsetValue(this.scope, name) : literal(UNKNOWN);
    if (name === '@' || name === '*')
      return {
        ...derive([join(positional, ' ')], join(positional, ' ').text),
        items: positional.map(({ text }) => text),
      };
    return /^[1-9]/.test(name)
      ? (positional[Number(name) - 1] ?? literal(''))
      : (name === '0' && this.scope.variables['0']) || literal(UNKNOWN);
  }

  private parameter({ parameter, prefix, index, operation }: ParameterExpansionPart): Value {
    let value = this.lookUp(parameter);
    const position = this.value(index).text;
    if (value.items && /^\d+$/.test(position)) value = derive([value], value.items[Number(position)] ?? '');
    if (prefix === '!' && !operation && value.text === '*') return variable(this.scope, '*');
    if (prefix === '!' && !operation && /^\w+$/.test(value.text)) return this.lookUp(value.text);
    if (operation?.type === 'Default' && !prefix) {
      const operand = this.value(operation.operand);
      if (operation.operator.endsWith('?') && value.unset) this.scope.trace.checked.add(value.unset);
      if (operation.operator.endsWith('+')) return value.text === '' ? value : operand;
      if (operation.operator.endsWith('?') || (value.text !== '' && value.text !== UNKNOWN) || operand.text === '')
        return value;
      const fallback = Object.assign(derive([value, operand], operand.text), { unset: operand.unset });
      if (operation.operator.endsWith('=')) this.scope.variables[parameter] = fallback;
      return fallback;
    }
    if (operation?.type === 'Remove' && !prefix) {
      return derive([value], trim(value.text, operation.operator, this.value(operation.operand).text));
    }
    this.scan(operation);
    if (prefix) return literal(UNKNOWN);
    return operation ? derive([value]) : value;
  }
}
