import type { Scene } from '../builtin/support/guard.ts';
import { inProject, isInside } from '../builtin/support/places.ts';
import { wildcardMatches } from '../builtin/support/wildcard.ts';
import type { Effect, Run } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import type { AllowEntry } from './model.ts';
import { globMatches, programName, toolMatches } from './patterns.ts';

/** `build/*` must not cover `build/../src`. */
function wordFits(word: string, arg: string | undefined): boolean {
  return arg !== undefined && (word === arg || (wildcardMatches(word, arg) && !/(^|[\\/])\.\.([\\/]|$)/.test(arg)));
}

function isCommand([program = '', ...words]: readonly string[], run: Run, scene: Scene): boolean {
  const { place, root } = scene;
  if (programName(program) !== run.program) return false;
  if (/[\\/]/.test(program) && resolvePath(program, place, root) !== run.path) return false;
  // Relative paths in an entry mean the project, so a step that has left it is not covered.
  if (!inProject(run.cwd, scene)) return false;
  const open = words.at(-1) === '*';
  const fixed = open ? words.slice(0, -1) : words;
  if (!open && run.args.length !== fixed.length) return false;
  return fixed.every(
    (word, at) =>
      wordFits(
        word.replace(/^~(?=\/)/, () => place.home),
        run.args[at],
      ) || word === run.args[at],
  );
}

/** The run, and the wrappers that start nothing else: `sudo x` is one step, but `bash -c 'x; y'` is two. */
function spellings(run: Run | undefined): Run[] {
  if (!run) return [];
  const { by, args } = run;
  const isPrefix = by && by.args.length > args.length && args.every((arg, at) => by.args.at(at - args.length) === arg);
  return [run, ...(isPrefix && programName(by.args.at(-args.length - 1) ?? '') === run.program ? spellings(by) : [])];
}

/** A redirection is not among the command's words, so an entry for the command says nothing about its file. */
function isRedirection(effect: Effect, { place }: Scene): boolean {
  if (effect.kind !== 'write' || !effect.by) return false;
  const { args, cwd } = effect.by;
  return !args.some((arg) => isInside(resolvePath(arg.replace(/^[\w-]+=/, ''), place, cwd), effect.path, place));
}

function covers({ command, path, tool }: AllowEntry, effect: Effect, scene: Scene): boolean {
  if (path) return 'path' in effect && effect.kind !== 'run' && globMatches(path, effect.path, scene);
  if (tool) return scene.effects.some((call) => call.kind === 'mcp' && toolMatches(tool, call));
  const runs = isRedirection(effect, scene) ? [] : spellings(effect.kind === 'run' ? effect : effect.by);
  return runs.some((run) => isCommand(command ?? [], run, scene));
}

/** Whether an allow entry lifts a guard that does not deny from this one effect. */
export function isAllowed(guard: string, effect: Effect, scene: Scene): boolean {
  if (guard === 'pull-request' || guard === 'unparsed') return false;
  return (
    scene.policy.allow?.some(
      (entry) =>
        (entry.guards?.includes(guard) ?? true) && !entry.except?.includes(guard) && covers(entry, effect, scene),
    ) ?? false
  );
}
