import { ALL_BUT_SOME, UNKNOWN } from '../model.ts';

const STRINGS_AND_COMMENTS =
  /("""|''')([^]*?)(?:\1|$)|(["'`])((?:\\[^]?|(?!\3)[^\\])*)(?:\3|$)|(?<![^\s;])(#|\/\/)[^\n]*/g;
const HOME = /\b(?:\w+\.)*(?:Path\.home\(\)|homedir\(\)|Dir\.home\b)/g;
const CWD = /\b(?:\w+\.)*(?:(?:get)?cwd\(\)|Dir\.pwd\b)/g;

const FOLDERS = new Map([
  ['HOME', '~'],
  ['USERPROFILE', '~'],
  ['APPDATA', '~/AppData/Roaming'],
  ['LOCALAPPDATA', '~/AppData/Local'],
]);

/** How far an argument list is followed, which keeps the work linear in the size of the code. */
const REACH = 600;

/**
 * Python, JavaScript or similar code, with its comments dropped and each string replaced by `§n§`, so that calls can be
 * found without mistaking the text in a string for code.
 */
export class InlineSource {
  readonly code: string;
  /** The strings in backticks, which are commands to Perl, Ruby and PHP. */
  readonly backticks: string[] = [];
  /** The JSON files that it loads with `require`. */
  readonly requiredData: string[] = [];
  private readonly strings: string[] = [];
  private readonly assigned = new Map<string, string>();

  constructor(text: string, comment: '#' | '//') {
    const hold = (content: string): string => `§${this.strings.push(content) - 1}§`;
    const holdFolder = (name: string): string | undefined => (FOLDERS.has(name) ? hold(FOLDERS.get(name)!) : undefined);
    const replaceString = (
      whole: string,
      _: string,
      long: string | undefined,
      quote: string | undefined,
      short: string | undefined,
      mark: string | undefined,
      at: number,
    ): string => {
      if (mark) return mark === comment ? '' : whole;
      let content = (long ?? short ?? '').replace(/\\(["'\\])/g, '$1').replace(/^\$ENV\{HOME\}/, '~');
      const expressions: string[] = [];
      if (quote === '`' || /f/i.test(text[at - 1] ?? '')) {
        content = content.replace(/\$?\{([^{}]{1,200})\}/g, (__, expression: string) => {
          expressions.push(expression.replace(/(["'])([^"']*)\1/g, (___, ____, inner: string) => hold(inner)));
          return /homedir|home\(\)|\bHOME\b|expanduser\(.~.\)/.test(expression) ? '~' : UNKNOWN;
        });
      }
      if (quote === '`') this.backticks.push(content);
      return hold(content) + expressions.map((expression) => `«${expression}»`).join('');
    };
    this.code = text
      .replaceAll('§', ' ')
      .replace(STRINGS_AND_COMMENTS, replaceString)
      .replace(/\b[rbfu]{1,2}§/g, '§')
      .replace(/\b(?:(sys\.executable)|process\.execPath)\b/g, (_, python?: string) => hold(python ? 'python' : 'node'))
      .replace(/\b(?:require|__import__)\(§(\d+)§\)/g, (_, index: string) => {
        const name = this.string(index);
        if (/^[./].*\.json$/.test(name)) this.requiredData.push(name);
        return name.replace(/^node:|\W/g, '');
      })
      .replace(
        /(?:\bos\.(?:environ(?:\.get)?|getenv)|\$?\bENV)[[({](?:§(\d+)§|(HOME))[\])}]/g,
        (whole, index?: string, bare?: string) => holdFolder(bare ?? this.string(index!)) ?? whole,
      )
      .replace(/\b(?:\w+\.)?env\.(\w+)/g, (whole, name: string) => holdFolder(name) ?? whole)
      .replace(/(?<![\w.])[\w.]+\(\)|(?<![\w.])[\w.]+/g, (name) =>
        name.length > 40 ? name : name.replace(HOME, () => hold('~')).replace(CWD, () => hold('.')),
      );
    for (const [, name, expression] of this.code.matchAll(/\b(\w+) ?= ?([^=;\n][^;\n]{0,200})/g))
      this.assigned.set(name!, expression!);
  }

  string(index: string): string {
    return this.strings[Number(index)] ?? UNKNOWN;
  }

  /** The arguments of the call whose list starts at `from`. */
  argumentsAt(from: number): string[] {
    const text = this.code.slice(from, from + REACH);
    const found: string[] = [];
    let [start, at, depth] = [0, 0, 0];
    for (; at < text.length; at++) {
      const character = text[at];
      if (character === '(' || character === '[' || character === '{') depth++;
      else if (character === ')' || character === ']' || character === '}') depth--;
      if (depth > 0) continue;
      if (depth < 0 || character === ';' || (character === '\n' && this.code[from - 1] !== '(')) break;
      if (character === ',') found.push(text.slice(start, (start = at + 1) - 1));
    }
    return [...found, text.slice(start, at)];
  }

  /** The strings that an expression is built from, following plain variables; UNKNOWN for the other parts. */
  pieces(expression: string = '', depth: number = 0): string[] {
    const tokens = expression.replace(/«[^»]*»/g, '').matchAll(/§(\d+)§|(?<![\w.])([a-z_][\w.]*)(?![\w.]| ?[(=])/gi);
    return [...tokens].slice(0, 16).flatMap(([, index, name]) => {
      if (index) return [this.string(index)];
      const value = depth < 2 ? this.assigned.get(name!) : undefined;
      return value === undefined ? [UNKNOWN] : this.pieces(value, depth + 1);
    });
  }

  path(expression: string | undefined): string {
    return this.pieces(expression).join(expression?.includes('+') ? '' : '/') || UNKNOWN;
  }

  /** What a loop over a folder's entries stands for: all of them, all but some, or some. */
  listedEntries(): string | undefined {
    const listing = /\b(?:listdir|scandir|readdirSync)\(/.exec(this.code);
    if (!listing) return undefined;
    const [folder] = this.argumentsAt(listing.index + listing[0].length);
    const chosen = /!=|\bnot in\b/.test(this.code) ? ALL_BUT_SOME : UNKNOWN;
    return `${folder ? this.path(folder) : '.'}/**/${/\b(if|filter)\b/.test(this.code) ? chosen : '*'}`;
  }

  /** The statement around a position, in two halves. */
  around(at: number): [before: string, after: string] {
    const before = this.code.slice(Math.max(0, at - REACH), at);
    return [
      before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf(';')) + 1),
      this.code.slice(at, at + REACH).split(/[;\n]/, 1)[0]!,
    ];
  }
}

/** For the guards, which load this file only when they call a function of it. */
export function readInlineSource(text: string, comment: '#' | '//'): InlineSource {
  return new InlineSource(text, comment);
}
