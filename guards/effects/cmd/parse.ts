import { checkNesting, NotUnderstood } from '../limits.ts';

export interface Redirect {
  operator: '<' | '>' | '>>';
  descriptor?: string;
  target: string;
}

/** Words keep their quotes and variables. A caret and the character that it escapes are kept too. */
export type CmdNode = { redirects: Redirect[] } & (
  | { type: 'command'; words: string[]; /** What follows the first word, as `echo` and `set` see it. */ tail: string }
  | { type: 'block'; body: CmdList }
  | { type: 'if'; negated: boolean; /** The path in `if exist`. */ exists?: string; branches: CmdList[] }
  | { type: 'for'; switches: string[]; variable: string; set: string; body: CmdList }
);

/** Commands, each with the operator after it. */
export type CmdList = { node: CmdNode; next: '&' | '&&' | '||' | '|' }[];

const WORD = /(?:\^[^]?|"[^"\n]*"?|[^\s"&|<>^])+/y;
const WORD_IN_BLOCK = /(?:\^[^]?|"[^"\n]*"?|[^\s"&|<>^)])+/y;

class Parser {
  private at = 0;
  private blocks = 0;

  constructor(private readonly text: string) {}

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private word(): string | undefined {
    this.take(/[^\S\n]*/y);
    return this.take(this.blocks > 0 ? WORD_IN_BLOCK : WORD);
  }

  /** With `oneLine`, stops at the end of the line, as the body of `if` and `for` does. */
  list(depth: number, oneLine: boolean): CmdList {
    checkNesting(depth);
    const list: CmdList = [];
    for (;;) {
      this.take(oneLine ? /(?:[^\S\n]|[@,;])*/y : /[\s@,;]*/y);
      const character = this.text[this.at];
      if (character === undefined || character === '\n' || (character === ')' && this.blocks > 0)) return list;
      if (this.take(/(?:rem(?!\S)|:)[^\n]*/iy)) continue;
      const node = this.node(depth);
      this.take(/[^\S\n]*/y);
      const next = this.take(/&&|\|\||[&|]/y) as CmdList[number]['next'] | undefined;
      list.push({ node, next: next ?? '&' });
    }
  }

  private node(depth: number): CmdNode {
    if (this.text[this.at] === '(') return this.block(depth);
    if (this.take(/if\s(?!\/\?)/iy)) return this.condition(depth);
    if (this.take(/for\s(?!\/\?)/iy)) return this.loop(depth);
    const redirects: Redirect[] = [];
    const words: string[] = [];
    let tail = '';
    for (;;) {
      if (this.redirect(redirects)) continue;
      const start = this.at;
      const word = this.word();
      if (word === undefined) return { type: 'command', words, tail, redirects };
      if (words.push(word) > 1) tail += this.text.slice(start, this.at);
    }
  }

  private redirect(redirects: Redirect[]): boolean {
    const found = this.take(/[^\S\n]*\d?(?:>>|[<>])/y)?.trim();
    if (!found) return false;
    if (this.take(/&\d/y)) return true;
    const target = this.word();
    if (!target) throw new NotUnderstood('cmd syntax: a redirection has no file');
    const descriptor = /^\d/.exec(found)?.[0];
    redirects.push({ operator: found.slice(descriptor?.length) as Redirect['operator'], descriptor, target });
    return true;
  }

  private block(depth: number): CmdNode {
    this.at++;
    this.blocks++;
    const body = this.list(depth + 1, false);
    this.blocks--;
    if (!this.take(/\)/y)) throw new NotUnderstood('cmd syntax: a "(" is never closed');
    const redirects: Redirect[] = [];
    while (this.redirect(redirects));
    return { type: 'block', body, redirects };
  }

  private condition(depth: number): CmdNode {
    let negated = /not/i.test(this.take(/\s*(?:\/i\s+)?(?:not\s+)?/iy) ?? '');
    const first = this.word() ?? '';
    const exists = /^exist$/i.test(first) ? this.word() : undefined;
    if (/^(defined|errorlevel|cmdextversion)$|==$/i.test(first)) this.word();
    else if (!first.includes('==') && exists === undefined) {
      if (/neq/i.test(this.take(/\s*(?:==|equ|neq|lss|leq|gtr|geq)/iy) ?? '')) negated = !negated;
      this.word();
    }
    this.take(/[^\S\n]*/y);
    if (this.text[this.at] !== '(')
      return { type: 'if', negated, exists, branches: [this.list(depth + 1, true)], redirects: [] };
    const branches: CmdList[] = [[{ node: this.block(depth), next: '&' }]];
    if (this.take(/[^\S\n]*else\b/iy)) branches.push(this.list(depth + 1, true));
    return { type: 'if', negated, exists, branches, redirects: [] };
  }

  private loop(depth: number): CmdNode {
    const switches: string[] = [];
    for (let word = this.word(); word !== undefined; word = this.word()) {
      if (!/^%%?[^%]$/.test(word)) {
        switches.push(word);
        continue;
      }
      const set = this.take(/\s*in\s*\(/iy) && this.take(/(?:"[^"\n]*"|\^[^]|[^")^])*/y);
      if (set === undefined || !this.take(/\)\s*do\b/iy)) break;
      return { type: 'for', switches, variable: word.at(-1)!, set, body: this.list(depth + 1, true), redirects: [] };
    }
    throw new NotUnderstood('cmd syntax: expected "for %x in (...) do"');
  }
}

export function parseCmd(text: string): CmdList {
  return new Parser(text.replaceAll('^\n', '')).list(0, false);
}
