// Judges a verifier's answer against the journal and the disk, for the hook and for `valox verify` alike.
import { isAbsolute, relative, resolve } from 'node:path';
import { VERIFIER } from '../core/agents.ts';
import type { HookEvent } from '../core/hook-events.ts';
import type { Machine } from '../core/machine.ts';
import type { Place } from '../guards/effects/model.ts';
import { callsOf, type CallEntry, type JournalEntry } from '../guards/gates/journal.ts';
import type { GateRules } from '../guards/gates/rules.ts';
import { editsDuring, mayHideEdits } from '../guards/gates/unseen-edits.ts';
import { evidenceDefects } from '../guards/verdict/evidence.ts';
import type { Defect, ParsedVerdict } from '../guards/verdict/model.ts';
import { readText, stat } from '../host/files.ts';
import { VERIFY_RUN } from './journal.ts';
import { quietly } from './state.ts';

/** A plugin's subagents carry its name as a prefix. */
export function namesVerifier(name: string | undefined): boolean {
  return name?.split(':').at(-1) === VERIFIER;
}

export function isVerifier({ subagent }: HookEvent, machine: Machine): boolean {
  return namesVerifier(subagent?.type) || Boolean(machine.env[VERIFY_RUN]);
}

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
}

/** Code that changed under a script which the read-only guard had to take on trust. */
export async function filesChangedBy({ root, rules, entries, calls = [] }: VerifierRun): Promise<string[]> {
  if (!mayHideEdits(calls, rules)) return [];
  const files = (await import('./work-tree.ts')).changedFiles(root);
  const others = callsOf(entries).filter((call) => !calls.includes(call) && call.at >= (calls[0]?.startedAt ?? 0));
  const theirs = others.flatMap((call) => [
    ...editsDuring(call, files, rules),
    ...call.steps.flatMap((step) => ('edit' in step ? [step.edit] : [])),
  ]);
  return [...new Set(calls.flatMap((call) => editsDuring(call, files, rules)))].filter(
    (path) => !theirs.includes(path),
  );
}

export function answerDefects({ verdict, defects }: ParsedVerdict, { root, place, calls }: VerifierRun): Defect[] {
  return verdict ? evidenceDefects(verdict, { calls, place, lineCount: (file) => lineCount(root, file) }) : defects;
}

export function wroteDefect(files: readonly string[]): Defect {
  return {
    code: 'verifier-wrote',
    message: `The verifier must only read, but its commands changed ${files.slice(0, 5).join(', ')}.`,
  };
}
