// Compares what is wanted, what Valox last wrote, and what is on disk. `sync` applies the result, `check` reports it.
import { error, type Finding } from '../findings.ts';
import { emptyManifest, type Choices, type Manifest } from '../repo/manifest.ts';
import type { Output, RepoView } from '../repo/outputs.ts';
import { compareText, utf16Encoding } from '../text.ts';
import { planBlock } from './block.ts';
import { planEntries } from './entries.ts';
import { planFile } from './file.ts';
import { needsForce, type PathPlan, type Step } from './step.ts';

export interface Disk extends RepoView {
  isExecutable(path: string): boolean | undefined;
}

export interface Plan {
  steps: Step[];
  /** Steps left out because they would replace a person's edit. */
  kept: Step[];
  problems: Finding[];
  /** The manifest once `steps` are taken. */
  manifest: Manifest;
}

interface PlanInput {
  outputs: readonly Output[];
  choices: Choices;
  last: Manifest;
  disk: Disk;
  force: boolean;
}

type OutputOf<Kind> = Extract<Output, { kind: Kind }>;

export function makePlan({ outputs, choices, last, disk, force }: PlanInput): Plan {
  const plan: Plan = { steps: [], kept: [], problems: [], manifest: emptyManifest(choices) };

  function planKind<Kind extends Output['kind'], R>(
    kind: Kind,
    lastRecords: Record<string, R>,
    records: Record<string, R>,
    planPath: (path: string, wanted: OutputOf<Kind> | undefined, lastRecord: R | undefined) => PathPlan<R>,
  ): void {
    const wanted = new Map(
      outputs.filter((output): output is OutputOf<Kind> => output.kind === kind).map((output) => [output.path, output]),
    );
    for (const path of new Set([...wanted.keys(), ...Object.keys(lastRecords)])) {
      const lastRecord = Object.hasOwn(lastRecords, path) ? lastRecords[path] : undefined;
      const { step, record, problem } = planPath(path, wanted.get(path), lastRecord);
      const keep = step !== undefined && needsForce(step) && !force;
      if (problem) plan.problems.push(problem);
      if (step) (keep ? plan.kept : plan.steps).push(step);
      const next = keep || problem ? lastRecord : record;
      if (next) records[path] = next;
    }
  }

  function planShared<R>(path: string, planBytes: (bytes: Uint8Array | undefined) => PathPlan<R>): PathPlan<R> {
    const bytes = disk.read(path);
    if (!bytes || !utf16Encoding(bytes)) return planBytes(bytes);
    const message = 'It is saved as UTF-16 (as Windows PowerShell does), and the programs that read it expect UTF-8.';
    return {
      problem: error('wrong-encoding', message, { path, fix: 'Save it as UTF-8, then run the command again.' }),
    };
  }

  // After a rename that only changes case, Windows and macOS show the old file under the new name too.
  const wantedPaths = new Set(outputs.map(({ path }) => path));
  const retired = new Map(
    Object.entries(last.files).flatMap(([path, record]) =>
      wantedPaths.has(path) ? [] : [[path.toLowerCase(), record] as const],
    ),
  );
  planKind('file', last.files, plan.manifest.files, (path, wanted, record) => {
    const renamed = wanted && !record && retired.has(path.toLowerCase());
    return planFile(path, wanted, record, {
      bytes: renamed ? undefined : disk.read(path),
      isExecutable: () => disk.isExecutable(path),
    });
  });
  planKind('block', last.blocks, plan.manifest.blocks, (path, wanted, record) =>
    planShared(path, (bytes) => planBlock(path, wanted, record, bytes)),
  );
  planKind('json', last.json, plan.manifest.json, (path, wanted, record) =>
    planShared(path, (bytes) => planEntries(path, wanted, record, bytes)),
  );

  for (const steps of [plan.steps, plan.kept]) steps.sort((a, b) => compareText(a.path, b.path));
  return plan;
}

/** The repo as it would be after `steps`. */
export function viewAfter(view: RepoView, steps: readonly Step[]): RepoView {
  // Keyed by where a link leads, so that a write shows under each of the file's names.
  const target = (path: string): string => view.linkTarget(path) ?? path;
  const changed = new Map(steps.map(({ path, after }) => [target(path), after]));
  return {
    read: (path) => (changed.has(target(path)) ? changed.get(target(path)) : view.read(path)),
    list(folder) {
      const prefix = folder === '' || folder === '.' ? '' : `${folder.replace(/\/$/, '')}/`;
      const paths = new Set([
        ...view.list(folder),
        ...steps.map(({ path }) => path).filter((path) => path.startsWith(prefix)),
      ]);
      return [...paths].filter((path) => !changed.has(path) || changed.get(path) !== undefined).sort();
    },
    linkTarget: (path) => view.linkTarget(path),
  };
}

/** The repo with everything of Valox's taken out. */
export function ownView(disk: Disk, last: Manifest): RepoView {
  return viewAfter(disk, makePlan({ outputs: [], choices: last, last, disk, force: true }).steps);
}
