import { sameJson } from '../../core/formats/json.ts';
import type { CallOutcome } from '../../core/transcripts/model.ts';
import type { Effect } from '../../guards/effects/model.ts';
import { decide, type Decision, type Firing } from '../../guards/policy/decide.ts';
import type { GuardAction } from '../../guards/policy/model.ts';
import { STRICTNESS } from '../../guards/policy/presets.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import { quoteEvent, EvidenceKeeper, KEPT, type QuotedEvent, type Repeats } from '../replay/quoted-event.ts';
import { callReplayer } from '../replay/replay.ts';
import { guardSubject, type Subject } from '../replay/subject.ts';
import { scanTranscripts, type ScanOptions } from '../transcripts/scan.ts';
import type { ReadStats } from '../transcripts/stats.ts';
import { chooseComparisons, type Comparison, type DraftRequest } from './draft.ts';

export const CHANGES = ['newlyStopped', 'newlyAllowed', 'stoppedDifferently', 'newlyNoted'] as const;
export type Change = (typeof CHANGES)[number];

interface Difference {
  change: Change;
  guard: string;
  before: Exclude<GuardAction, 'off'> | 'allow';
  after: Difference['before'];
  subject: Subject;
  reason: string;
}

export interface ChangeGroup extends Repeats, Omit<Difference, 'change' | 'subject' | 'reason'> {
  subject: string;
  calls: number;
  /** What became of those calls at the time. */
  outcomes: Record<CallOutcome, number>;
  evidence: QuotedEvent[];
}

export interface BacktestReport extends Record<Change, ChangeGroup[]> {
  version: 1;
  read: ReadStats;
  compared: { current: string; draft: string }[];
  /** The draft is the current policy, in every project that the history touches. */
  isSame: boolean;
  totals: Record<Change | 'calls' | 'unchanged' | 'successfulInterrupted', number>;
}

function decisionChange(before: Decision, after: Decision): [Change, Firing] | undefined {
  if (before.action !== after.action) {
    if (after.action === 'allow') return ['newlyAllowed', before.fired[0]!];
    return [before.action === 'allow' ? 'newlyStopped' : 'stoppedDifferently', after.fired[0]!];
  }
  const levelBefore = (guard: string): number =>
    STRICTNESS[before.fired.find((each) => each.guard === guard)?.action ?? 'off'];
  const noted =
    after.action === 'allow' && after.fired.find(({ guard, action }) => STRICTNESS[action] > levelBefore(guard));
  return noted ? ['newlyNoted', noted] : undefined;
}

function compareDecisions(
  effects: Effect[],
  situation: Situation,
  { current, draft, changed }: Comparison,
): Difference | null {
  if (changed.every((policy) => decide(effects, situation, policy).fired.length === 0)) return null;
  const [before, after] = [decide(effects, situation, current.policy), decide(effects, situation, draft.policy)];
  const found = decisionChange(before, after);
  if (!found) return null;
  const [change, { guard, reason }] = found;
  const subject = guardSubject(guard, effects, situation, (change === 'newlyAllowed' ? current : draft).policy);
  return {
    change,
    guard,
    reason,
    subject,
    before: before.fired[0]?.action ?? 'allow',
    after: after.fired[0]?.action ?? 'allow',
  };
}

/** Every past call under both policies, grouped where the two disagree. */
export async function backtest(request: DraftRequest, scan: ScanOptions): Promise<BacktestReport> {
  const comparisonFor = chooseComparisons(request);
  // A broken draft is reported before any reading.
  comparisonFor(undefined);
  const replayer = callReplayer<Difference | null>(scan.computer);
  const keeper = new EvidenceKeeper();
  const used = new Set<Comparison>();
  const groups = new Map<string, ChangeGroup & { change: Change }>();

  const read = await scanTranscripts(scan, (session) => {
    const comparison = comparisonFor(session.repo);
    used.add(comparison);
    const replay = replayer(session, comparison.id, (effects, situation) =>
      compareDecisions(effects, situation, comparison),
    );
    return {
      event(event) {
        const difference = event.kind === 'call' && replay(event).verdict;
        if (!difference) return;
        const { change, guard, before, after, reason } = difference;
        const keyOf = (text: string): string => [change, guard, before, after, text].join(' ');
        const subject =
          groups.size < KEPT.groups || groups.has(keyOf(difference.subject.text)) ? difference.subject.text : 'others';
        const outcomes = { ok: 0, failed: 0, blocked: 0, unknown: 0 };
        const group = groups.get(keyOf(subject)) ?? {
          change,
          guard,
          before,
          after,
          subject,
          calls: 0,
          outcomes,
          sessionCount: 0,
          sessions: [],
          evidence: [],
        };
        groups.set(keyOf(subject), group);
        group.calls++;
        group.outcomes[event.outcome]++;
        keeper.add(group, group.evidence, session, () => quoteEvent(session, event, reason));
      },
    };
  });

  const all = [...groups.values()].sort((a, b) => b.calls - a.calls);
  const ofChange = (change: Change): ChangeGroup[] => all.filter((group) => group.change === change);
  const callsIn = (some: ChangeGroup[]): number => some.reduce((sum, { calls }) => sum + calls, 0);
  const each = <T>(value: (change: Change) => T): Record<Change, T> =>
    Object.fromEntries(CHANGES.map((change) => [change, value(change)])) as Record<Change, T>;
  const successfulInterrupted = ofChange('newlyStopped').reduce((sum, { outcomes }) => sum + outcomes.ok, 0);
  const labels = new Map(
    [...used].map(({ current, draft }) => [
      current.label + draft.label,
      { current: current.label, draft: draft.label },
    ]),
  );
  return {
    version: 1,
    read,
    compared: [...labels.values()],
    isSame: [...used].every(({ current, draft }) => sameJson(current.policy, draft.policy)),
    totals: {
      calls: read.calls,
      unchanged: read.calls - callsIn(all),
      ...each((change) => callsIn(ofChange(change))),
      successfulInterrupted,
    },
    ...each(ofChange),
  };
}
