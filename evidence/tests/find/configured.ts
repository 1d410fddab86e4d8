// The policy's own test commands.
import type { Place } from '../../../guards/effects/model.ts';
import { programKind } from '../../../guards/programs/kinds.ts';
import { extendsCommand, runsIn, runWords } from '../../../guards/programs/words.ts';
import { pathWithin, recorded } from '../../journal/entries.ts';
import { runsNoTests } from './runners.ts';

export interface ConfiguredProgram {
  words: string[];
  folder: string;
}

/** The programs that a configured command runs, all of which must pass. */
export function commandPrograms(command: string): ConfiguredProgram[] {
  // A backslash before a letter is a Windows path, which bash would swallow.
  const isWindows = /\\[a-z]/i.test(command);
  const place: Place = isWindows
    ? { os: 'windows', cwd: 'C:/project', home: 'C:/home' }
    : { os: 'posix', cwd: '/project', home: '/home' };
  const runs = runsIn(command.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'), isWindows ? 'powershell' : 'bash', place);
  const working = runs.filter((run) => !['setup', 'plain'].includes(programKind(run)));
  return (working.length > 0 ? working : runs.slice(-1)).map((run) => ({
    words: recorded(runWords(run).join(' ')).split(' '),
    folder: pathWithin(place.cwd, run.cwd) ?? '',
  }));
}

/** The commands that `words` also is: `pnpm vitest` starts vitest, and Gradle's `:app:test` is a `test` task. */
function possibleReadings(words: readonly string[]): (readonly string[])[] {
  const [program = '', ...args] = words;
  if (program === 'pnpm' || program === 'yarn') return [words, args];
  if (program === 'mise') return [words, [program, 'run', ...args]];
  return /^gradlew?$/.test(program) ? [words, words.map((word) => word.replace(/^.*:/, ''))] : [words];
}

export function runsProgram(words: readonly string[], { words: wanted }: ConfiguredProgram): boolean {
  return possibleReadings(words.join(' ').split(' ')).some(
    (reading) => extendsCommand(reading, wanted) && (!runsNoTests(reading) || runsNoTests(wanted)),
  );
}
