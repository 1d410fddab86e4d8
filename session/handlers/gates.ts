// Keeps the journal, and holds the agent to the finish gates.
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { AGENT_WORKTREE, isCode } from '../../evidence/gates/code-paths.ts';
import { commitGate, commits, testStateAtCommit } from '../../evidence/gates/commit.ts';
import { committedFiles } from '../../evidence/gates/committed-files.ts';
import { unmetAtStop } from '../../evidence/gates/finish.ts';
import {
  journalCalls,
  editedPaths,
  isCommit,
  type CallEntry,
  type JournalEntry,
} from '../../evidence/journal/entries.ts';
import type { GateRules } from '../../evidence/gates/rules.ts';
import { enabledGates } from '../../guards/policy/gate-settings.ts';
import { testState } from '../../evidence/gates/test-state.ts';
import { mayHideEdits, withUnseenEdits } from '../../evidence/gates/unseen-edits.ts';
import { runEffects } from '../../guards/programs/words.ts';
import { isFolder } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import {
  callKey,
  journalEntry,
  journalFolder,
  projectRoot,
  readJournal,
  record,
  recordResult,
  recordStart,
  requireJournal,
  threadId,
} from '../../evidence/journal/store.ts';
import { rulesFor } from '../../evidence/gates/project-rules.ts';
import { describeCause, notRunText, stopNotRun } from '../call/not-run.ts';
import { labelled, objection } from '../../core/hooks/objections.ts';
import { isVerifier } from '../../evidence/verifier/identity.ts';

const workTree = (): Promise<typeof import('../../evidence/state/work-tree.ts')> =>
  import('../../evidence/state/work-tree.ts');

/**
 * The journal as the gates judge it: with the edits that commands hid, and without those to files that git ignores.
 * Where the agent never reports success, a command with no error has to do.
 */
async function corrected(
  entries: JournalEntry[],
  { agent }: HookEvent,
  root: string,
  rules: GateRules,
): Promise<JournalEntry[]> {
  const edited = [...new Set(journalCalls(entries).flatMap(editedPaths))].filter((path) => !AGENT_WORKTREE.test(path));
  const ignored = edited.length > 0 ? (await workTree()).ignoredFiles(root, edited) : new Set();
  const changed = mayHideEdits(entries, rules) ? (await workTree()).changedFiles(root) : [];
  return withUnseenEdits(entries, changed, rules).map((entry) => {
    if (entry.kind !== 'call') return entry;
    const status = entry.status === 'unknown' && DIALECTS[agent].silentOnSuccess ? 'ok' : entry.status;
    return { ...entry, status, steps: entry.steps.filter((step) => !('edit' in step && ignored.has(step.edit))) };
  });
}

async function beforeCommit(call: CallEntry, event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const rules = rulesFor(context.root, context.policy.gates);
  if (!rules.beforeCommit) return {};
  const folder = journalFolder(context);
  const entries = await corrected(readJournal(folder, event.agent).entries, event, context.root, rules);
  const pending = editedPaths(call).map((path) => ({ path, staged: false, untracked: false }));
  const changed = [...(await workTree()).changedFiles(context.root), ...pending];
  const files = committedFiles(runEffects(context.effects()), changed, projectRoot(context), context.place);
  const unmet = commitGate(entries, call, rules, files);
  if (!unmet) return {};
  const { guard, reason, exhausted } = unmet;
  if (exhausted)
    return objection(
      'ask',
      guard,
      `${reason} If they cannot pass, stop: committing without them is the user's decision.`,
    );
  record(folder, { kind: 'reminder', at: Date.now(), gate: guard });
  return objection('deny', guard, `${reason} Commit once it passes.`);
}

function commitFolder(context: HookContext): string | undefined {
  const run = runEffects(context.effects()).findLast(isCommit);
  return run && (isFolder(run.cwd) ? run.cwd : context.root);
}

async function beforeCommand(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const repo = commitFolder(context);
  const head = repo && (await workTree()).headCommit(repo);
  recordStart(event, context, head);
  const call = repo && journalEntry(event, context);
  return call && commits(call) ? beforeCommit(call, event, context) : {};
}

/** Ties a commit that has landed to the test run that let it through. */
async function afterCommit(event: HookEvent, context: HookContext): Promise<void> {
  const folder = journalFolder(context);
  const { entries, starts } = readJournal(folder, event.agent);
  const call = journalCalls(entries).findLast(commits);
  const repo = commitFolder(context) ?? context.root;
  const { headCommit: headOf, filesOfCommit } = await workTree();
  const commit = headOf(repo);
  const before = starts.get(callKey(event))?.head;
  if (!call || commit === '' || (before === undefined ? call.status !== 'ok' : before === commit)) return;
  const rules = rulesFor(context.root, context.policy.gates);
  const { state, run } = testStateAtCommit(
    entries.filter((entry) => entry !== call),
    call,
    rules,
  );
  const holdsCode = filesOfCommit(context.root, commit).some((path) => isCode(path, rules.ignore));
  record(folder, { kind: 'commit', at: Date.now(), commit, holdsCode, test: state === 'passed' ? run : undefined });
}

async function atStop(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { beforeStop, pullRequest } = enabledGates(context.policy.gates);
  if (!beforeStop && !pullRequest) return {};
  const folder = journalFolder(context);
  requireJournal(folder);
  const journal = readJournal(folder, event.agent);
  const running = new Map(journal.subagents.map((mark) => [mark.by, mark.running]));
  // The agent is only waiting for a subagent, and will stop again once that has answered.
  const isWaiting = event.backgroundWork && [...running.values()].includes(true);
  if (journal.entries.length === 0 || isWaiting) return {};
  const rules = rulesFor(context.root, context.policy.gates);
  if (!rules.beforeStop && !pullRequest) return {};
  const entries = await corrected(journal.entries, event, context.root, rules);
  const unmet = unmetAtStop(entries, rules);
  // Likewise for tests in the background. They may never end, so the person is told.
  if (unmet.length > 0 && event.backgroundWork && testState(entries, rules).state === 'unreported')
    return { notice: `${INJECTED_PREFIX} the tests are still running, so the last code edit is not verified yet.` };
  const due = unmet.find(({ exhausted }) => !exhausted);
  if (due) {
    record(folder, { kind: 'reminder', at: Date.now(), gate: due.guard });
    return {
      sendBack: labelled(due.guard, `${due.reason} If that cannot be done, tell the user so plainly.`),
    };
  }
  record(folder, { kind: 'stop', at: Date.now(), unmet: unmet.map(({ guard }) => guard) });
  const lacking = unmet.map(({ guard }) =>
    guard === 'pr-gate' ? 'no pull request' : 'no passing test run after its last code edit',
  );
  return lacking.length > 0 ? { notice: `${INJECTED_PREFIX} the agent stopped with ${lacking.join(' and ')}.` } : {};
}

async function keepGates(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { name, call } = event;
  if (name === 'pre-tool') return call?.kind === 'shell' ? beforeCommand(event, context) : {};
  if (name === 'stop') return isVerifier(event, context.computer) ? {} : atStop(event, context);
  const by = threadId(event);
  if (by && (name === 'subagent-start' || name === 'subagent-stop'))
    record(journalFolder(context), { kind: 'subagent', at: Date.now(), by, running: name === 'subagent-start' });
  const entry = name === 'post-tool' ? recordResult(event, context) : undefined;
  if (entry && commits(entry)) await afterCommit(event, context);
  return {};
}

/** What a gate that was due says when it broke. Undefined where none was due. */
async function gateNotRun(cause: string, event: HookEvent, context: HookContext): Promise<HookAnswer | undefined> {
  const rules = rulesFor(context.root, context.policy.gates);
  const isCommitDue = rules.beforeCommit && event.name === 'pre-tool' && commitFolder(context) !== undefined;
  const isStopDue = (rules.beforeStop || rules.pullRequest) && event.name === 'stop';
  if (!isCommitDue && !isStopDue) return undefined;
  // With no journal to go by, only the work tree shows that there is code to vouch for.
  const hasCode = (await workTree()).changedFiles(context.root).some(({ path }) => isCode(path, rules.ignore));
  const text = notRunText(isCommitDue ? 'commit-gate' : 'gates', cause);
  if (hasCode && isStopDue) return stopNotRun('gates', cause, event);
  if (hasCode && context.policy.failClosed !== false)
    return { decision: { action: 'ask', guard: 'commit-gate', reason: text } };
  return { notice: text };
}

export const gatesHandler: HookHandler = async (event, context) => {
  try {
    return await keepGates(event, context);
  } catch (thrown) {
    const answer = await gateNotRun(describeCause(thrown, context), event, context);
    if (answer) return answer;
    throw thrown;
  }
};
