import { Actor } from '../actor.ts';
import { UNKNOWN } from '../model.ts';
import { noteChecked, pathIn, type Scope, unsetValue, variable } from '../scope.ts';
import { decoded, derive, isKnown, join, literal, type Value } from '../values.ts';
import { operatorsIn, sparesSome } from './choices.ts';
import { callStatic, replace, split, useMember } from './dotnet.ts';
import type { Expression, Statement } from './syntax.ts';

/** Runs the statements of a group or a block and gives their output. */
type RunBody = (body: Statement[], scope: Scope) => Value;

/** The key of a variable in Scope.variables. */
export function variableKey(name: string): string {
  return /^env:/i.test(name)
    ? name.slice(4).toUpperCase()
    : `$${name.toLowerCase().replace(/^(global|script|local|using|private):/, '')}`;
}

function lookUp(name: string, scope: Scope): Value {
  if (/^[a-z]:[\\/]/i.test(name)) return new Actor(scope).read(name);
  const key = variableKey(name);
  if (key[0] !== '$') return variable(scope, key);
  // `$HOME` is read-only: an assignment to it fails, and the script goes on.
  if (key === '$home') return literal(pathIn(scope, '~'));
  const set = scope.variables[key === '$psitem' ? '$_' : key];
  if (set) return noteChecked(scope, set);
  if (key === '$true' || key === '$false') return literal(key.slice(1));
  if (key === '$null') return literal('');
  if (key === '$pwd') return literal(pathIn(scope, '.'));
  if (key !== '$profile') return unsetValue(scope, key);
  const folder = scope.trace.place.os === 'windows' ? 'Documents/PowerShell' : '.config/powershell';
  return literal(pathIn(scope, `~/${folder}/Microsoft.PowerShell_profile.ps1`));
}

export function listValue(values: Value[]): Value {
  const items = values.flatMap((value) => value.items ?? [value.text]);
  return { ...derive(values, items.join(',')), items };
}

function operate(left: Value | undefined, operator: string, right: Value): Value {
  if (operator === '+' && left) return left.items ? listValue([left, right]) : join([left, right]);
  if (operator === '-join') {
    const list = left ?? right;
    return derive([left, right], list.items?.join(left ? right.text : '') ?? list.text);
  }
  if (operator === '-f' && left) {
    const parts = right.items ?? [right.text];
    return derive(
      [left, right],
      left.text.replace(/\{(\d+)\}/g, (_, index: string) => parts[Number(index)]?.slice(0, 1000) ?? UNKNOWN),
    );
  }
  if (operator === '-bxor') return decoded([left]);
  // On a list these filter it, and on one variable they only answer yes or no.
  if (/^-[ci]?(not)?(match|like)$/.test(operator)) {
    // Operators are read from left to right, so in `a -like x -or b -like y` the left side holds the first pattern.
    const pattern = operator.includes('not') ? '*' : [left?.pattern, right.text].filter(Boolean).join('|');
    return { ...derive(left?.source?.kind === 'variable' ? [] : [left]), pattern };
  }
  if (operator === '-or') return { text: UNKNOWN, pattern: [left?.pattern, right.pattern].filter(Boolean).join('|') };
  if (/^-[ci]?replace$/.test(operator)) return replace(left, right.items ?? [right.text]);
  if (/^-[ci]?split$/.test(operator)) return split(left ?? right, right.text);
  if (/^(-as|\?\?|:)$/.test(operator)) return derive([left, right]);
  return operator === '?' ? right : literal(UNKNOWN);
}

const isGroup = (term: Expression | Value | undefined): boolean =>
  term !== undefined && 'type' in term && term.type === 'group';

/** Gives the values of PowerShell expressions. A script block is followed where it is written, as if it ran there. */
export class Evaluator {
  constructor(
    private readonly scope: Scope,
    private readonly runBody: RunBody,
  ) {}

  value(node: Expression): Value {
    const { scope } = this;
    scope.trace.spend(1);
    switch (node.type) {
      case 'text':
      case 'operator':
        return literal(node.text);
      case 'type':
        return literal(UNKNOWN);
      case 'variable':
        return lookUp(node.name, scope);
      case 'string':
        return this.string(node.parts);
      case 'list':
        return this.list(node.items);
      case 'terms':
        return this.terms(node.terms);
      case 'group':
        return this.runBody(node.body, scope);
      case 'block': {
        const output = this.runBody(node.body, scope);
        const spares = node.body.length === 1 && sparesSome(operatorsIn(node.body));
        return { ...derive([output], UNKNOWN + (output.pattern ?? '')), items: output.items, block: true, spares };
      }
      case 'table': {
        const table = new Map(
          node.entries.map(([key, value]) => [this.value(key).text.toLowerCase(), this.runBody([value], scope)]),
        );
        const text = [...table].map(([key, value]) => `${key}=${value.text}`).join('; ');
        scope.trace.spendOn(text);
        return { ...derive([...table.values()], `@{${text}}`), table };
      }
      case 'index': {
        const target = this.value(node.target);
        const index = this.runBody(node.index, scope).text;
        return target.table?.get(index.toLowerCase()) ?? derive([target], target.items?.[Number(index)]);
      }
      default: {
        const target = this.value(node.target);
        const name = this.value(node.name).text.toLowerCase();
        if (node.target.type === 'type' && node.target.name.endsWith('specialfolder')) return literal(name);
        const args = node.args?.map((arg) => this.value(arg));
        return node.target.type === 'type' && args
          ? callStatic(node.target.name, name, args, scope)
          : useMember(target, name, args, scope);
      }
    }
  }

  private string(parts: Expression[]): Value {
    const values = parts.map((part) => this.value(part));
    const whole = join(values.map((value) => (value.items ? derive([value], value.items.join(' ')) : value)));
    this.scope.trace.spendOn(whole.text);
    return whole;
  }

  private list(items: Expression[]): Value {
    // The comma binds tighter than any operator: in `"{0}{1}" -f a, b` and `a, b -join ""` the list is the operand.
    const terms = items.map((item) => (item.type === 'terms' ? item.terms : [item]));
    const [first = [], last = []] = [terms[0], terms.at(-1)];
    const before = first.slice(0, first.findLastIndex(({ type }) => type === 'operator') + 1);
    const afterAt = last.findIndex(({ type }) => type === 'operator');
    const after = afterAt > 0 ? last.slice(afterAt) : [];
    terms[0] = first.slice(before.length);
    terms[terms.length - 1] = last.slice(0, last.length - after.length);
    const list = listValue(terms.filter((each) => each.length > 0).map((each) => this.terms(each)));
    this.scope.trace.spend(list.items!.length);
    return this.terms([...before, list, ...after]);
  }

  /** `(Get-Content x) -match y` is a filter as `Where-Object` is, and the guards see it as one. */
  private filter(stdin: Value, pattern: Value): void {
    if (stdin.source?.kind !== 'run' || stdin.source.program !== 'get-content') return;
    const words = [literal('where-object'), literal(UNKNOWN + pattern.text)];
    this.scope.trace.engine.invoke(words, this.scope, { stdin, decides: false });
  }

  private terms(terms: (Expression | Value)[]): Value {
    let result: Value | undefined;
    let operator: string | undefined;
    let casts: string[] = [];
    for (const term of terms) {
      if ('type' in term && term.type === 'operator') operator = term.text;
      else if ('type' in term && term.type === 'type') casts.push(term.name);
      else {
        let value = 'type' in term ? this.value(term) : term;
        if (casts.some((cast) => /^(bool|boolean|void)$/.test(cast))) value = literal(UNKNOWN);
        else if (casts.some((cast) => cast.startsWith('char')) && isKnown(value.text) && /^\d/.test(value.text))
          value = decoded([value]);
        if (result && operator && isGroup(terms[0]) && /^-[ci]?(match|like)$/.test(operator))
          this.filter(result, value);
        result = operator ? operate(result, operator, value) : result ? derive([result, value]) : value;
        this.scope.trace.spendOn(result.text);
        [operator, casts] = [undefined, []];
      }
    }
    return result ?? literal('');
  }
}
