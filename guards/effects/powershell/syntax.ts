/** The PowerShell syntax tree. It keeps what decides effects, and flattens the precedence of operators. */
export type Expression =
  | { type: 'text'; text: string }
  | { type: 'operator'; text: string }
  /** Pieces that make one string: `"a$b"`, `$home\x`. */
  | { type: 'string'; parts: Expression[] }
  | { type: 'variable'; name: string; splat?: boolean }
  | { type: 'type'; name: string }
  | { type: 'list'; items: Expression[] }
  /** Operands and operators, in the order written. */
  | { type: 'terms'; terms: Expression[] }
  /** `( )`, `$( )` and `@( )` are groups, `{ }` is a block. */
  | { type: 'group' | 'block'; body: Statement[] }
  | { type: 'table'; entries: [key: Expression, value: Statement][] }
  | { type: 'index'; target: Expression; index: Statement[] }
  | { type: 'member'; target: Expression; name: Expression; args?: Expression[] };

export interface Redirect {
  /** Whether it takes the normal output, and not only errors or warnings. */
  takesOutput: boolean;
  append: boolean;
  target: Expression;
}

export type Stage = { redirects: Redirect[] } & (
  | { type: 'command'; words: Expression[]; dotSourced: boolean }
  | { type: 'expression'; expression: Expression }
);

export interface Parameter {
  name: string;
  isSwitch: boolean;
  fallback?: Expression;
}

export type Statement = { next?: '&&' | '||' | '&' } & (
  | { type: 'pipeline'; stages: Stage[] }
  | { type: 'assignment'; target: Expression; operator: string; value: Statement }
  | { type: 'function'; name: string; parameters: Parameter[]; body: Statement[] }
  | { type: 'param'; parameters: Parameter[] }
  | { type: 'foreach'; variable: string; items: Statement[]; body: Statement[] }
  /** `if`, `while`, `try`, `switch`, `return` and the rest: their conditions and blocks in order. */
  | { type: 'control'; keyword: string; parts: Expression[] }
);
