import { argumentsFit, named, onlyPretends } from '../builtin/support/commands.ts';
import type { Offence, Scene } from '../builtin/support/guard.ts';
import { isInside, shown } from '../builtin/support/places.ts';
import { hostListed, matchesAnyWildcard } from '../builtin/support/wildcard.ts';
import type { Delete, Effect, Run, Write } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import type { Glob, Match } from './model.ts';
import { boundedTest, globMatches, programName, toolMatches, userRegex } from './patterns.ts';

function holdsText({ contains, regex }: Match, text: string): boolean {
  if (contains && !contains.some((part) => text.includes(part))) return false;
  return regex === undefined || boundedTest(userRegex(regex), text);
}

/** Lines that an edit only keeps are not its doing. */
function newLines({ path, how, added = '', removed }: Write, { disk }: Scene): string {
  const before = removed ?? (how === 'replace' ? disk?.readText(path) : undefined);
  if (!before) return added;
  const kept = new Map<string, number>();
  for (const line of before.split('\n')) kept.set(line.trim(), (kept.get(line.trim()) ?? 0) + 1);
  const isNew = (line: string): boolean => {
    const left = kept.get(line.trim()) ?? 0;
    kept.set(line.trim(), left - 1);
    return left <= 0;
  };
  return added.split('\n').filter(isNew).join('\n');
}

/** A single-letter option keeps its case; everything else is compared in lower case. */
function isCommand([program = '', ...items]: readonly string[], run: Run): boolean {
  const folded = items.map((item) =>
    item.replace(/[^|=]+/g, (part) => (/^!?-\w$/.test(part) ? part : part.toLowerCase())),
  );
  return matchesAnyWildcard(programName(program), run.program) && argumentsFit(run, folded) && !onlyPretends(run);
}

/** Deleting `migrations` or `migrations/*` deletes `migrations/*.sql`. */
function deletesGuardedFolder(globs: Glob[] | undefined, { path, recursive }: Delete, { place, root }: Scene): boolean {
  const emptied = path.replace(/\/\*+$/, '');
  if (!globs || (!recursive && emptied === path)) return false;
  const fixedPart = (glob: string): string => resolvePath(glob.replace(/[^/]*[*?[{].*/, ''), place, root);
  return globs.some(({ glob }) => isInside(emptied, fixedPart(glob), place));
}

/** What an effect does that a declared guard looks for. */
export function declaredOffence(match: Match, effect: Effect, scene: Scene): Offence {
  const covers = (globs: Glob[] | undefined, path: string): boolean =>
    globs?.some((glob) => globMatches(glob, path, scene)) ?? false;
  const file = (globs: Glob[] | undefined, path: string): boolean => covers(globs, path) && !covers(match.except, path);
  switch (effect.kind) {
    case 'run': {
      const fits = match.commands?.some((words) => isCommand(words, effect));
      return fits && holdsText(match, `${effect.args.join(' ')}\n${effect.stdin ?? ''}`) && `runs ${named(effect)}`;
    }
    case 'read':
      return file(match.reads, effect.path) && `reads ${shown(effect.path, scene)}`;
    case 'write':
      return (
        file(match.writes, effect.path) &&
        holdsText(match, newLines(effect, scene)) &&
        `changes ${shown(effect.path, scene)}`
      );
    case 'delete':
      return (
        (file(match.deletes, effect.path) || deletesGuardedFolder(match.deletes, effect, scene)) &&
        `deletes ${shown(effect.path, scene)}`
      );
    case 'connect':
      return hostListed(match.hosts, effect.host) && holdsText(match, effect.url ?? '') && `contacts ${effect.host}`;
    case 'mcp': {
      const fits = match.tools?.some((tool) => toolMatches(tool, effect));
      return fits && holdsText(match, JSON.stringify(effect.input)) && `calls the tool ${effect.name}`;
    }
    default:
      return false;
  }
}
