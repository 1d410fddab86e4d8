// Scores the sequence rules of one session, by feeding its calls to the finish gates as a journal.
import type { CallEvent } from '../../core/transcripts/model.ts';
import type { Effect } from '../../guards/effects/model.ts';
import { isCode } from '../../evidence/gates/code-paths.ts';
import { commitGate, commits, testStateAtCommit } from '../../evidence/gates/commit.ts';
import { unmetAtStop } from '../../evidence/gates/finish.ts';
import { callEntry, type CallEntry, type GateId } from '../../evidence/journal/entries.ts';
import { isTestRun, type GateRules } from '../../evidence/gates/rules.ts';
import { testState } from '../../evidence/gates/test-state.ts';

const MOST_ENTRIES = 200;

/** A gate that applied, with its complaint if it had one. */
export interface GateResult {
  check: GateId;
  reason?: string;
}

interface GateView {
  entry: CallEntry;
  editsCode: boolean;
  opensPullRequest: boolean;
  matters: boolean;
}

/** What the gates make of a call, by its outcome. It is kept with the call's verdict, so a repeat is not worked out again. */
export type GateViews = Partial<Record<CallEvent['outcome'], GateView>>;

function buildGateView(
  { call, outcome, result }: CallEvent,
  effects: readonly Effect[],
  root: string,
  rules: GateRules,
): GateView {
  const entry = callEntry({ call, effects, result: outcome === 'blocked' ? undefined : result, at: 0, root });
  const editsCode = entry.steps.some((step) => 'edit' in step && isCode(step.edit, rules.ignore));
  const runs = entry.steps.filter((step) => 'run' in step);
  const opensPullRequest = runs.some(({ kind }) => kind === 'pull-request');
  return {
    entry,
    editsCode,
    opensPullRequest,
    matters: editsCode || opensPullRequest || runs.some((step) => isTestRun(step, rules)),
  };
}

export class GateReplay {
  private readonly rules: GateRules;
  /** Only what followed the last code edit can matter, besides a pull request. */
  private entries: CallEntry[] = [];
  private pullRequests: CallEntry[] = [];
  private clock = 0;
  /** This turn's last code edit. */
  lastEdit: CallEvent | undefined;
  private editedSinceCommit = false;

  constructor(rules: GateRules) {
    this.rules = rules;
  }

  call(event: CallEvent, effects: readonly Effect[], root: string, views: GateViews): GateResult | undefined {
    const { rules } = this;
    const { kind } = event.call;
    if (!(rules.beforeStop || rules.beforeCommit || rules.pullRequest) || kind === 'read' || kind === 'search')
      return undefined;
    const { entry, editsCode, opensPullRequest, matters } = (views[event.outcome] ??= buildGateView(
      event,
      effects,
      root,
      rules,
    ));
    const isCommit = rules.beforeCommit && commits(entry);
    if (!matters && !isCommit) return undefined;
    const timed = Object.assign({}, entry, { at: ++this.clock });
    const result = isCommit && (this.editedSinceCommit || editsCode) ? this.atCommit(timed) : undefined;
    if (event.outcome === 'blocked') return result;
    if (editsCode) [this.entries, this.lastEdit, this.editedSinceCommit] = [[], event, true];
    if (isCommit && event.outcome !== 'failed') this.editedSinceCommit = false;
    if (opensPullRequest && this.pullRequests.length < MOST_ENTRIES) this.pullRequests.push(timed);
    if (this.entries.push(timed) > MOST_ENTRIES) this.entries.splice(1, 1);
    return result;
  }

  private atCommit(call: CallEntry): GateResult | undefined {
    // Where the agent recorded no outcome, nobody can tell whether the tests passed.
    if (testStateAtCommit(this.entries, call, this.rules).state === 'unreported') return undefined;
    return { check: 'commit-gate', reason: commitGate(this.entries, call, this.rules)?.reason };
  }

  /** The gates apply to a turn in which code was edited. */
  stop(): GateResult[] {
    if (!this.lastEdit) return [];
    this.lastEdit = undefined;
    const { rules, entries, pullRequests } = this;
    const unmet = unmetAtStop([...new Set([...pullRequests, ...entries])], rules);
    const applied: GateId[] = [];
    if (rules.beforeStop && testState(entries, rules).state !== 'unreported') applied.push('test-gate');
    if (rules.pullRequest && !pullRequests.some(({ status }) => status === 'unknown')) applied.push('pr-gate');
    return applied.map((check) => ({ check, reason: unmet.find(({ guard }) => guard === check)?.reason }));
  }
}
