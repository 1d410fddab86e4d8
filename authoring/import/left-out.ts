// Says what a scan saw and left out, so that nobody takes the import for complete.
import { dirname, join } from 'node:path';
import { warning, type Finding } from '../../core/findings.ts';
import { exists } from '../../host/files.ts';
import { recogniseCallable } from './callables.ts';
import { OTHER_TOOLING, PRIVATE_FILE, recognise } from './formats.ts';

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
      .filter((path) => !recogniseCallable(path, asked))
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
      warning('not-imported', 'Left as it is: a scan imports nothing from here.', { path: join(repo, path) }),
    ),
  ];
}
