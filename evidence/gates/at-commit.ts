// The gate before a commit, and the record of one that has landed.
import type { HookAnswer, HookEvent } from '../../core/hooks/events.ts';
import { objection } from '../../core/hooks/objections.ts';
import { runEffects } from '../../guards/programs/words.ts';
import { tryGit } from '../../host/git/run.ts';
import { journalFolder, type CallContext } from '../context.ts';
import { editedPaths } from '../journal/entries.ts';
import { record } from '../journal/store.ts';
import type { Finished, Watched } from '../journal/watch.ts';
import { inProject } from '../state/checkout.ts';
import { treeWith } from '../state/take.ts';
import { isCode } from './code-paths.ts';
import { wayToCommit } from './commit.ts';
import { filesTakenIn } from './committed-files.ts';
import { unmetGate } from './finish.ts';
import { missingEvidence } from './messages.ts';
import { compareWith, presentRuns, readSession, recentRuns, testedStates, type Session } from './present.ts';
import { testablePaths, testStanding, type RunRecord } from './standing.ts';

function runsOf(state: string, session: Session, watched: Watched): RunRecord[] {
  return presentRuns(session, compareWith(state, session, watched, testedStates(session)));
}

/**
 * Why the commit has no evidence. Either the state being committed has passed, or the work tree has and the commit
 * takes its files as they are there: tested work may be committed in parts.
 */
function commitFault(watched: Watched, session: Session, context: CallContext): string | undefined {
  const { checkout, rules, planned, locate } = watched;
  const state = watched.state();
  const files = state.files.flatMap((file) =>
    inProject(checkout, [file.path]).map((path) => ({ ...file, path, file })),
  );
  const take = <File extends { path: string; untracked: boolean }>(some: File[]): File[] =>
    filesTakenIn(runEffects(context.effects()), some, locate, context.place);
  const taken = new Set(take(files));
  const aboutToChange = take(editedPaths(planned).map((path) => ({ path, untracked: false })));
  const held = [...files.filter((file) => file.staged || taken.has(file)), ...aboutToChange].map(({ path }) => path);
  const way = wayToCommit(planned, rules);
  const code =
    held.length === 0 && way.rewrite ? [way.rewrite] : [...new Set(held)].filter((path) => isCode(path, rules.ignore));
  const paths = testablePaths(code, recentRuns(session), rules);
  if (paths.length === 0) return undefined;

  const onDisk = testStanding(
    paths,
    [...(way.rewrite ? [] : runsOf(state.tree, session, watched)), ...way.runs],
    rules,
  );
  const stale = files.find((file) => file.staged && file.unstaged && !taken.has(file) && paths.includes(file.path));
  if (onDisk.state === 'passed' && !stale) return undefined;
  if (way.rewrite && onDisk.state !== 'passed')
    return `This call changes code (${way.rewrite.slice(0, 100)}) before it commits. ${missingEvidence(onDisk, rules)}`;
  const committed = treeWith(
    checkout.repo,
    session.folder,
    [...taken].map(({ file }) => file),
  );
  if (committed !== state.tree && testStanding(paths, runsOf(committed, session, watched), rules).state === 'passed')
    return undefined;
  if (onDisk.state !== 'passed') return missingEvidence(onDisk, rules);
  return `The staged ${stale?.path} is not the one that passed the tests. Stage it again with \`git add\`, or test what is staged.`;
}

export function beforeCommit(watched: Watched, event: HookEvent, context: CallContext): HookAnswer {
  const session = readSession(journalFolder(context), event.agent);
  const reason = commitFault(watched, session, context);
  if (reason === undefined) return {};
  const { guard, exhausted } = unmetGate('commit-gate', reason, session.entries, 'commit', watched.rules);
  if (exhausted)
    return objection(
      'ask',
      guard,
      `${reason} If they cannot pass, stop: committing without them is the user's decision.`,
    );
  record(session.folder, { kind: 'reminder', at: Date.now(), gate: guard });
  return objection('deny', guard, `${reason} Commit once it passes.`);
}

/** Ties a commit that has landed to the test run that let it through. */
export function afterCommit(finished: Finished, event: HookEvent, context: CallContext): void {
  const { checkout, rules, entry, start } = finished;
  const { head: commit, tree } = finished.state();
  if (commit === undefined || (start ? start.head === commit : entry.status !== 'ok')) return;
  const listed = tryGit(checkout.root, [
    'diff-tree',
    '--root',
    '--no-commit-id',
    '--name-only',
    '--relative',
    '-r',
    '-z',
    commit,
  ]);
  const code = (listed ?? '').split('\0').filter((path) => path !== '' && isCode(path, rules.ignore));
  const session = readSession(journalFolder(context), event.agent);
  const { state, run } = testStanding(code, runsOf(tree, session, finished), rules);
  const test = state === 'passed' && run ? { command: run.command, at: run.at, id: run.id } : undefined;
  record(session.folder, { kind: 'commit', at: Date.now(), commit, holdsCode: code.length > 0, test });
}
