import { parse, type ParsedScript } from 'unbash';
import { checkNesting } from '../limits.ts';
import { type Dialect, respellAsBash, simpleCommands } from './dialects.ts';

/** The parser takes seconds over many thousands of unclosed `$(`, or of heredocs on one line, so they are counted first. */
function checkOpenings(text: string): void {
  let [open, heredocs] = [0, 0];
  for (const [mark] of text.matchAll(/[$<>]\(|<<|[)\n]/g)) {
    if (mark === '\n') heredocs = 0;
    else if (mark === '<<') heredocs++;
    else open = mark === ')' ? Math.max(0, open - 1) : open + 1;
    // The count takes no notice of quotes, hence the wide margin.
    checkNesting(Math.max(open, heredocs) / 16);
  }
}

/** Bash only warns about a heredoc that the end of the input closes. */
export function syntaxError({ errors }: ParsedScript): string | undefined {
  return errors?.find(({ message }) => !/here-?doc.*(end-of-file|unterminated)|unterminated here/i.test(message))
    ?.message;
}

/** One script, or for zsh or fish that cannot be respelt, one for each of its commands. */
export function parseScripts(text: string, dialect?: Dialect): ParsedScript[] {
  if (text.length > 4096) checkOpenings(text);
  const script = parse(dialect === 'fish' ? respellAsBash(text, 'fish') : text);
  if (!syntaxError(script)) return [script];
  // An agent's "bash" tool runs the user's own shell, which on a Mac is zsh.
  const asZsh = parse(respellAsBash(text, 'zsh'));
  if (!syntaxError(asZsh)) return [asZsh];
  return dialect ? simpleCommands(respellAsBash(text, dialect)).map((command) => parse(command)) : [script];
}
