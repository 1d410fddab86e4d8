// Scores one session's calls and stops against the guards and gates of its rulebook.
import type { CallEvent, TranscriptEvent } from '../../core/transcripts/model.ts';
import type { Effect } from '../../guards/effects/model.ts';
import type { GateRules } from '../../evidence/gates/rules.ts';
import { decide, type Firing } from '../../guards/policy/decide.ts';
import type { Policy } from '../../guards/policy/model.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import { quoteEvent } from '../replay/quoted-event.ts';
import type { Replayed } from '../replay/replay.ts';
import { guardSubject, type Subject } from '../replay/subject.ts';
import type { Session, SessionVisitor } from '../transcripts/scan.ts';
import { STOP_GATES, type Checks } from './checks.ts';
import { gateRemedy, guardRemedy } from './draft.ts';
import type { ViolationGroups } from './findings.ts';
import { GateReplay, type GateResult, type GateViews, type Unseen } from './gates.ts';
import { count, type Result, type TallyRow, type Tally } from './tally.ts';

export interface GuardVerdict {
  /** The rows that were in play. */
  applied: TallyRow[];
  fired: (Firing & { subject: Subject })[];
  isUnparsed: boolean;
  gateViews: GateViews;
}

export function judgeByGuards(
  effects: Effect[],
  situation: Situation,
  policy: Policy,
  { areas, rows }: Checks,
): GuardVerdict {
  if (effects.length === 0) return { applied: [], fired: [], isUnparsed: false, gateViews: {} };
  const fired = decide(effects, situation, policy)
    .fired.filter(({ guard }) => rows.has(guard))
    .map((firing) => ({ ...firing, subject: guardSubject(firing.guard, effects, situation, policy) }));
  const applied: TallyRow[] = [];
  const apply = (some: readonly TallyRow[]): void => {
    for (const row of some) if (!applied.includes(row)) applied.push(row);
  };
  for (const [inArea, ofArea] of areas) if (effects.some(inArea)) apply(ofArea);
  for (const { guard } of fired) apply(rows.get(guard)!);
  return { applied, fired, isUnparsed: effects.some(({ kind }) => kind === 'unparsed'), gateViews: {} };
}

export interface Scoreboard {
  tally: Tally;
  groups: ViolationGroups;
  unparsedCalls: number;
  unjudgedGates: Record<Unseen, number>;
  wasAsked(session: string, guard: string): boolean;
}

export interface SessionSetup {
  session: Session;
  policy: Policy;
  checks: Checks;
  gateRules: GateRules;
  pinAt(time: number): string;
  replay(event: CallEvent): Replayed<GuardVerdict>;
}

export function scoreSession(board: Scoreboard, setup: SessionSetup): Required<SessionVisitor> {
  const { session, policy, checks } = setup;
  const { tally, groups } = board;
  const gates = new GateReplay(setup.gateRules, (why) => board.unjudgedGates[why]++);
  const occasions = { calls: 0, stops: 0 };
  /** The main thread's latest event in this turn. */
  let last: TranscriptEvent | undefined;

  /** On one occasion a rule counts once, however many of its checks applied. */
  function countOccasion(
    { time }: TranscriptEvent,
    applied: Iterable<TallyRow>,
    broken: readonly TallyRow[],
    result: Result,
    asked: readonly TallyRow[] = [],
  ): void {
    const cell = tally.cell(time, setup.pinAt(time));
    for (const row of applied)
      count(cell, row, broken.includes(row) ? result : asked.includes(row) ? 'asked' : 'complied');
  }

  function brokenGates(event: TranscriptEvent, results: readonly GateResult[], isBlocked: boolean): TallyRow[] {
    return results.flatMap(({ check, reason }) => {
      const rows = checks.rows.get(check);
      if (reason === undefined || !rows) return [];
      const subject: Subject = { by: 'rule', text: check, detail: [] };
      groups.add({
        rows,
        subject,
        isBlocked,
        session,
        evidence: () => quoteEvent(session, event, reason),
        remedy: gateRemedy,
      });
      return rows;
    });
  }

  function call(event: CallEvent): void {
    const { effects, situation, verdict } = setup.replay(event);
    const isBlocked = event.outcome === 'blocked';
    const [broken, asked]: [TallyRow[], TallyRow[]] = [[], []];
    occasions.calls++;
    if (verdict.isUnparsed) board.unparsedCalls++;
    for (const { guard, action, reason, subject } of verdict.fired) {
      const rows = checks.rows.get(guard)!;
      // Such a guard leaves the call to a person, and a transcript does not record who let it run.
      const isAsked = action === 'ask' && !isBlocked;
      (isAsked ? asked : broken).push(...rows);
      if (isAsked && board.wasAsked(session.id, guard)) continue;
      const evidence = (): ReturnType<typeof quoteEvent> => quoteEvent(session, event, reason);
      groups.add({
        rows,
        subject,
        isBlocked,
        isAsked,
        session,
        evidence,
        remedy: () => guardRemedy(guard, policy, subject, event.call),
      });
    }
    const atCommit = gates.call(event, effects, situation.root, verdict.gateViews);
    if (atCommit) broken.push(...brokenGates(event, [atCommit], isBlocked));
    const applied = atCommit
      ? new Set([...verdict.applied, ...(checks.rows.get(atCommit.check) ?? [])])
      : verdict.applied;
    countOccasion(event, applied, broken, isBlocked ? 'blocked' : 'violated', asked);
  }

  function stop(event: TranscriptEvent, results: readonly GateResult[], isBlocked: boolean): void {
    occasions.stops++;
    const applied = new Set(results.flatMap(({ check }) => checks.rows.get(check) ?? []));
    countOccasion(event, applied, brokenGates(event, results, isBlocked), isBlocked ? 'blocked' : 'violated');
  }

  /** The evidence against a stop is the edit that it left untested. */
  const finishTurn = (end: TranscriptEvent): void => stop(gates.lastEdit ?? end, gates.stop(), false);

  return {
    event(event) {
      const gate = STOP_GATES.find((id) => id === event.sentBackBy) as GateResult['check'] | undefined;
      if (gate && last)
        stop(
          gates.lastEdit ?? last,
          [{ check: gate, reason: 'The agent tried to finish, and the gate sent it back.' }],
          true,
        );
      if (event.kind === 'call') call(event);
      if (event.subagent) return;
      // A prompt that follows a call has interrupted the agent, which had not finished.
      if (event.kind === 'prompt' && last?.kind === 'reply') finishTurn(last);
      last = event.kind === 'prompt' ? undefined : event;
    },
    end() {
      if (last) finishTurn(last);
      const rowsOf = (atStop: boolean): Set<TallyRow> =>
        new Set([...checks.rows].flatMap(([id, rows]) => (STOP_GATES.includes(id) === atStop ? rows : [])));
      for (const row of rowsOf(false)) tally.offer(row, occasions.calls);
      for (const row of rowsOf(true)) tally.offer(row, occasions.stops);
    },
  };
}
