// Judges a verifier's answer against the journal and the disk, for the hook and for `valox verify` alike.
import { isAbsolute, relative, resolve } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { quietly } from '../../core/quietly.ts';
import type { Place } from '../../guards/effects/model.ts';
import type { GateSettings } from '../../guards/policy/gate-settings.ts';
import { readText, stat } from '../../host/files.ts';
import { compareWith, type Session } from '../gates/present.ts';
import { rulesFor } from '../gates/project-rules.ts';
import { editedPaths, type CallEntry } from '../journal/entries.ts';
import { withLateEnds } from '../journal/late-ends.ts';
import { ownCheckout, reopen } from '../state/checkout.ts';
import { takeState } from '../state/take.ts';
import { evidenceDefects } from '../verdict/evidence.ts';
import type { Defect, ParsedVerdict } from '../verdict/model.ts';
import { keepVerdict } from './last-verdict.ts';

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
  computer: Computer;
  /** Its `cwd` is the project's root, in the form that effects use. */
  place: Place;
  settings: GateSettings | undefined;
  session: Session;
  /** The verifier's own; absent where the agent does not show them. */
  calls?: readonly CallEntry[];
  /** They may include its parent's. */
  callsAreGuessed?: boolean;
  /** When its last answer was settled. What it wrote before that has been reported. */
  since?: number;
}

export interface JudgedAnswer extends ParsedVerdict {
  /** The state of the code that a valid verdict is about. */
  state?: string;
}

/** Code that changed under a script which the read-only guard had to take on trust. */
function filesChangedBy({ session, calls = [], since = 0 }: VerifierRun): string[] {
  const own = new Set(calls.filter(({ at }) => at > since));
  const began = [...own][0]?.startedAt ?? since;
  const theirs = session.calls.filter((call) => !own.has(call) && call.at >= began).flatMap(editedPaths);
  return [...new Set([...own].flatMap(editedPaths))].filter((path) => !theirs.includes(path));
}

/** Finds every reason why the answer is not a valid verdict, and puts a valid one on record. */
export function judgeAnswer({ verdict, defects }: ParsedVerdict, run: VerifierRun): JudgedAnswer {
  const changed = run.callsAreGuessed ? [] : filesChangedBy(run);
  if (changed.length > 0) {
    const message = `The verifier must only read, but its commands changed ${changed.slice(0, 5).join(', ')}.`;
    return { verdict, defects: [{ code: 'verifier-wrote', message }] };
  }
  if (!verdict) return { defects };
  const { session, place } = run;
  const own = ownCheckout(run.root);
  const checkout = reopen(own, run.calls?.findLast(({ after }) => after)?.checkout) ?? own;
  const rules = rulesFor(checkout.root, run.settings);
  const { tree: state } = takeState(checkout.repo, session.folder);
  const { isSame } = compareWith(state, session, { checkout, rules }, run.calls?.map(({ after }) => after) ?? []);
  // A check of other code says nothing of this code.
  const current = run.calls?.filter(({ after, before }) => (after ?? before) === undefined || isSame(after ?? before));
  const found: Defect[] = evidenceDefects(verdict, {
    calls: current && withLateEnds(current, session.agent),
    place,
    testCommands: rules.ways.flat(),
    lineCount: (file) => lineCount(checkout.root, file),
  });
  if (found.length > 0) return { verdict, defects: found };
  keepVerdict(run.computer, checkout, {
    verdict: verdict.verdict,
    state,
    store: session.folder,
    outputs: session.calls.flatMap(({ outputs }) => outputs ?? []),
  });
  return { verdict, defects: [], state };
}
