// Takes the work tree's state around each call that could change it, and writes the call down.
import { cached } from '../../core/cached.ts';
import type { HookEvent, ToolCall } from '../../core/hooks/events.ts';
import { quietly } from '../../core/quietly.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { UNKNOWN, type Effect } from '../../guards/effects/model.ts';
import { exists, stat } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { journalFolder, projectRoot, threadId, type CallContext } from '../context.ts';
import { isCode } from '../gates/code-paths.ts';
import { rulesFor } from '../gates/project-rules.ts';
import type { GateRules } from '../gates/rules.ts';
import {
  changesTo,
  committedState,
  findCheckout,
  inProject,
  locateInRepo,
  ownCheckout,
  type Checkout,
} from '../state/checkout.ts';
import { takeState, type State } from '../state/take.ts';
import { leavesRunning } from '../tests/outcome/view.ts';
import { editedPaths, pathWithin, runSteps, type CallEntry } from './entries.ts';
import { keepBaseline, noteStart, takeStart, type Started } from './notes.ts';
import { withObservation, withTestedStates, type Observation } from './observed.ts';
import { finishedEntry, plannedEntry, type Locate } from './steps.ts';
import { record, requireJournal } from './store.ts';

/** A call, as it bears on one checkout. */
export interface Watched {
  checkout: Checkout;
  rules: GateRules;
  locate: Locate;
  planned: CallEntry;
  /** Taken when first asked for. */
  state: () => State;
}

/** The places where an effect could change files. A program could change any in the checkout that it runs in. */
function placesOf(effect: Effect): string[] {
  if (effect.kind === 'run') return /^(cd|pushd|set-location|push-location)$/.test(effect.program) ? [] : [effect.cwd];
  return effect.kind === 'write' || effect.kind === 'delete' ? [effect.path] : [];
}

export function watchCall(event: HookEvent, call: ToolCall, context: CallContext): Watched[] {
  // A folder outside git has no states. That is worth saying only where there are tests to hold it to.
  if (!findCheckout(context.root) && !rulesFor(context.root, context.policy.gates).commandFor([])) return [];
  const own = ownCheckout(context.root);
  // What decides a command's exit status is the same in the background, where it is only reported later.
  const effects =
    call.kind === 'shell' && call.background
      ? deriveEffects({ ...call, background: false }, context.place)
      : context.effects();
  const find = cached((path: string) => {
    // The agent may spell paths for another system than the hook's, as under WSL.
    const asSpelt = exists(projectRoot(context)) ? undefined : pathWithin(projectRoot(context), path);
    return asSpelt === undefined ? locateInRepo(own, path) : { checkout: own, path: asSpelt };
  });
  const touched = effects
    .flatMap(placesOf)
    .flatMap((path) => (path[0] === UNKNOWN ? own : (find(path)?.checkout ?? [])));
  const checkouts = new Map((touched.length > 0 ? touched : [own]).map((checkout) => [checkout.other, checkout]));
  return [...checkouts.values()].map((checkout) => {
    const rules = rulesFor(checkout.root, context.policy.gates);
    const locate: Locate = (path) => (find(path)?.checkout.other === checkout.other ? find(path)?.path : undefined);
    const entry = plannedEntry({ call, effects, locate, finder: rules }, Date.now());
    const planned = { ...entry, id: event.callId, by: threadId(event), checkout: checkout.other };
    let state: State | undefined;
    return {
      checkout,
      rules,
      locate,
      planned,
      state: () => (state ??= takeState(checkout.repo, journalFolder(context))),
    };
  });
}

const editsCode = ({ planned, rules }: Watched): boolean =>
  editedPaths(planned).some((path) => isCode(path, rules.ignore));

/** Where to look later for how the call ended. */
function transcriptMark({ agent, transcriptPath: path }: HookEvent): CallEntry['transcript'] {
  return DIALECTS[agent].commandEnds && path ? { path, from: quietly(() => stat(path)?.size) ?? 0 } : undefined;
}

/** An edit tool names its files, so it needs a state only as the baseline. */
export function recordStart(watched: readonly Watched[], event: HookEvent, context: CallContext): void {
  const folder = journalFolder(context);
  const isEdit = event.call?.kind === 'edit';
  for (const each of isEdit ? watched.filter(editsCode) : watched)
    keepBaseline(folder, each.checkout, () => each.state().tree);
  if (isEdit || watched.length === 0) return;
  requireJournal(folder);
  const started: Started = watched.map(({ planned, rules, state }) => {
    const entry = {
      ...planned,
      startedAt: planned.at,
      before: state().tree,
      open: true as const,
      transcript: transcriptMark(event),
    };
    const steps = withTestedStates(entry, [], rules.ignore).filter((step) => 'run' in step);
    return { ...entry, head: state().head, steps: DIALECTS[event.agent].skipsPostTool ? steps : [] };
  });
  noteStart(folder, event, started);
}

function observe(
  { checkout, state }: Watched,
  { before = '', head }: Started[number],
  store: string,
): Observation | undefined {
  const { tree, files } = state();
  const changed = changesTo(checkout, [store], [before], tree).get(before);
  const paths = (some: State['files']): Set<string> =>
    new Set(
      inProject(
        checkout,
        some.map(({ path }) => path),
      ),
    );
  return (
    changed && {
      changed,
      uncommitted: paths(files),
      untracked: paths(files.filter(({ untracked }) => untracked)),
      headMoved: head !== state().head,
    }
  );
}

export interface Finished extends Watched {
  entry: CallEntry;
  /** Absent where the call's start was not seen. */
  start?: Started[number];
}

/** `acts` is false for a call that only reads, which takes no state. */
export function recordEnd(event: HookEvent, call: ToolCall, context: CallContext, acts: boolean): Finished[] {
  const folder = journalFolder(context);
  const { exitCode, job: name } = event.result ?? {};
  const job = name && `${threadId(event) ?? ''} ${name}`;
  if (call.kind !== 'shell' && job && exitCode !== undefined)
    record(folder, { kind: 'end', at: Date.now(), job, exitCode });
  if (call.kind !== 'shell' && !acts) return [];
  const takesState = acts && call.kind !== 'edit';
  const starts = takesState ? takeStart(folder, event) : [];
  return watchCall(event, call, context).flatMap((watched) => {
    const { checkout, rules } = watched;
    const start = starts.find((each) => each.checkout === checkout.other);
    let entry: CallEntry = {
      ...finishedEntry(watched.planned, call, event.result),
      startedAt: start?.at,
      before: start?.before,
      job,
    };
    if (entry.status === 'unknown')
      entry.transcript = start?.transcript ?? (transcriptMark(event) && { path: event.transcriptPath!, from: 0 });
    if (takesState) {
      entry.after = watched.state().tree;
      const seen = start && observe(watched, start, folder);
      entry = seen
        ? withObservation(entry, seen, rules.ignore)
        : {
            ...entry,
            steps: withTestedStates(
              entry,
              editedPaths(entry).filter((path) => isCode(path, rules.ignore)),
              rules.ignore,
            ),
          };
      if (call.kind === 'shell' && (call.background || event.result?.running || leavesRunning(call.command)))
        entry.open = true;
    }
    const hasEdits = editedPaths(entry).some((path) => isCode(path, rules.ignore));
    if (!hasEdits && runSteps(entry).length === 0) return [];
    record(folder, entry);
    if (hasEdits || entry.open) keepBaseline(folder, checkout, () => committedState(checkout));
    return [{ ...watched, entry, start }];
  });
}
