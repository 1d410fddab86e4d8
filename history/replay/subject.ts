// What exactly a guard objected to in a call, so that repeats of it can be grouped.
import type { Effect, Run } from '../../guards/effects/model.ts';
import { parseGit } from '../../guards/effects/options.ts';
import { pathWithin } from '../../evidence/journal/entries.ts';
import { decide } from '../../guards/policy/decide.ts';
import type { Policy } from '../../guards/policy/model.ts';
import type { Situation } from '../../guards/policy/situation.ts';
import { excerpt } from '../transcripts/excerpt.ts';

const MOST_EFFECTS = 40;
const TWO_WORD_PROGRAMS = ['gh', 'glab', 'aws', 'az', 'gcloud', 'docker'];
const NO_SUBCOMMANDS =
  /^(?:rm|cp|mv|cat|echo|printf|touch|mkdir|ls|cd|curl|wget|chmod|chown|kill\w*|pkill|grep|sed|find|\w+-\w+)$/;

export interface Subject {
  by: 'command' | 'path' | 'rule';
  text: string;
  /** For a command, its options; for a path, what was done to it. */
  detail: string[];
}

function commandSubject({ program, args }: Run): Subject {
  const git = program === 'git' ? parseGit(args) : undefined;
  const depth = NO_SUBCOMMANDS.test(program) ? 0 : TWO_WORD_PROGRAMS.includes(program) ? 2 : 1;
  const leading = git ? [git.subcommand ?? ''] : args.slice(0, depth);
  const stop = leading.findIndex((word) => !/^[a-z][a-z:-]{0,20}$/.test(word));
  const words = [program, ...leading.slice(0, stop < 0 ? undefined : stop)];
  const options = (git?.args ?? args).filter((word) => /^--?[a-z][a-z-]{0,25}$/i.test(word));
  return { by: 'command', text: excerpt(words.join(' '), 80), detail: options.slice(0, 1) };
}

/** The subject of one effect: its path, or else the command behind it. */
export function effectSubject(effect: Effect, root: string): Subject | undefined {
  if (effect.kind === 'run') return commandSubject(effect);
  if ('path' in effect)
    return { by: 'path', text: excerpt(pathWithin(root, effect.path) || effect.path, 200), detail: [effect.kind] };
  if (effect.by) return commandSubject(effect.by);
  if (effect.kind === 'mcp') return { by: 'command', text: excerpt(`${effect.server}/${effect.name}`, 80), detail: [] };
  return effect.kind === 'connect'
    ? { by: 'command', text: excerpt(`fetch ${effect.host}`, 80), detail: [] }
    : undefined;
}

/** The first effect that sets the guard off by itself. */
export function guardSubject(guard: string, effects: readonly Effect[], situation: Situation, policy: Policy): Subject {
  const fires = (effect: Effect): boolean =>
    effects.length === 1 || decide([effect], situation, policy).fired.some((firing) => firing.guard === guard);
  const culprit = effects.slice(0, MOST_EFFECTS).find(fires);
  return (culprit && effectSubject(culprit, situation.root)) ?? { by: 'rule', text: guard, detail: [] };
}
