import { ValoxError } from '../../core/findings.ts';
import { INJECTED_PREFIX } from '../../core/hooks/events.ts';
import { UNKNOWN, type Effect } from '../effects/model.ts';
import { programKind } from '../programs/kinds.ts';

/** One person's limits on their agents. */
export interface Profile {
  version: 1;
  projects: string[];
  armed: string[];
}

/** Checked by hand, since hooks read it on every call and cannot afford the schema's validator. */
export function parseProfile(text: string, path: string): Profile {
  const refuse = (
    problem: string,
    fix: string = 'Correct it, or start again with `valox profile init --force`.',
  ): never => {
    throw new ValoxError(`The profile ${path} ${problem}.`, fix);
  };
  let value: Partial<Record<keyof Profile, unknown>> | null = null;
  try {
    value = JSON.parse(text) as typeof value;
  } catch {
    refuse('is not valid JSON');
  }
  const { version, projects, armed } = (value ?? {}) as Partial<Record<keyof Profile, unknown>>;
  if (typeof version === 'number' && version > 1)
    refuse(
      `has format version ${version}, and this Valox reads up to 1`,
      'Upgrade Valox, and run `valox sync` in this repo.',
    );
  const isList = (list: unknown): list is string[] =>
    Array.isArray(list) && list.every((item) => typeof item === 'string');
  if (version === 1 && isList(projects) && isList(armed)) return { version, projects, armed };
  return refuse('must have "version": 1, and the two lists of names "projects" and "armed"');
}

export function sameName(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

export function allows(profile: Profile | undefined, project: string): boolean {
  return profile?.projects.some((listed) => sameName(listed, project)) ?? true;
}

/** The same in every project, so that it can also be kept as a file among an agent's own rules. */
export function profileText({ projects, armed }: Profile): string {
  return [
    `${INJECTED_PREFIX} this person's profile, which only they can change.`,
    `- Projects you may change or verify: ${projects.join(', ') || 'none'}. In any other wired project (see "project" in .valox.json), only read.`,
    `- Armed capabilities: ${armed.join(', ') || 'none'}. Each use still asks them first. Every other capability (\`valox profile\` lists them) is not armed and is refused: say so before you start on work that needs one.`,
  ].join('\n');
}

/** The files that a call would change, and the folders of the programs that are known to change a project. */
export function changedPlaces(effects: readonly Effect[]): string[] {
  return effects.flatMap((effect) => {
    if (effect.kind === 'write' || effect.kind === 'delete')
      return [effect.path[0] === UNKNOWN ? (effect.by?.cwd ?? effect.path) : effect.path];
    const changes = effect.kind === 'run' && !effect.wrapper && !effect.remote && programKind(effect) === 'change';
    return changes && !(effect.program === 'git' && effect.args.includes('fetch')) ? [effect.cwd] : [];
  });
}
