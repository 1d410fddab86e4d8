// A check that could not run says so. Nothing here may depend on VALOX_HOME, which is the usual cause.
import { join } from 'node:path';
import { errorMessage, ValoxError } from '../../core/findings.ts';
import type { HookAnswer, HookEvent } from '../../core/hooks/events.ts';
import { appendFile, errorCode, exists } from '../../host/files.ts';
import type { HookContext } from './context.ts';
import { labelled } from '../../core/hooks/objections.ts';
import { quietly } from '../../core/quietly.ts';

/** What went wrong, and what a person does about it. */
export function describeCause(thrown: unknown, { computer, valox }: Pick<HookContext, 'computer' | 'valox'>): string {
  const what = errorMessage(thrown).split('\n')[0]!.replace(/\.$/, '');
  if (thrown instanceof ValoxError && thrown.fix) return `${what}. ${thrown.fix}`;
  const isHome = errorCode(thrown) !== undefined && what.includes(computer.valoxHome);
  return `${what}. ${isHome ? `Make ${computer.valoxHome} writable, or set VALOX_HOME.` : `Run \`${valox} doctor\`.`}`;
}

/** True once a session. Where that cannot be remembered, true at the events that are rare. */
function isNews(check: string, { name }: HookEvent, { stateFolder }: HookContext): boolean {
  const mark = join(stateFolder, `not-run-${check}`);
  const isFirst = quietly(() => {
    if (exists(mark)) return false;
    appendFile(mark, '');
    return true;
  });
  return isFirst ?? name === 'session-start';
}

export function notRunText(check: string, cause: string): string {
  return labelled(check, `NOT RUN: ${cause}`);
}

/** For a check that only informs or keeps records, and may fail at every call. */
export function noteNotRun(check: string, cause: string, event: HookEvent, context: HookContext): HookAnswer {
  const text = notRunText(check, cause);
  return isNews(check, event, context) ? { notice: text, context: text } : {};
}

/** For a check that vouches for the work. Not every agent can show a notice, so it is also made to say it, once. */
export function stopNotRun(check: string, cause: string, { sentBack }: HookEvent): HookAnswer {
  const text = notRunText(check, cause);
  return { notice: text, sendBack: sentBack ? undefined : `${text}\nSay in your answer that this check did not run.` };
}
