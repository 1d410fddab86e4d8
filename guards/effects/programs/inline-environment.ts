import { UNKNOWN } from '../model.ts';
import type { Trace } from '../scope.ts';
import type { InlineSource } from './inline-source.ts';

export const PRINTS =
  /\b(p?print(ln|_r|f)?|console\.\w+|std(out|err)\.write|puts|pp?(?= )|echo|say|var_dump|readfile)\b/;
const ENVIRONMENT =
  /(?:\b(?:os\.)?(?:environ|getenv)|\b(?:process|Bun)\.env|\bDeno\.env(?:\.toObject)?|[$%]?\b_?ENV)\b(?:(?:\.get|\.fetch)?[[({]§(\d+)§|\.([A-Z_][A-Z\d_]*|(?<=\.env\.)\w+(?!\())\b|\{(\w+)\}|(\[|\((?!\))|\.get\())?/g;
/** What stands before or after an expression that only tests it, counts it or takes its names. */
const TEST_BEFORE =
  /(\b(len|bool|Boolean|keys|if|not|typeof|defined|sorted|list|import)[ (]|!|§ (not )?in |\[(\w) for \4 in |\benv ?[=:] ?(\{\.\.\.)?)$/;
const TEST_AFTER = /^[^ ,]*(\.(keys\(|hasOwnProperty|length|startswith|startsWith)| ?(=|!=|\?[^?.]| is | and | ?&&))/;

/** A comprehension that keeps the names with a given start or part. */
const NAME_FILTER = /^[\w.]+\.items\(\) if (?:\w+\.startswith\(§(\d+)§\)|§(\d+)§ in [\w.()]+?)[\]})]/;

/** Calls that print or repackage their arguments, even those given by name. */
const PASSES_ON =
  /^(|p?print\w*|pp?|puts|dict|\w*format|dumps?|stringify|inspect|log|info|debug|warn|error|table|dir)$/;
const NAMED_ARGUMENT = /\w ?(=(?!>)|:)/;
const CALL_WITH_MEMBER = /^[^()]*\)\.\w/;

/** Whether it only configures some call, as in `print(run(env=os.environ))` or `log(load(process.env).port)`. */
function isOnlyUsed(before: string, after: string): boolean {
  const open: { name: string; at: number }[] = [];
  for (const { 0: mark, 1: name = '', index } of before.matchAll(/\b(\w+)\(|[()]/g)) {
    if (mark === ')') open.pop();
    else open.push({ name, at: index });
  }
  const call = open.findLast(({ name }) => !PASSES_ON.test(name));
  if (!call) return false;
  const picksMember = call === open.at(-1) && CALL_WITH_MEMBER.test(after) && !/^(entries|values)$/.test(call.name);
  return picksMember || NAMED_ARGUMENT.test(before.slice(call.at));
}

/** Something that only has the environment's name: `request.environ`, or the text of a regular expression. */
function isNamesake(source: InlineSource, before: string, after: string): boolean {
  const isProperty = before.endsWith('.') && after.startsWith('environ') && !/\bos as /.test(source.code);
  return isProperty || before.endsWith('/');
}

/** Whether the expression at a position is printed, directly or through the variable that it is put in. */
function isShown(source: InlineSource, at: number, printed: string, printsResult: boolean): boolean {
  const [before, after] = source.around(at);
  // Perl goes through the names to print the values.
  if (after.startsWith('%ENV')) return printed !== '';
  if (isOnlyUsed(before, after) || isNamesake(source, before, after)) return false;
  const hasValues = /^[\w.]*\.(items|values)\(/.test(after);
  if (!hasValues && (TEST_BEFORE.test(before) || TEST_AFTER.test(after))) return false;
  if (printsResult || PRINTS.test(before) || (/\.(forEach|each|items)\b/.test(after) && PRINTS.test(after)))
    return true;
  const [, assigned, looped] =
    /(\w+) ?= ?(?:dict\()?$|, ?(\w+)\]? (?:in|of) (?:[\w.]+\()?$/.exec(before.slice(-80)) ?? [];
  const name = assigned ?? looped;
  return name !== undefined && isPrinted(name, printed);
}

/** Whether the printing statements show a variable's value, and do not only test it. */
function isPrinted(name: string, printed: string): boolean {
  return new RegExp(`(?<!len\\(|bool\\(|if |not |[\\w.=!])${name}(?![\\w.[=]| is | \\? )`).test(printed);
}

/** The environment variables that the code prints; `*` for all of them. */
export function printedVariables(source: InlineSource, printsResult: boolean, trace: Trace): string[] {
  const printed = source.code
    .split(/[;\n]/)
    .flatMap((statement) => (PRINTS.test(statement) ? [statement.slice(statement.search(PRINTS))] : []))
    .join(';');
  const loopsOverAll =
    /\bin (sorted\()?(os\.)?environ\b|\bfor ?\([\w ]+ in process\.env|\bkeys\(process\.env\)(\.sort\(\))?(\.forEach|\.map|\))/.test(
      source.code,
    );
  const unpacked = /\{([\w, ]{1,200})\} ?= ?process\.env\b/.exec(source.code)?.[1]?.match(/\w+/g) ?? [];
  const named = [...source.code.matchAll(ENVIRONMENT)].flatMap(
    ({ 1: quoted, 2: dotted, 3: braced, 4: computed, index }) => {
      trace.spendOn(printed);
      const name = quoted ? source.string(quoted) : (dotted ?? braced ?? (computed && !loopsOverAll ? UNKNOWN : '*'));
      if (name.includes(UNKNOWN) || !isShown(source, index, printed, printsResult)) return [];
      const [, prefix, part] = NAME_FILTER.exec(source.around(index)[1]) ?? [];
      return [(prefix ?? part) ? `${part ? '*' : ''}${source.string((prefix ?? part)!)}*` : name];
    },
  );
  return [...named, ...unpacked.filter((name) => isPrinted(name, printed))];
}
