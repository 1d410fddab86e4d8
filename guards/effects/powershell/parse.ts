import { ExpressionParser } from './parse-expressions.ts';
import { text } from './scanner.ts';
import type { Expression, Parameter, Redirect, Stage, Statement } from './syntax.ts';

const KEYWORD =
  /(?:(?:if|while|for)(?=\s*\()|switch(?=\s*[-(])|(?:do|try|begin|process|end|clean)(?=\s*\{)|trap(?=\s*[{[]))/iy;
const STARTS_EXPRESSION =
  /[$('"[{!,+]|@[({'"]|-(?:not|bnot|join|split)\b|-[-\d$( ]|\.?\d[\d.]*(?:[kmgt]b|x[\da-f]+)?(?![\w\\])/iy;

class Parser extends ExpressionParser {
  statements(closer?: string): Statement[] {
    return this.nested(() => {
      const body: Statement[] = [];
      for (;;) {
        do this.skip(true);
        while (this.take(/;/y));
        const character = this.source[this.at];
        if (character === closer) {
          this.at++;
          return body;
        }
        if (character === undefined) this.fail(`a "${closer}" is missing`);
        const start = this.at;
        const statement = this.statement();
        if (this.at === start) this.fail(`unexpected "${character}"`);
        this.skip();
        statement.next = this.take(/&&|\|\|/y) as Statement['next'];
        if (statement.type === 'pipeline' && this.take(/&/y)) statement.next = '&';
        body.push(statement);
      }
    });
  }

  protected statement(): Statement {
    this.take(/:\w+\s+(?=(?:while|for|foreach|do|switch)\b)/iy);
    const name = this.take(/(?:function|filter)\s+[^\s({]+/iy)?.replace(/^\w+\s+(\w+:)?/, '');
    if (name) return { type: 'function', name, parameters: this.parameters(), body: this.body() };
    if (this.take(/param(?=\s*\()/iy)) return { type: 'param', parameters: this.parameters() };
    const declared = this.take(/(?:class|enum) [\w\s:,.]{1,200}\{/iy);
    if (declared) return { type: 'control', keyword: 'class', parts: this.nested(() => this.members()) };
    const variable = this.take(/foreach\s*\(\s*\$\w+\s+in\b/iy)?.match(/\$(\w+)/)![1];
    if (variable) return { type: 'foreach', variable, items: this.statements(')'), body: this.body() };
    const keyword = this.take(KEYWORD)?.toLowerCase();
    if (keyword) return { type: 'control', keyword, parts: this.clauses(keyword) };
    const jump = this.take(/(?:return|throw|exit|break|continue)(?![\w.-])/iy)?.toLowerCase();
    if (!jump) return this.pipeline();
    this.skip();
    return { type: 'control', keyword: jump, parts: [{ type: 'group', body: [this.nested(() => this.pipeline())] }] };
  }

  private enclosed(opener: RegExp, closer: string): Statement[] | undefined {
    this.skip(true);
    return this.take(opener) ? this.statements(closer) : undefined;
  }

  /** The inside of a class or enum. Its methods count as if they ran. */
  private members(): Expression[] {
    const parts: Expression[] = [];
    for (this.skip(true); !this.take(/\}/y); this.skip(true)) {
      const start = this.at;
      if (!this.take(/[;=]/y)) parts.push(this.expression());
      if (this.at === start) this.fail('a class is never closed');
    }
    return parts;
  }

  private parameters(): Parameter[] {
    const parameters: Parameter[] = [];
    this.skip(true);
    if (!this.take(/\(/y)) return parameters;
    let isSwitch = false;
    for (this.skip(true); !this.take(/\)/y); this.skip(true)) {
      if (this.take(/,/y)) isSwitch = false;
      else if (this.take(/\[switch\]/iy)) isSwitch = true;
      else if (this.sees(/\[/y)) this.typeName();
      else {
        const variable = this.variable();
        if (variable?.type !== 'variable') this.fail('expected a parameter');
        const fallback = this.take(/\s*=\s*/y) ? this.expression(true) : undefined;
        parameters.push({ name: variable.name, isSwitch, fallback });
      }
    }
    return parameters;
  }

  private body(): Statement[] {
    return this.enclosed(/\{/y, '}') ?? this.fail('expected "{"');
  }

  /** The conditions and blocks of a keyword, with those of the keywords that continue it. */
  private clauses(keyword: string): Expression[] {
    const parts: Expression[] = [];
    const continues = keyword === 'do' ? /(?:while|until)(?=\s*\()/iy : /(?:elseif|else|catch|finally)(?![\w-])/iy;
    for (let first = true; ; first = false) {
      for (this.skip(true); this.sees(/[-[,]/y); this.skip(true)) {
        if (this.sees(/\[/y)) this.typeName();
        else if (this.take(/-file\s+/iy)) parts.push(this.word());
        else this.take(/,|-\w*/y);
      }
      const condition = this.enclosed(/\(/y, ')');
      if (condition) parts.push({ type: 'group', body: condition });
      if (keyword === 'do' && !first) return parts;
      if (keyword === 'switch') return [...parts, ...this.nested(() => this.cases())];
      parts.push({ type: 'block', body: this.body() });
      const end = this.at;
      this.skip(true);
      if (this.take(continues)) continue;
      this.at = end;
      return parts;
    }
  }

  private cases(): Expression[] {
    const parts: Expression[] = [];
    this.skip(true);
    if (!this.take(/\{/y)) this.fail('expected "{"');
    for (this.skip(true); !this.take(/\}/y); this.skip(true)) {
      const start = this.at;
      if (!this.take(/;/y)) parts.push(this.word());
      if (this.at === start) this.fail('a switch is never closed');
    }
    return parts;
  }

  private pipeline(): Statement {
    const stages: Stage[] = [];
    for (;;) {
      const stage = this.stage();
      const operator = stage.type === 'expression' && this.take(/(?:[-+*/%]|\?\?)?=/y);
      if (operator) {
        if (stages.length > 0) this.fail('an assignment cannot be piped into');
        this.skip(true);
        return { type: 'assignment', target: stage.expression, operator, value: this.nested(() => this.statement()) };
      }
      stages.push(stage);
      if (!this.take(/\s*\|(?!\|)/y)) return { type: 'pipeline', stages };
      this.skip(true);
    }
  }

  private stage(): Stage {
    const redirects: Redirect[] = [];
    if (this.sees(STARTS_EXPRESSION)) {
      const expression = this.expression();
      while (this.redirect(redirects));
      return { type: 'expression', expression, redirects };
    }
    const dotSourced = this.take(/&(?!&)|\.(?=[\s$('"{])/y) === '.';
    const words: Expression[] = [];
    for (this.skip(); !this.sees(/$|[\n;|)}&]/y); this.skip()) {
      if (this.redirect(redirects)) continue;
      if (this.take(/--%/y)) {
        // The rest of the line goes to the program as it stands.
        for (const word of this.take(/[^\n|]*/y)!.match(/(?:"[^"]*"?|[^\s"])+/g) ?? [])
          words.push(text(word.replaceAll('"', '')));
        continue;
      }
      const parameter = this.take(/-\w+:(?=[$('"@])/y);
      const value = this.argument();
      words.push(parameter ? { type: 'string', parts: [text(parameter), value] } : value);
    }
    return { type: 'command', words, redirects, dotSourced };
  }

  private redirect(redirects: Redirect[]): boolean {
    const operator = this.take(/[\d*]?>(?:&\d|>)?/y);
    if (!operator) return false;
    this.skip();
    if (operator.includes('&')) return true;
    redirects.push({ takesOutput: /^[1*]?>/.test(operator), append: operator.endsWith('>>'), target: this.word() });
    this.skip();
    return true;
  }
}

/** Throws NotUnderstood where a quotation, comment or bracket is left open. Lesser mistakes are tolerated. */
export function parsePowerShell(source: string): Statement[] {
  return new Parser(source).statements();
}
