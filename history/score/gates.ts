// Scores the sequence rules of one session with the finish gates' own logic. A transcript holds no states, so each
// edit that a call names stands for a new one.
import type { CallEvent } from '../../core/transcripts/model.ts';
import { isCode } from '../../evidence/gates/code-paths.ts';
import { commits, wayToCommit } from '../../evidence/gates/commit.ts';
import { isAboutPullRequest, NO_PULL_REQUEST, showsPullRequest } from '../../evidence/gates/finish.ts';
import { missingEvidence } from '../../evidence/gates/messages.ts';
import type { GateRules } from '../../evidence/gates/rules.ts';
import { runRecords, testablePaths, testStanding, type RunRecord } from '../../evidence/gates/standing.ts';
import { pathWithin, type CallEntry, type GateId } from '../../evidence/journal/entries.ts';
import { changesCode } from '../../evidence/journal/observed.ts';
import { finishedEntry, plannedEntry } from '../../evidence/journal/steps.ts';
import type { Effect } from '../../guards/effects/model.ts';

const MOST_KEPT = 200;

/** Why a transcript cannot settle a gate. */
export type Unseen = 'outcome-not-recorded' | 'files-not-named' | 'tests-not-known';

/** A gate that applied, with its complaint if it had one. */
export interface GateResult {
  check: GateId;
  reason?: string;
}

/** What the gates make of a call's text. It is kept with the call's verdict, so a repeat is not worked out again. */
export type GateViews = { planned?: CallEntry };

export class GateReplay {
  private readonly rules: GateRules;
  private readonly cannotTell: (why: Unseen) => void;
  /** Those since the last edit, and a few of any time, which show where there are tests. */
  private runs: RunRecord[] = [];
  private readonly anyRuns = new Map<string, RunRecord>();
  /** Since those runs, a command may have changed files that it does not name. */
  private mayHaveMoved = false;
  private readonly unstopped = new Set<string>();
  private readonly uncommitted = new Set<string>();
  private pullRequest: 'none' | 'unreported' | 'open' = 'none';
  /** This turn's last code edit. */
  lastEdit: CallEvent | undefined;

  constructor(rules: GateRules, cannotTell: (why: Unseen) => void) {
    this.rules = rules;
    this.cannotTell = cannotTell;
  }

  call(event: CallEvent, effects: readonly Effect[], root: string, views: GateViews): GateResult | undefined {
    const { rules } = this;
    const { call, outcome } = event;
    if (
      !(rules.beforeStop || rules.beforeCommit || rules.pullRequest) ||
      call.kind === 'read' ||
      call.kind === 'search'
    )
      return undefined;
    views.planned ??= plannedEntry({ call, effects, locate: (path) => pathWithin(root, path), finder: rules }, 0);
    const { planned } = views;
    if (planned.steps.every((step) => 'run' in step && !step.test && (step.kind === 'plain' || step.kind === 'setup')))
      return undefined;
    const isCommit = rules.beforeCommit && commits(planned);
    const result = isCommit ? this.atCommit(planned) : undefined;
    if (outcome === 'blocked') return result;
    this.note(finishedEntry(planned, call, event.result), event);
    if (isCommit && outcome !== 'failed') this.uncommitted.clear();
    return result;
  }

  private note(entry: CallEntry, event: CallEvent): void {
    const records = runRecords(entry);
    for (const step of entry.steps) {
      const record = 'run' in step && records.find(({ test }) => test === step.test);
      if (record) {
        if (this.mayHaveMoved) [this.runs, this.mayHaveMoved] = [[], false];
        if (this.runs.push(record) > MOST_KEPT) this.runs.shift();
        if (record.outcome === 'passed' || record.outcome === 'failed') this.anyRuns.set(record.test.folder, record);
      } else if (changesCode(step, this.rules.ignore) && 'edit' in step) {
        [this.runs, this.lastEdit] = [[], event];
        for (const paths of [this.unstopped, this.uncommitted]) if (paths.size < MOST_KEPT) paths.add(step.edit);
      } else if (changesCode(step, this.rules.ignore)) this.mayHaveMoved = true;
    }
    if (showsPullRequest(entry)) this.pullRequest = 'open';
    else if (isAboutPullRequest(entry) && entry.status === 'unknown' && this.pullRequest === 'none')
      this.pullRequest = 'unreported';
  }

  private judge(
    check: GateId,
    edited: Iterable<string>,
    runs: RunRecord[],
    mayHaveMoved: boolean,
  ): GateResult | undefined {
    const paths = testablePaths([...edited], [...this.anyRuns.values()], this.rules);
    const standing = testStanding(paths, runs, this.rules);
    if (paths.length === 0) this.cannotTell('tests-not-known');
    else if (standing.state === 'unreported') this.cannotTell('outcome-not-recorded');
    else if (standing.state === 'passed' && mayHaveMoved) this.cannotTell('files-not-named');
    else return { check, reason: standing.state === 'passed' ? undefined : missingEvidence(standing, this.rules) };
    return undefined;
  }

  private atCommit(call: CallEntry): GateResult | undefined {
    const { rewrite, runs } = wayToCommit(call, this.rules);
    const named = call.steps.flatMap((step) =>
      'edit' in step && isCode(step.edit, this.rules.ignore) ? [step.edit] : [],
    );
    const edited = [...this.uncommitted, ...named];
    if (edited.length === 0) return undefined;
    return this.judge(
      'commit-gate',
      edited,
      rewrite ? runs : [...this.runs, ...runs],
      this.mayHaveMoved && runs.length === 0,
    );
  }

  /** The gates apply to a turn in which code was edited. */
  stop(): GateResult[] {
    if (!this.lastEdit) return [];
    this.lastEdit = undefined;
    const { rules, pullRequest } = this;
    const tests = rules.beforeStop ? this.judge('test-gate', this.unstopped, this.runs, this.mayHaveMoved) : undefined;
    if (tests?.reason === undefined) this.unstopped.clear();
    if (rules.pullRequest && pullRequest === 'unreported') this.cannotTell('outcome-not-recorded');
    const opened: GateResult[] =
      rules.pullRequest && pullRequest !== 'unreported'
        ? [{ check: 'pr-gate', reason: pullRequest === 'none' ? NO_PULL_REQUEST : undefined }]
        : [];
    return [...(tests ? [tests] : []), ...opened];
  }
}
