// Judges a verifier's answer against the journal and the disk, for the hook and for `valox verify` alike.
import { isAbsolute, relative, resolve } from 'node:path';
import type { Place } from '../../guards/effects/model.ts';
import { journalCalls, editedPaths, type CallEntry, type JournalEntry } from '../journal/entries.ts';
import type { GateRules } from '../gates/rules.ts';
import { editsDuring, mayHideEdits } from '../gates/unseen-edits.ts';
import { evidenceDefects } from '../verdict/evidence.ts';
import type { Defect, ParsedVerdict } from '../verdict/model.ts';
import { readText, stat } from '../../host/files.ts';
import { quietly } from '../../core/quietly.ts';

function lineCount(root: string, file: string): number | undefined {
  const path = resolve(root, file.replaceAll('\\', '/'));
  const within = relative(root, path);
  if (/^\.\.([\\/]|$)/.test(within) || isAbsolute(within) || !quietly(() => stat(path))?.isFile()) return undefined;
  return quietly(() => readText(path))
    ?.replace(/\n$/, '')
    .split('\n').length;
}

export interface VerifierRun {
  root: string;
  /** Its `cwd` is the project's root, in the form that effects use. */
  place: Place;
  rules: GateRules;
  /** The whole session's. */
  entries: readonly JournalEntry[];
  /** The verifier's own; absent where the agent does not show them. */
  calls?: readonly CallEntry[];
  /** They may include its parent's. */
  callsAreGuessed?: boolean;
}

/** Code that changed under a script which the read-only guard had to take on trust. */
async function filesChangedBy({ root, rules, entries, calls = [] }: VerifierRun): Promise<string[]> {
  if (!mayHideEdits(calls, rules)) return [];
  const files = (await import('../state/work-tree.ts')).changedFiles(root);
  const others = journalCalls(entries).filter((call) => !calls.includes(call) && call.at >= (calls[0]?.startedAt ?? 0));
  const theirs = others.flatMap((call) => [...editsDuring(call, files, rules), ...editedPaths(call)]);
  return [...new Set(calls.flatMap((call) => editsDuring(call, files, rules)))].filter(
    (path) => !theirs.includes(path),
  );
}

/** Every reason why the answer is not a valid verdict. Once the verifier has changed code, that is the only one. */
export async function answerDefects({ verdict, defects }: ParsedVerdict, run: VerifierRun): Promise<Defect[]> {
  const changed = run.callsAreGuessed ? [] : await filesChangedBy(run);
  if (changed.length > 0) {
    const message = `The verifier must only read, but its commands changed ${changed.slice(0, 5).join(', ')}.`;
    return [{ code: 'verifier-wrote', message }];
  }
  const { root, place, calls } = run;
  return verdict ? evidenceDefects(verdict, { calls, place, lineCount: (file) => lineCount(root, file) }) : defects;
}
