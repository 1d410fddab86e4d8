// What the verifier and its parent are told about an answer.
import { labelled } from '../../core/hooks/objections.ts';
import type { Defect, ParsedVerdict, Verdict } from '../verdict/model.ts';
import { VERDICT_SHAPE } from './shape.ts';

export const MOST_RETRIES = 3;
const MOST_DEFECTS_SHOWN = 12;

function listed(defects: readonly Defect[]): string {
  const lines = defects.slice(0, MOST_DEFECTS_SHOWN).map(({ message }) => `- ${message}`);
  return [...lines, ...(defects.length > lines.length ? [`- And ${defects.length - lines.length} more.`] : [])].join(
    '\n',
  );
}

export function retryText({ verdict, defects }: ParsedVerdict, retry: number): string {
  const next = verdict
    ? 'Correct that, and give the whole verdict again.'
    : `Answer again, in this shape and nothing else:\n\n${VERDICT_SHAPE}`;
  return labelled(
    'verifier',
    `This is not a valid verdict (retry ${retry} of ${MOST_RETRIES}):\n${listed(defects)}\n${next}`,
  );
}

export function noVerdictText(defects: readonly Defect[]): string {
  const told =
    'There is no valid verdict. Whatever the verifier answered, the work is not verified, and you must tell the user so.';
  return labelled('verifier', `${told}\n${listed(defects)}`);
}

export const shortState = (state: string): string => state.slice(0, 12);

export function acceptedText({ verdict }: Verdict, state: string, valox: string): string {
  const check = `\`${valox} verdict --current\` says whether it still holds`;
  return labelled('verifier', `The verdict ${verdict} is about state ${shortState(state)} of the code; ${check}.`);
}
