import { checkNesting, NotUnderstood } from '../limits.ts';
import type { Expression, Statement } from './syntax.ts';

const VARIABLE = /\$(?:\{[^}]{0,400}\}|(?:\w+:(?!:))?[\w\u00c0-\u1fff\u3040-\ud7ff]+|[$?^])/y;
const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  0: '\0',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  v: '\v',
};

export const text = (content: string): Expression => ({ type: 'text', text: content });

/** PowerShell's tokens: blanks, comments, strings and variables. */
export abstract class Scanner {
  protected at = 0;
  private depth = 0;
  protected readonly source: string;

  constructor(source: string) {
    // PowerShell takes typographic quotes and dashes for plain ones.
    this.source = source
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201e]/g, '"')
      .replace(/[\u2013-\u2015]/g, '-')
      .replaceAll('\r', '\n');
  }

  /** The statements up to `closer`, which is consumed. */
  abstract statements(closer?: string): Statement[];

  protected fail(problem: string): never {
    throw new NotUnderstood(`PowerShell syntax: ${problem}`);
  }

  protected nested<T>(action: () => T): T {
    checkNesting(++this.depth);
    const result = action();
    this.depth--;
    return result;
  }

  protected sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.source);
  }

  protected take(pattern: RegExp): string | undefined {
    if (!this.sees(pattern)) return undefined;
    return this.source.slice(this.at, (this.at = pattern.lastIndex));
  }

  /** Skips blanks and comments, and with `newlines` the ends of lines too. */
  protected skip(newlines: boolean = false): void {
    while (this.take(newlines ? /\s+|`\n|#[^\n]*/y : /[^\S\n]+|`\n|#[^\n]*/y) || this.blockComment());
  }

  private blockComment(): boolean {
    if (!this.take(/<#/y)) return false;
    return this.take(/[^]*?#>/y) ? true : this.fail('a comment is never closed');
  }

  protected variable(): Expression | undefined {
    const name = this.take(VARIABLE)?.replace(/^\$\{?|\}$/g, '');
    return name === undefined ? undefined : { type: 'variable', name: name.replaceAll('`', '') };
  }

  /** A quoted string or here-string. */
  protected string(): Expression | undefined {
    const here = this.take(/@["'][^\S\n]*(?=\n)/y)?.[1];
    if (here === '"') return this.take(/\n"@/y) ? text('') : this.expandable(/\n"@/y, 1);
    if (here) return text((this.take(/[^]*?\n'@/y) ?? this.fail('a here-string is never closed')).slice(1, -3));
    if (this.take(/"/y)) return this.expandable(/"(?!")/y);
    if (!this.take(/'/y)) return undefined;
    let content = '';
    do content += this.take(/[^']*'/y) ?? this.fail('a quotation is never closed');
    while (this.take(/'/y));
    return text(content.slice(0, -1));
  }

  /** The inside of a double-quoted string or here-string, which starts `offset` characters on. */
  private expandable(closer: RegExp, offset: number = 0): Expression {
    const parts: Expression[] = [];
    for (this.at += offset; !this.take(closer);) {
      if (this.at >= this.source.length) this.fail('a quotation is never closed');
      if (this.take(/\$\(/y)) parts.push({ type: 'group', body: this.statements(')') });
      else if (this.take(/`(?!\n"@)/y)) {
        const escaped = this.source[this.at++] ?? '';
        parts.push(text(ESCAPES[escaped] ?? escaped));
      } else if (offset === 0 && this.take(/""/y)) parts.push(text('"'));
      else parts.push(this.variable() ?? text(this.take(/[^][^$`"\n]*/y)!));
    }
    return { type: 'string', parts };
  }

  /** `[Name]`, with any nested brackets and the arguments of an attribute. */
  protected typeName(): Expression {
    const start = this.at;
    let open = 0;
    do {
      if (this.string()) continue;
      const piece = this.take(/[[\]]|[^[\]'"]+/y) ?? this.fail('a "[" is never closed');
      open += piece === '[' ? 1 : piece === ']' ? -1 : 0;
    } while (open > 0);
    return {
      type: 'type',
      name: this.source
        .slice(start + 1, this.at - 1)
        .trim()
        .toLowerCase()
        .replace(/^system\./, ''),
    };
  }
}
