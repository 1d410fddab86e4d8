// Lets git build trees without touching the user's index, objects, refs or hooks.
import { copyFileSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { removeFile, stat } from '../files.ts';

type Environment = Record<string, string>;

/** Settings go in the environment, so that a failure still names the git command. */
function gitSettings(settings: Environment): Environment {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const pairs = Object.entries(settings).flatMap(([key, value], at): [string, string][] => [
    [`GIT_CONFIG_KEY_${first + at}`, key],
    [`GIT_CONFIG_VALUE_${first + at}`, value],
  ]);
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: String(first + pairs.length / 2) };
}

/** Gives `work` the variables for an index of its own in `store`: a copy of `seed`, or else an empty one. */
export function withPrivateIndex<T>(store: string, seed: string | undefined, work: (env: Environment) => T): T {
  mkdirSync(join(store, 'objects'), { recursive: true, mode: 0o700 });
  const index = join(store, `index-${process.pid}`);
  const settings = gitSettings({
    'core.hooksPath': join(store, 'no-hooks'),
    'core.splitIndex': 'false',
    'core.safecrlf': 'false',
    'core.longpaths': 'true',
    'index.skipHash': 'true',
  });
  const clear = (): void => [index, `${index}.lock`].forEach(removeFile);
  try {
    clear();
    const seeded = seed && stat(seed);
    if (seeded) {
      copyFileSync(seed, index);
      // Git trusts a file's size and time only if the index is newer, so the copy must not look newer than it is.
      utimesSync(index, seeded.atime, Math.floor(seeded.mtimeMs / 1000));
    }
    return work({ ...settings, GIT_INDEX_FILE: index });
  } finally {
    clear();
  }
}
