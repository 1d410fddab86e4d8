import { Scanner, text } from './scanner.ts';
import type { Expression, Statement } from './syntax.ts';

const ENDS_EXPRESSION = /$|param\s*\(|[\n;|)}\]>]|&|[\d*]>|(?:[-+*/%]|\?\?)?=/y;
const ENDS_WORD = /$|[\s;|(){},&]/y;

/** PowerShell's two modes: expressions, and the arguments of a command. */
export abstract class ExpressionParser extends Scanner {
  protected abstract statement(): Statement;

  /** Operands and operators. In a method's arguments a comma ends it, and elsewhere it makes a list. */
  protected expression(inArguments: boolean = false): Expression {
    const items: Expression[] = [];
    let terms: Expression[] = [];
    for (this.skip(); !this.sees(ENDS_EXPRESSION) && !(inArguments && this.sees(/,/y)); this.skip()) {
      if (this.take(/,/y)) {
        items.push({ type: 'terms', terms });
        terms = [];
        this.skip(true);
        continue;
      }
      const operator = this.take(/\+\+|--|-[a-z]+|\.\.|\?\?|[-+*/%!?:<]/iy);
      terms.push(operator ? { type: 'operator', text: operator.toLowerCase() } : this.operand());
      if (operator && operator !== '++' && operator !== '--') this.skip(true);
    }
    const last: Expression = { type: 'terms', terms };
    return items.length > 0 ? { type: 'list', items: [...items, last] } : last;
  }

  private operand(): Expression {
    const primary = this.primary() ?? (this.sees(/\[/y) ? this.typeName() : undefined);
    return primary ? this.postfix(primary) : text(this.take(/\d+(?:\.\d+)?\w*|[^][\w]*/y)!);
  }

  protected primary(): Expression | undefined {
    if (this.take(/[$@]?\(/y)) return { type: 'group', body: this.statements(')') };
    if (this.take(/\{/y)) return { type: 'block', body: this.statements('}') };
    if (this.take(/@\{/y)) return this.nested(() => this.table());
    return this.string() ?? this.variable();
  }

  private table(): Expression {
    const entries: [Expression, Statement][] = [];
    for (;;) {
      do this.skip(true);
      while (this.take(/;/y));
      if (this.take(/\}/y)) return { type: 'table', entries };
      const primary = this.primary();
      const key = primary ? this.postfix(primary) : text(this.take(/[^\s=;}]+/y) ?? '');
      this.skip();
      if (!this.take(/=/y)) this.fail('expected "=" or "}" in a hash table');
      this.skip(true);
      do entries.push([key, this.statement()]);
      while (this.take(/\s*(?:&&|\|\|)\s*/y));
    }
  }

  /** Members, calls and indexes after a value. */
  private postfix(start: Expression): Expression {
    let target = start;
    for (let length = 0; ; length++) {
      if (length > 256) this.fail('more than 256 members in a row');
      if (target.type !== 'type' && this.take(/\??\[/y))
        target = { type: 'index', target, index: this.statements(']') };
      else if (this.take(/(?:\??\.|::)(?:\n\s*)?(?=[a-z_$'"(])/iy)) {
        const name = this.primary() ?? text(this.take(/\w+/y) ?? '');
        const args = this.take(/\(/y)
          ? this.nested(() => this.methodArguments())
          : this.sees(/\{/y)
            ? [this.primary()!]
            : undefined;
        target = { type: 'member', target, name, args };
      } else return target;
    }
  }

  private methodArguments(): Expression[] {
    const args: Expression[] = [];
    for (this.skip(true); !this.take(/\)/y); this.skip(true)) {
      const start = this.at;
      if (!this.take(/,/y)) args.push(this.expression(true));
      if (this.at === start) this.fail('a method call is never closed');
    }
    return args;
  }

  /** One argument of a command, which may be a list. */
  protected argument(): Expression {
    const items = [this.word()];
    for (this.skip(); this.take(/,/y); this.skip()) {
      this.skip(true);
      items.push(this.word());
    }
    return items.length > 1 ? { type: 'list', items } : items[0]!;
  }

  protected word(): Expression {
    const splat = this.take(/@\w+(?=$|[\s;|)}])/y);
    if (splat) return { type: 'variable', name: splat.slice(1), splat: true };
    const isVariable = this.sees(/\$[^(]/y);
    const primary = this.primary();
    const parts = primary ? [this.postfix(primary)] : [];
    // Only a variable runs on into the text after it, and `$(x)\y` is taken as it is meant.
    if (primary && (this.sees(/>/y) || (!isVariable && !this.sees(/[\\/]/y)))) return parts[0]!;
    while (!this.sees(ENDS_WORD)) {
      if (this.take(/`\n/y)) break;
      if (this.take(/`/y)) parts.push(text(this.source[this.at++] ?? ''));
      else if (this.sees(/[$'"]/y)) parts.push(this.primary() ?? text(this.take(/\$/y)!));
      else parts.push(text(this.take(/[^\s;|(){},&`$'"]+/y) ?? ''));
      if (this.at > this.source.length) this.at = this.source.length;
    }
    return parts.length === 1 ? parts[0]! : { type: 'string', parts };
  }
}
