// A sync in the middle of a merge, rebase or the like, in which both sides changed Valox's files.
import { splitAtBlock } from '../../../core/edit/block.ts';
import { hasConflictMarkers } from '../../../host/loading/last-good.ts';
import { conflictSides } from '../../../core/edit/conflicts.ts';
import { warning, type Finding } from '../../../core/findings.ts';
import { formatJson } from '../../../core/formats/json.ts';
import type { Step } from '../../../core/plan/step.ts';
import {
  contentHash,
  emptyManifest,
  formatManifest,
  manifestPaths,
  type Manifest,
} from '../../../core/repo/manifest.ts';
import { WIRED } from '../../../core/repo/outputs.ts';
import { runGit, tryGit } from '../../../host/git/run.ts';
import { atomically } from '../../../host/transaction/index.ts';
import { applySteps, repoScope } from '../../transaction.ts';
import { compilePin } from '../compile.ts';
import { converge, refuseOnErrors, type Converged, type WriteOptions } from '../converge.ts';
import { openDisk, type RepoDisk } from '../disk.ts';
import { unsafePaths } from '../path-safety.ts';
import { runtimeChange } from '../runtime-choice.ts';
import { runtimeFor } from '../runtime.ts';
import { readManifest } from '../state.ts';
import { asBytes, asText, settleSharedFile } from './shared-files.ts';
import { bothManifests, chooseSide, readSides, settledConfig } from './sides.ts';

function rewrite(disk: RepoDisk, path: string, after: Uint8Array): Step {
  return { path, drift: 'stale', subject: 'file', before: disk.read(path), after };
}

/** The files whose work-tree copy differs from the index: in conflict (`U`), or edited since (`M`). */
function unstaged(root: string, status: 'U' | 'M'): string[] {
  const names = tryGit(root, ['diff', '--name-only', '--relative', '-z', `--diff-filter=${status}`]);
  return names?.split('\0').filter(Boolean) ?? [];
}

/** Records what the merge made as Valox's own, so that a plain sync replaces it. A person's edit stays an edit. */
function adoptMerged(disk: RepoDisk, last: Manifest, isEdited: (path: string) => boolean): void {
  for (const [path, record] of Object.entries(last.files)) {
    const bytes = disk.read(path);
    if (bytes && !isEdited(path)) record.hash = contentHash(bytes);
  }
  for (const [path, record] of Object.entries(last.blocks)) {
    const [ours] = conflictSides(asText(disk.read(path)));
    const content = splitAtBlock(asBytes(ours), record.comment)?.content;
    if (content !== undefined && !isEdited(path)) record.hash = contentHash(content);
  }
}

/** Git counts a conflict as open until its file is staged, and will not abort over a file that differs from the index. */
function stage(disk: RepoDisk, paths: readonly string[]): Finding[] {
  const input = [...new Set(paths.map((path) => disk.realPathOf(path)))].join('\0');
  const { status, stderr } = runGit(disk.root, ['update-index', '--add', '--remove', '-z', '--stdin'], { input });
  if (status === 0) return [];
  const message = `Valox's files are settled, but could not be staged: ${stderr.split('\n')[0]}`;
  return [warning('not-staged', message, { fix: 'Stage the files that are listed here with `git add`.' })];
}

function leftToUser(path: string): Finding {
  const fix = 'Resolve it, then stage the file.';
  return warning('own-conflict', 'A conflict in your own text is left as it was.', { path, fix });
}

export function settleMerge(root: string, options: WriteOptions & { pin?: string }): Converged {
  const disk = openDisk(root);
  // Read now, while .valox.json still says where this copy's own files come from.
  runtimeFor(root);
  const sides = readSides(disk);
  const winner = chooseSide(sides, root, options.computer, options.pin);
  const config = settledConfig(winner, sides);
  const last = bothManifests(disk) ?? emptyManifest();
  refuseOnErrors(unsafePaths(disk, [], last));

  const [unmerged, modified] = [unstaged(root, 'U'), unstaged(root, 'M')];
  const isUnmerged = (path: string): boolean => unmerged.includes(disk.realPathOf(path));
  const isEdited = (path: string): boolean => modified.includes(disk.realPathOf(path)) && !isUnmerged(path);
  const isConflicted = (path: string): boolean => hasConflictMarkers(asText(disk.read(path)));
  const shared = [...Object.keys(last.blocks), ...Object.keys(last.json)].filter(isConflicted);
  adoptMerged(disk, last, isEdited);
  const prepared = [
    rewrite(disk, WIRED.config, Buffer.from(formatJson(config))),
    rewrite(disk, WIRED.manifest, Buffer.from(formatManifest(last))),
    ...shared.map((path) => rewrite(disk, path, asBytes(conflictSides(asText(disk.read(path)))[0]))),
  ];
  if (options.dryRun) {
    const steps = [
      ...prepared,
      ...Object.keys(last.files)
        .filter(isConflicted)
        .map((path) => rewrite(disk, path, Buffer.alloc(0))),
    ];
    return { config, stopped: false, steps, cloneChanges: [], savedCopies: [], deliveries: [], findings: [] };
  }

  // Our side of each shared file is synced as usual, and then the user's conflicts are put back.
  const { result, open } = atomically(repoScope(root), () => {
    applySteps(disk, prepared);
    const synced = converge({
      ...options,
      root,
      config,
      compiled: compilePin(winner.pinned),
      command: 'sync',
      anyBuild: true,
    });
    const after = openDisk(root);
    const now = readManifest(after).value ?? last;
    const restored = shared
      .map((path) =>
        settleSharedFile({ path, conflicted: asText(disk.read(path)), ours: asText(after.read(path)), last, now }),
      )
      .flatMap((text, index) => (hasConflictMarkers(text) ? rewrite(after, shared[index]!, asBytes(text)) : []));
    applySteps(after, restored);
    return { result: synced, open: restored.map(({ path }) => path) };
  });

  const steps = [...new Map([...prepared, ...result.steps].map((step) => [step.path, step])).values()];
  const settled = [...steps.map(({ path }) => path), ...manifestPaths(last).filter(isUnmerged)];
  const staging = stage(
    disk,
    settled.filter((path) => !open.includes(path) && !isEdited(path)),
  );
  const [ours, build] = [sides[0]!.config.build, result.config.build];
  const announced = ours === build ? [] : [runtimeChange(ours, build, false)];
  const others = result.findings.filter(({ code }) => code !== 'runtime-changed');
  return { ...result, steps, findings: [...announced, ...others, ...open.map(leftToUser), ...staging] };
}
