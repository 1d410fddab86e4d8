// The repos that a run is about: each with its project's name, or the reason why it is skipped.
import { basename, dirname, join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError, type Finding } from '../../core/findings.ts';
import { quietly } from '../../core/quietly.ts';
import { compareText } from '../../core/text.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { foldName, nameProblem } from '../../core/sources/names.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { exists, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { refuseMidMerge, refuseUncommittable, type CommitOptions } from '../../wiring/fleet/commit.ts';
import { findGitRepos, isWired } from '../../wiring/fleet/find.ts';
import { thrownFindings } from '../../wiring/fleet/jobs.ts';
import { findLocalPlatform, rememberedRepos } from '../../wiring/platform/registry.ts';
import { readRepoConfig } from '../../wiring/repo/config.ts';
import { defaultProject } from '../../wiring/repo/install.ts';
import { numbered } from './plan/group-names.ts';
import type { Platform } from './platform.ts';
import { surveyRepo, type Repo, type Survey, type SurveyOptions } from './survey.ts';

export interface Skipped {
  root: string;
  findings: Finding[];
}

/** Platforms and the home folder are no projects. */
export function findRepos(roots: readonly string[], computer: Computer): string[] {
  return findGitRepos(roots).filter((root) => root !== realPath(computer.home) && !exists(join(root, PLATFORM_CONFIG)));
}

function isWiredTo(folder: string, root: string, computer: Computer): boolean {
  return findLocalPlatform(root, readRepoConfig(root), computer) === folder;
}

/** The other repos that take this platform, as far as this computer knows. */
function otherUsers(folder: string, roots: readonly string[], computer: Computer): string[] {
  return rememberedRepos(computer).filter(
    (root) => !roots.includes(root) && isWired(root) && quietly(() => isWiredTo(folder, root, computer)) === true,
  );
}

const firstCommits = (root: string): string | undefined => tryGit(root, ['rev-list', '--max-parents=0', 'HEAD']);

/** Whether nothing but these repos takes the platform's shared/, as far as this computer knows. */
export function isOnlyFor({ folder, tree, isNew }: Platform, repos: readonly Repo[], computer: Computer): boolean {
  if (isNew) return true;
  const [roots, projects] = [repos.map(({ root }) => root), new Set(repos.map(({ project }) => project))];
  // The starter's example is no one's project.
  return (
    [...tree.projects.keys()].every((name) => projects.has(name) || name === 'example') &&
    otherUsers(folder, roots, computer).length === 0
  );
}

/** Of two repos with one name, the second is told apart by the folder that it is in. */
function freeProjectName(root: string, known: readonly string[], isTaken: (name: string) => boolean): string {
  const own = defaultProject(root, known);
  const qualified = `${basename(dirname(root))}-${own}`;
  return numbered(isTaken(own) && !nameProblem(qualified) ? qualified : own, isTaken);
}

export function surveyRepos(
  roots: readonly string[],
  { folder, tree }: Platform,
  options: SurveyOptions & CommitOptions & { computer: Computer },
): { surveys: Survey[]; skipped: Skipped[] } {
  const known = [...tree.projects.keys()];
  const taken = new Set<string>();
  const earlier = new Map(
    otherUsers(folder, roots, options.computer).map((root) => [foldName(readRepoConfig(root).project), root]),
  );
  const surveys: Survey[] = [];
  const skipped: Skipped[] = [];

  /** A second clone of a repo is the same project. Another repo of that name must not rewrite what the first one gets. */
  function isTakenFrom(root: string, name: string): boolean {
    const holder = earlier.get(foldName(name));
    return taken.has(foldName(name)) || (holder !== undefined && firstCommits(holder) !== firstCommits(root));
  }

  function survey(root: string): Survey {
    const config = isWired(root) ? readRepoConfig(root) : undefined;
    if (config?.private)
      throw new ValoxError(
        'It has a private install, and adopt commits.',
        'To move it in, run `valox uninstall` there first.',
      );
    if (config && !isWiredTo(folder, root, options.computer))
      throw new ValoxError(`It is wired to another platform, ${config.source}.`, 'Give that one as --source.');
    if (config && taken.has(foldName(config.project)))
      throw new ValoxError(
        `Another of these repos is the project "${config.project}" too.`,
        'Adopt one of them at a time.',
      );
    const project = config?.project ?? freeProjectName(root, known, (name) => isTakenFrom(root, name));
    taken.add(foldName(project));
    refuseMidMerge(root);
    if (!config)
      refuseUncommittable(
        root,
        [{ path: WIRED.config, drift: 'missing', subject: 'file' }],
        { ours: [], edited: [] },
        options,
      );
    return surveyRepo({ root, project, config }, options);
  }

  // Those that have a name already keep it.
  for (const root of [...roots.filter(isWired), ...roots.filter((each) => !isWired(each))]) {
    try {
      surveys.push(survey(root));
    } catch (thrown) {
      skipped.push({ root, findings: thrownFindings(thrown) });
    }
  }
  return { surveys: surveys.sort((a, b) => compareText(a.root, b.root)), skipped };
}
