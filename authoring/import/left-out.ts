// Says what a scan saw and left out, so that nobody takes the import for complete.
import { dirname, join } from 'node:path';
import { warning, type Finding } from '../../core/findings.ts';
import { exists } from '../../host/files.ts';
import { recogniseCallable } from './callables.ts';
import { OTHER_TOOLING, PRIVATE_FILE, recognise } from './formats.ts';

/** For commands in TOML, as Gemini CLI's are. Their placeholders mean nothing in a skill, so a person must reword them. */
export function commandAdvice(paths: readonly string[]): string | undefined {
  return paths.some((path) => /(^|\/)commands\/.*\.toml$/i.test(path))
    ? 'A command in TOML keeps working where it is. To share one, save its prompt as commands/NAME.md and import that.'
    : undefined;
}

/** `ignored` may name whole folders, without their final slash. All paths are from the repo's root. `asked`: a tool's folder was named. */
export function leftOutFindings(
  repo: string,
  paths: readonly string[],
  ignored: readonly string[],
  asked: boolean,
): Finding[] {
  const holdsRules = (path: string): boolean =>
    [path, `${path}/x.md`, `${path}/rules/x.md`, `${path}/commands/x.md`].some(
      (each) => (recognise(each) ?? recogniseCallable(each, false)) && exists(join(repo, dirname(each))),
    );
  const others = (list: readonly string[]): string[] => list.filter((path) => !/(^|\/)valox[^/]*(\/|$)/.test(path));
  const hidden = others(ignored).filter(
    (path) =>
      PRIVATE_FILE.test(path) ||
      recogniseCallable(path, false) ||
      (holdsRules(path) && !paths.some((each) => each.startsWith(`${path}/`))),
  );
  const tooling = new Set(
    others(paths)
      // A scan takes no TOML or JSON, even from a folder that was named.
      .filter((path) => !recogniseCallable(path, asked && /\.md$/i.test(path)))
      .flatMap((path) => OTHER_TOOLING.exec(path)?.[0] ?? []),
  );
  return [
    ...[...hidden, ...paths.filter((path) => PRIVATE_FILE.test(path))].map((path) =>
      warning(
        'not-imported',
        'Left out, as it may be private or generated: git ignores it, or it is meant for one person.',
        {
          path: join(repo, path),
          fix: 'Name it on the command line to import it.',
        },
      ),
    ),
    ...[...tooling].map((path) =>
      warning('not-imported', 'Left as it is: a scan imports nothing from here.', {
        path: join(repo, path),
        fix: commandAdvice(paths.filter((each) => each.startsWith(`${path}/`))),
      }),
    ),
  ];
}
