import { basename, join } from 'node:path';
import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { GROUPS_ROOT } from '../../core/sources/layers.ts';
import { linkStat } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { git } from '../../host/git/run.ts';
import { keepsRunBits, stageRunBits } from '../../host/git/run-bits.ts';
import { applyChanges, type WriteScope } from '../../host/transaction/index.ts';
import { defaultProject } from '../../wiring/repo/install.ts';
import { fileFindings } from '../lint/files.ts';
import { PROJECTS_ROOT, requireProjectName, SHARED_ROOT, wiredProject } from '../platform.ts';
import { requireWorkTree } from '../work-tree.ts';
import { comparableCopy, proposalsFor, type Proposal } from '../proposals.ts';
import { noteReaders } from './audience.ts';
import { editedSinceImport, importRecordChanges } from './earlier.ts';
import { absolutePath, findOriginals, isInside, type Original } from './find.ts';
import { isNew, planImport, type Entry, type Holdings } from './plan.ts';
import { readOriginals, type Reading } from './read.ts';
import { ignoredBelow } from './skill-files.ts';
import { findWithheld, withholdChanges, type Withheld } from './withhold.ts';

/** Where the originals go: one project, shared/, or a project for each repo. */
export type Destination = { project: string } | 'shared' | 'each';

export interface ImportPlan {
  readings: Reading[];
  entries: Entry[];
  withheld: Withheld[];
  proposals: Proposal[];
  /** How many projects or repos the proposals compare. */
  compared: number;
  findings: Finding[];
}

/** The name that `install` would give the repo. */
function projectNames(originals: readonly Original[], existing: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const repo of new Set(originals.map((each) => each.repo))) {
    const name = wiredProject(repo) ?? defaultProject(repo, existing);
    requireProjectName(name, [...existing, ...names.values()]);
    const [twin] = [...names].find(([, each]) => each === name) ?? [];
    if (twin && !wiredProject(repo))
      throw new ValoxError(
        `${twin} and ${repo} would both be the project "${name}".`,
        'Import one of them with --project NAME.',
      );
    names.set(repo, name);
  }
  return names;
}

/** Compares the platform's projects; or, when several repos go into one layer, those repos. */
function proposalsAfter(
  holdings: Holdings,
  entries: readonly Entry[],
  destination: Destination,
): Pick<ImportPlan, 'proposals' | 'compared'> {
  const repos = new Set(entries.map(({ original }) => original.repo));
  if (destination !== 'each' && repos.size > 1) {
    const copies = entries.map(({ source, original }) => ({
      ...comparableCopy(source),
      holder: basename(original.repo),
    }));
    return { proposals: proposalsFor(copies, repos.size), compared: repos.size };
  }
  const copies = [...holdings.values()].flatMap(({ sources }) => sources.map((source) => comparableCopy(source)));
  const touched = new Set(entries.map(({ source }) => source.fullPath));
  const isTouched = ({ identical, variants }: Proposal): boolean =>
    [...identical, ...variants.flatMap(({ paths }) => paths)].some((path) => touched.has(path));
  return { proposals: proposalsFor(copies, holdings.size - 1).filter(isTouched), compared: holdings.size - 1 };
}

const newFiles = (entries: readonly Entry[]) =>
  entries
    .filter(isNew)
    .flatMap(({ source }) => source.files.map((file) => ({ ...file, path: `${source.layer.root}/${file.path}` })));

/** What `lint` will fail on in the new files. They are imported all the same, so that nothing is lost. */
async function lintWarnings(entries: readonly Entry[]): Promise<Finding[]> {
  const files = newFiles(entries);
  const has = (wanted: string): boolean => files.some(({ path }) => path === wanted || path.startsWith(`${wanted}/`));
  const findings: Finding[] = [];
  for (const { path, bytes } of files) {
    const errors = (await fileFindings(path, bytes, has)).filter(({ severity }) => severity === 'error');
    // One of a kind is enough to send the user to `lint`.
    const firsts = errors.filter(({ code }, index) => errors.findIndex((each) => each.code === code) === index);
    findings.push(
      ...firsts.map((finding): Finding => ({
        ...finding,
        severity: 'warning',
        message: `Lint will fail here. ${finding.message}`,
      })),
    );
  }
  return findings;
}

export async function prepareImport(
  platform: string,
  paths: readonly string[],
  destination: Destination,
  split: boolean,
): Promise<ImportPlan> {
  const tree = requireWorkTree(platform);
  const project = typeof destination === 'object' ? destination.project : undefined;
  if (project !== undefined) requireProjectName(project, [...tree.projects.keys()]);

  const search = findOriginals(paths);
  const isSource = (original: Original): boolean =>
    [SHARED_ROOT, GROUPS_ROOT, PROJECTS_ROOT].some((root) => isInside(join(platform, root), absolutePath(original)));
  const originals = search.originals.filter((original) => !isSource(original));
  const names = destination === 'each' ? projectNames(originals, [...tree.projects.keys()]) : undefined;
  const readings = readOriginals(originals);
  noteReaders(readings);
  const { entries, holdings, incoming, findings } = planImport(tree, readings, {
    projectOf: ({ repo }) => names?.get(repo) ?? project,
    split,
    editedIn: (layer, current) => editedSinceImport(platform, layer, current),
    isOccupied: (path) => linkStat(join(platform, path)) !== undefined,
  });

  const fix = 'Name the files or the repo that hold your rules; `valox import --help` lists the formats.';
  const nothing =
    originals.length === 0 ? [error('nothing-found', `No rule files were found in ${paths.join(', ')}.`, { fix })] : [];
  return {
    readings,
    entries,
    withheld: findWithheld(incoming, entries),
    ...proposalsAfter(holdings, entries, destination),
    findings: [
      ...search.findings,
      ...readings.flatMap((each) => each.findings),
      ...findings,
      ...(await lintWarnings(entries)),
      ...nothing,
    ],
  };
}

/** The plan as a run that imports nothing reports it: only what the platform holds already, and what could not be read. */
export function withoutNewSources(plan: ImportPlan): ImportPlan {
  const matters = (finding: Finding): boolean => finding.severity === 'error' || finding.code === 'secret-replaced';
  const entries = plan.entries.filter((entry) => !isNew(entry));
  return { ...plan, entries, withheld: [], proposals: [], findings: plan.findings.filter(matters) };
}

export function writeImport(scope: WriteScope, platform: string, { entries, withheld }: ImportPlan): void {
  const files = newFiles(entries);
  applyChanges(scope, [
    ...files.map(({ path, bytes, executable }) => ({
      path: join(platform, path),
      content: bytes,
      mode: executable ? 0o755 : undefined,
      tidyBelow: platform,
    })),
    ...withholdChanges(platform, withheld),
    ...importRecordChanges(
      platform,
      entries.filter(isNew).map(({ source }) => source),
    ),
  ]);
  // A skill's own .gitignore comes with it, and would keep some of its files out of the platform's commit.
  const ignored = new Set(files.length > 0 ? ignoredBelow(platform) : []);
  for (const { path } of files.filter((file) => ignored.has(file.path)))
    git(platform, ['--literal-pathspecs', 'add', '--force', '--', path]);
  const scripts = files.filter(({ executable }) => executable).map(({ path }) => path);
  if (scripts.length > 0 && findGitFolder(platform) && !keepsRunBits(platform)) stageRunBits(platform, scripts, '+x');
}
