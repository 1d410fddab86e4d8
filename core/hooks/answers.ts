import type { HookAnswer } from './events.ts';

export function joinTexts(texts: readonly (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}

/** A denial beats an ask. A person who is asked hears every reason, since one answer covers them all. */
export function mergeAnswers(answers: readonly HookAnswer[]): HookAnswer {
  const decisions = answers.flatMap(({ decision }) => decision ?? []);
  const strongest = decisions.find(({ action }) => action === 'deny') ?? decisions[0];
  const reasons = decisions.filter(({ action }) => action === strongest?.action).map(({ reason }) => reason);
  if (strongest?.action === 'ask') reasons.push(...answers.flatMap(({ remark }) => remark ?? []));
  const noted = answers.flatMap((answer) => answer.noted ?? []);
  return {
    decision: strongest && { ...strongest, reason: reasons.join('\n') },
    noted: noted.length > 0 ? noted : undefined,
    context: joinTexts(answers.map(({ context }) => context)),
    notice: joinTexts(answers.map(({ notice }) => notice)),
    sendBack: joinTexts(answers.map(({ sendBack }) => sendBack)),
    everyCall: answers.find(({ everyCall }) => everyCall)?.everyCall,
  };
}
