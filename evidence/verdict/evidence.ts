// Holds a well-formed verdict against what the verifier really did.
import { count } from '../../core/text.ts';
import type { Place } from '../../guards/effects/model.ts';
import type { CallEntry } from '../journal/entries.ts';
import type { Defect, Verdict, VerdictFinding } from './model.ts';
import { realCheckDefects, rowDefects } from './rows.ts';

export interface VerifierEvidence {
  /** The verifier's own calls, in order. Absent where the agent does not show them. */
  calls?: readonly CallEntry[];
  /** Its `cwd` is the project's root, in the form that effects use. */
  place: Place;
  /** The programs of the policy's test commands, which are real checks whatever they look like. */
  testCommands?: readonly string[];
  /** Undefined for anything but a file in the project. */
  lineCount(file: string): number | undefined;
}

function findingFault({ file, line, endLine = line }: VerdictFinding, evidence: VerifierEvidence): Defect | undefined {
  const lines = evidence.lineCount(file);
  if (lines === undefined)
    return {
      code: 'no-such-file',
      message: `A finding names ${file}, which is not a file in this repo. Give a path from its root.`,
    };
  const last = Math.max(line, endLine);
  if (last <= Math.max(lines, 1)) return undefined;
  return {
    code: 'no-such-line',
    message: `A finding names ${file}:${last}, but that file has ${count(lines, 'line')}.`,
  };
}

export function evidenceDefects(verdict: Verdict, evidence: VerifierEvidence): Defect[] {
  const { calls, place, testCommands = [] } = evidence;
  return [
    ...verdict.findings.flatMap((finding) => findingFault(finding, evidence) ?? []),
    ...(calls ? rowDefects(verdict, calls, place) : []),
    ...realCheckDefects(verdict, ({ run }) => testCommands.includes(run)),
  ];
}
