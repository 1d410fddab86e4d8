// The agent's own changes, and how the tests stand on the code that holds them.
import { editedPaths, type Work } from '../journal/entries.ts';
import { readBaseline } from '../journal/notes.ts';
import { committedState, reopen, type Checkout } from '../state/checkout.ts';
import { takeState } from '../state/take.ts';
import { contains } from '../tests/folders.ts';
import type { GateSettings } from '../../guards/policy/gate-settings.ts';
import { isCode } from './code-paths.ts';
import { compareWith, presentRuns, recentRuns, testedStates, type Session } from './present.ts';
import { rulesFor } from './project-rules.ts';
import type { GateRules } from './rules.ts';
import { testablePaths, testStanding, type Standing } from './standing.ts';

/** What a session has done in one checkout that a gate may ask about. */
interface Claim {
  /** Changed by the agent's calls since the tests last stood passed at a stop. */
  edited: Set<string>;
  /** Some of them in this turn. */
  isFresh: boolean;
  /** States since which any change may be the agent's, because a call was still running. */
  unwatched: string[];
  /** What had passed at the last stop, if tests have run since: one of them may have failed. */
  passed?: Work;
}

export interface JudgedWork extends Work {
  rules: GateRules;
  /** The agent changed code in this turn. */
  isFresh: boolean;
  /** Absent where nothing is known to test that code. */
  standing?: Standing;
}

function claims({ entries, calls }: Session): Map<string | undefined, Claim> {
  const stops = entries.filter((entry) => entry.kind === 'stop');
  const lastStop = stops.at(-1)?.at ?? 0;
  const settled = stops.findLast(({ unmet }) => !unmet.includes('test-gate'))?.at ?? 0;
  const turnBegan = entries.findLast(({ kind }) => kind === 'stop' || kind === 'prompt')?.at ?? 0;
  const found = new Map<string | undefined, Claim>();
  const claim = (checkout: string | undefined): Claim =>
    found.get(checkout) ?? found.set(checkout, { edited: new Set(), isFresh: false, unwatched: [] }).get(checkout)!;
  let hasTested = false;
  for (const call of calls) {
    if (call.at <= settled) continue;
    for (const path of editedPaths(call)) {
      claim(call.checkout).edited.add(path);
      claim(call.checkout).isFresh ||= call.at > lastStop;
    }
    const since = call.open && call.at > turnBegan ? (call.after ?? call.before) : undefined;
    if (since) claim(call.checkout).unwatched.push(since);
    hasTested ||= call.at > lastStop && call.steps.some((step) => 'test' in step);
  }
  const lastJudged = stops.findLast(({ passed, unmet }) => passed?.length || unmet.includes('test-gate'));
  if (hasTested) for (const work of lastJudged?.passed ?? []) claim(work.checkout).passed = work;
  return found;
}

function judge(
  claim: Claim,
  hasGap: boolean,
  checkout: Checkout,
  rules: GateRules,
  session: Session,
): JudgedWork | undefined {
  const { tree: state } = takeState(checkout.repo, session.folder);
  const baseline = readBaseline(session.folder, checkout) ?? (hasGap ? committedState(checkout) : undefined);
  const unwatched = hasGap ? [baseline] : claim.unwatched.slice(0, 1);
  const now = compareWith(state, session, { checkout, rules }, testedStates(session), [
    baseline,
    claim.passed?.state,
    ...unwatched,
  ]);
  const unseen = unwatched.flatMap((since) => now.codeChanged(since) ?? []);
  const changed = now.codeChanged(baseline);
  const exactly = new Set(changed);
  // An edit names a file inside a submodule, and a state only the submodule.
  const differs = (path: string): boolean =>
    !changed || exactly.has(path) || changed.some((each) => contains(each, path) || contains(path, each));
  const isDue = claim.isFresh || unseen.length > 0;
  const own = isDue
    ? [...new Set([...claim.edited, ...unseen])].filter((path) => isCode(path, rules.ignore) && differs(path))
    : [];
  const paths = own.length === 0 && claim.passed && now.isSame(claim.passed.state) ? claim.passed.paths : own;
  if (paths.length === 0) return undefined;
  const testable = testablePaths(paths, recentRuns(session), rules);
  const standing = testable.length > 0 ? testStanding(testable, presentRuns(session, now), rules) : undefined;
  return { checkout: checkout.other, state, paths, rules, isFresh: own.length > 0, standing };
}

/** Takes a state only of the checkouts where the agent may have changed code. */
export function judgeWork(
  session: Session,
  own: Checkout,
  settings: GateSettings | undefined,
  hasGap: boolean,
): JudgedWork[] {
  const all = claims(session);
  if (hasGap && !all.has(undefined)) all.set(undefined, { edited: new Set(), isFresh: false, unwatched: [] });
  return [...all].flatMap(([other, claim]) => {
    const checkout = reopen(own, other);
    if (!checkout || !(hasGap || claim.isFresh || claim.passed || claim.unwatched.length > 0)) return [];
    return judge(claim, hasGap, checkout, rulesFor(checkout.root, settings), session) ?? [];
  });
}
