// Keeps the journal, and holds the agent to the finish gates.
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hook-events.ts';
import { AGENT_WORKTREE, isCode } from '../../guards/gates/code-paths.ts';
import { commitGate, commits, testStateAtCommit } from '../../guards/gates/commit.ts';
import { committedFiles } from '../../guards/gates/committed-files.ts';
import { unmetAtStop } from '../../guards/gates/finish.ts';
import { callsOf, isCommit, type CallEntry, type JournalEntry } from '../../guards/gates/journal.ts';
import { enabledGates, type GateRules } from '../../guards/gates/rules.ts';
import { testState } from '../../guards/gates/test-state.ts';
import { mayHideEdits, withUnseenEdits } from '../../guards/gates/unseen-edits.ts';
import { runsOf } from '../../guards/programs/words.ts';
import { isFolder } from '../../host/files.ts';
import type { HookContext, HookHandler } from '../context.ts';
import {
  callKey,
  entryOf,
  journalFolder,
  projectRoot,
  readJournal,
  record,
  recordCall,
  recordStart,
  rulesFor,
  threadOf,
} from '../journal.ts';
import { labelled, objection } from '../objections.ts';
import { isVerifier } from '../verifier-run.ts';

const workTree = (): Promise<typeof import('../work-tree.ts')> => import('../work-tree.ts');

/** The journal as the disk corrects it: with the edits that commands hid, and without those to files that git ignores. */
async function corrected(entries: JournalEntry[], root: string, rules: GateRules): Promise<JournalEntry[]> {
  const edited = entries
    .flatMap((entry) => (entry.kind === 'call' ? entry.steps : []))
    .flatMap((step) => ('edit' in step ? [step.edit] : []));
  const hidden = mayHideEdits(entries, rules);
  if (edited.length === 0 && !hidden) return entries;
  const { changedFiles, ignoredFiles } = await workTree();
  const ignored =
    edited.length > 0
      ? ignoredFiles(
          root,
          [...new Set(edited)].filter((path) => !AGENT_WORKTREE.test(path)),
        )
      : new Set();
  return withUnseenEdits(entries, hidden ? changedFiles(root) : [], rules).map((entry) =>
    entry.kind === 'call'
      ? { ...entry, steps: entry.steps.filter((step) => !('edit' in step && ignored.has(step.edit))) }
      : entry,
  );
}

/** Antigravity never says that a command succeeded, so there a test run that reports no error has to do. */
function cannotTell(event: HookEvent, entries: readonly JournalEntry[], rules: GateRules): boolean {
  return event.agent === 'antigravity' && testState(entries, rules).state === 'unreported';
}

async function beforeCommit(call: CallEntry, event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const rules = rulesFor(context.root, context.policy.gates);
  if (!rules.beforeCommit) return {};
  const folder = journalFolder(context);
  const entries = await corrected(readJournal(folder).entries, context.root, rules);
  const pending = call.steps.flatMap((step) =>
    'edit' in step ? [{ path: step.edit, staged: false, untracked: false }] : [],
  );
  const changed = [...(await workTree()).changedFiles(context.root), ...pending];
  const files = committedFiles(runsOf(context.effects()), changed, projectRoot(context), context.place);
  const unmet = commitGate(entries, call, rules, files);
  if (!unmet || cannotTell(event, entries, rules)) return {};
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
  const run = runsOf(context.effects()).findLast(isCommit);
  return run && (isFolder(run.cwd) ? run.cwd : context.root);
}

async function beforeCommand(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const repo = commitFolder(context);
  const head = repo && (await workTree()).headOf(repo);
  recordStart(event, context, head);
  const call = repo && entryOf(event, context);
  return call && commits(call) ? beforeCommit(call, event, context) : {};
}

/** Ties a commit that has landed to the test run that let it through. */
async function afterCommit(event: HookEvent, context: HookContext): Promise<void> {
  const folder = journalFolder(context);
  const { entries, starts } = readJournal(folder);
  const call = callsOf(entries).findLast(commits);
  const repo = commitFolder(context) ?? context.root;
  const { headOf, filesOfCommit } = await workTree();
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
  const journal = readJournal(folder);
  const running = new Map(journal.subagents.map((mark) => [mark.by, mark.running]));
  // The agent is only waiting for a subagent, and will stop again once that has answered.
  const isWaiting = event.backgroundWork && [...running.values()].includes(true);
  if (journal.entries.length === 0 || isWaiting) return {};
  const rules = rulesFor(context.root, context.policy.gates);
  if (!rules.beforeStop && !pullRequest) return {};
  const entries = await corrected(journal.entries, context.root, rules);
  const unmet = unmetAtStop(entries, rules).filter(
    ({ guard }) => guard !== 'test-gate' || !cannotTell(event, entries, rules),
  );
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

export const gatesHandler: HookHandler = async (event, context) => {
  const { name, call } = event;
  if (name === 'pre-tool') return call?.kind === 'shell' ? beforeCommand(event, context) : {};
  if (name === 'stop') return isVerifier(event, context.machine) ? {} : atStop(event, context);
  const by = threadOf(event);
  if (by && (name === 'subagent-start' || name === 'subagent-stop'))
    record(journalFolder(context), { kind: 'subagent', at: Date.now(), by, running: name === 'subagent-start' });
  const entry = name === 'post-tool' ? entryOf(event, context) : undefined;
  if (entry) recordCall(journalFolder(context), entry, event);
  if (entry && commits(entry)) await afterCommit(event, context);
  return {};
};
