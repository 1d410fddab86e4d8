// Puts a past call before the very code that judges live ones.
import { posix } from 'node:path';
import { cached } from '../../core/cached.ts';
import type { ToolCall } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import type { CallEvent } from '../../core/transcripts/model.ts';
import { osOfPath } from '../../core/transcripts/recorder.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import type { Effect, Place } from '../../guards/effects/model.ts';
import { comparablePlace, resolvePath } from '../../guards/effects/paths.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import { findGitFolder, recordedDefaultBranch } from '../../host/git/folder.ts';
import { textMemo } from '../transcripts/memo.ts';
import type { Session } from '../transcripts/scan.ts';

/** Stands in where a transcript does not say where it ran. */
const NOWHERE = '/unknown/project';
const MOST_DEEDS = 10_000;

export interface Replayed<Verdict> {
  effects: Effect[];
  situation: Situation;
  verdict: Verdict;
}

export type Judge<Verdict> = (effects: Effect[], situation: Situation) => Verdict;

/** The transcript may be another person's, or from another computer. */
function homeFor(cwd: string, computer: Computer): string {
  if (cwd.startsWith(computer.home)) return computer.home;
  const own = /^(?:[a-z]:[\\/]Users[\\/][^\\/]+|\/(?:home|Users)\/[^/]+|\/root(?=\/|$))/i.exec(cwd)?.[0];
  return (
    own ??
    (osOfPath(cwd) === computer.os ? computer.home : osOfPath(cwd) === 'windows' ? 'C:/Users/user' : '/home/user')
  );
}

/** All that the guards see of a call. Undefined for the kinds that seldom repeat, such as an edit. */
function repeatKey(call: ToolCall): string | undefined {
  if (call.kind === 'shell') return `${call.shell} ${call.shellGuessed} ${call.background} ${call.command}`;
  if (call.kind === 'read') return `read ${call.paths.join('\0')}`;
  return call.kind === 'search' ? JSON.stringify(call) : undefined;
}

/** What the session has done so far, for the guards that ask. `wasAsked` shows that a verdict depended on it. */
class Deeds {
  wasAsked = false;
  private readonly made = new Set<string>();
  private readonly reached = new Set<string>();

  note(effects: readonly Effect[]): void {
    if (this.made.size + this.reached.size > MOST_DEEDS) return;
    for (const effect of effects) {
      if (effect.kind === 'connect') this.reached.add(effect.host);
      else if (effect.kind === 'write' && (effect.how === 'create' || effect.how === 'replace'))
        this.made.add(effect.path);
    }
  }

  madeInSession = (path: string): boolean => {
    this.wasAsked = true;
    for (let folder = path; folder.length > 1; folder = posix.dirname(folder)) if (this.made.has(folder)) return true;
    return false;
  };

  hostApproved = (host: string): boolean => {
    this.wasAsked = true;
    return this.reached.has(host);
  };
}

/**
 * Gives, for each session, a function that judges its calls in order. `judgeId` must change whenever `judge` does.
 * Today's disk is never shown to the guards, since it is not the disk that the call met.
 */
export function callReplayer<Verdict>(
  computer: Computer,
): (session: Session, judgeId: number, judge: Judge<Verdict>) => (event: CallEvent) => Replayed<Verdict> {
  const memo = textMemo<Replayed<Verdict> & { isPersonal: boolean }>();
  const defaultBranchOf = cached((root: string) => {
    const git = findGitFolder(root);
    return git && recordedDefaultBranch(git);
  });
  const contextIds = new Map<string, number>();

  return ({ repo }, judgeId, judge) => {
    const deeds = new Deeds();
    let last: { cwd?: string; branch?: string; id: number; situation: Situation } | undefined;

    function contextOf({ cwd, branch }: CallEvent): NonNullable<typeof last> {
      if (last && last.cwd === cwd && last.branch === branch) return last;
      const folder = cwd ?? repo?.root ?? NOWHERE;
      const project = repo?.root ?? folder;
      const place: Place = { os: osOfPath(folder), cwd: folder, home: homeFor(folder, computer) };
      const root = resolvePath(project, place);
      const isInRepo = (path: string): boolean => `${path}/`.startsWith(`${root}/`);
      const situation: Situation = {
        place: comparablePlace(place),
        root,
        valoxHome: resolvePath(place.home === computer.home ? computer.valoxHome : `${place.home}/.valox`, place),
        currentBranch: (path) => (isInRepo(path) && branch !== 'HEAD' ? branch : undefined),
        defaultBranch: (path) => (isInRepo(path) && repo?.present ? defaultBranchOf(repo.root) : undefined),
        madeInSession: deeds.madeInSession,
        hostApproved: deeds.hostApproved,
      };
      const key = [judgeId, project, folder, branch].join('\n');
      if (!contextIds.has(key)) contextIds.set(key, contextIds.size);
      return (last = { cwd, branch, id: contextIds.get(key)!, situation });
    }

    return (event) => {
      const { id, situation } = contextOf(event);
      const afresh = (
        effects: Effect[] = deriveEffects(event.call, situation.place),
      ): Replayed<Verdict> & { isPersonal: boolean } => {
        deeds.wasAsked = false;
        const verdict = judge(effects, situation);
        return { effects, situation, verdict, isPersonal: deeds.wasAsked };
      };
      const key = repeatKey(event.call);
      let replayed = key === undefined ? afresh() : memo(`${id} ${key}`, afresh);
      if (key !== undefined && replayed.isPersonal) replayed = afresh(replayed.effects);
      if (event.outcome !== 'blocked') deeds.note(replayed.effects);
      return replayed;
    };
  };
}
