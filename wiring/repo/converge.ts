// The one path by which install, sync and update change a repo: plan, validate everything, then write.
import { hasErrors, ValoxError, type Finding } from '../../core/findings.ts';
import { formatJson, sameJson } from '../../core/formats/json.ts';
import type { Computer } from '../../core/computer.ts';
import {
  emptyManifest,
  formatManifest,
  manifestPaths,
  misplacedPaths,
  parseManifest,
  type Manifest,
} from '../../core/repo/manifest.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { driftFinding } from '../../core/plan/describe.ts';
import { makePlan, viewAfter, type Plan } from '../../core/plan/plan.ts';
import { needsForce, type Step } from '../../core/plan/step.ts';
import { configVersion, parseRepoConfig, type RepoConfig } from '../../core/repo/config.ts';
import { isCuredByRemoval, measureDelivery, type Delivery } from '../../renderers/index.ts';
import { saveCopies } from './backup.ts';
import { chooseAndRender } from './choices.ts';
import { setUpClone } from '../clone/set-up.ts';
import { renderPin, wantedOutputs, type Compiled } from './compile.ts';
import { openDisk, type RepoDisk } from './disk.ts';
import { findInstructionFiles, viewWithout, ignoredFindings } from './git-view.ts';
import { blockersInEveryClone } from './hook-blockers.ts';
import { obstacles, unsafePaths } from './path-safety.ts';
import { applyOutOfSight, refuseVisibleRecords, visibleFindings, withoutTracked } from './private/index.ts';
import { chooseRuntime, leftToSibling, runtimeChange } from './runtime-choice.ts';
import { isRuntimePath } from './runtime.ts';
import { readManifest } from './state.ts';
import { applySteps } from '../transaction.ts';

export interface WriteOptions {
  computer: Computer;
  force?: boolean;
  dryRun?: boolean;
  /** Sees the validated steps before any is taken, and may throw to stop them all. */
  beforeWriting?: (steps: readonly Step[]) => void;
  /** Sees what was found once the files are written. Inside `atomically` it may throw to take them back. */
  afterWriting?: (findings: readonly Finding[]) => void;
}

interface ConvergeRequest extends WriteOptions {
  root: string;
  config: Omit<RepoConfig, 'version' | 'build'>;
  compiled: Compiled;
  /** The sources at the pin before, when it moves. */
  previous?: Compiled;
  /** Install and update stop at a hand edit, so that a pin never moves halfway. Sync mends the rest around it. */
  command: 'install' | 'update' | 'sync';
  /** A merge left no build's files whole, so this one renders them, whichever is recorded. */
  anyBuild?: boolean;
}

export interface Converged {
  config: RepoConfig;
  /** True when hand edits stopped everything. */
  stopped: boolean;
  steps: Step[];
  /** What changed in this clone alone, such as its git hooks. */
  cloneChanges: string[];
  savedCopies: string[];
  deliveries: Delivery[];
  findings: Finding[];
}

export function refuseOnErrors(findings: readonly Finding[], message: string = 'Nothing was changed.'): void {
  if (hasErrors(findings)) throw new ValoxError(message, undefined, findings);
}

/** A lost manifest is rebuilt from the files that match. A damaged one may be forged, so a person must look. */
function lastManifest(disk: RepoDisk): Manifest | undefined {
  if (!disk.read(WIRED.manifest) && disk.linkTarget(WIRED.manifest) === undefined) return undefined;
  const { value, findings } = readManifest(disk);
  if (!value) throw new ValoxError('Nothing was changed.', undefined, findings);
  return value;
}

/** A rewrite of one of the two files that describe the rest, unless only its formatting differs. */
function recordStep(disk: RepoDisk, path: string, text: string, isSame: (bytes: Uint8Array) => boolean): Step[] {
  const before = disk.read(path);
  return before && isSame(before)
    ? []
    : [{ path, drift: before ? 'stale' : 'missing', subject: 'file', before, after: Buffer.from(text) }];
}

function recordSteps(disk: RepoDisk, config: RepoConfig, { manifest }: Plan): Step[] {
  return [
    ...recordStep(disk, WIRED.manifest, formatManifest(manifest), (bytes) =>
      sameJson(parseManifest(bytes).value, manifest),
    ),
    ...recordStep(disk, WIRED.config, formatJson(config), (bytes) => sameJson(parseRepoConfig(bytes).value, config)),
  ];
}

export function converge(request: ConvergeRequest): Converged {
  const { root, compiled, computer, command, force = false, dryRun = false } = request;
  const { $schema, source, ref, commit, project, agents, ci, private: isPrivate } = request.config;
  const { sources, policy } = compiled;
  refuseOnErrors(compiled.findings, 'The pinned sources cannot be rendered, so nothing was changed.');

  const disk = openDisk(root);
  const wasWired = disk.read(WIRED.config) !== undefined;
  const stored = lastManifest(disk);
  if (isPrivate) refuseVisibleRecords(disk);
  const last = !stored ? emptyManifest() : isPrivate ? withoutTracked(disk, stored) : stored;
  refuseOnErrors(unsafePaths(disk, [], last));
  const { runtime, replaces, sibling } = chooseRuntime(disk, last, command === 'sync' && !force && !request.anyBuild);
  const config: RepoConfig = {
    $schema,
    version: configVersion({ agents, ci, private: isPrivate }),
    source,
    ref,
    commit,
    project,
    agents,
    ci,
    private: isPrivate,
    build: runtime.build,
  };

  const instructions = findInstructionFiles(disk);
  const { nested, personal } = instructions;
  const { choices, wanted } = chooseAndRender({ disk, last, compiled, config, instructions, runtime });
  refuseOnErrors([...wanted.findings, ...unsafePaths(disk, wanted.outputs, last)]);

  const plan = makePlan({ outputs: wanted.outputs, choices, last, disk, force });
  if (wasWired && !stored)
    for (const record of Object.values(plan.manifest.files)) record.adopted = record.original = undefined;
  refuseOnErrors([...plan.problems, ...obstacles(disk, plan.steps), ...misplacedPaths(plan.manifest)]);

  // Delivery is judged as if the kept edits were gone: they are reported as edits, once.
  const managed = wanted.outputs.map(({ path }) => path);
  const after = viewWithout(
    viewAfter(disk, [...plan.steps, ...plan.kept]),
    personal.filter((path) => !managed.includes(path)),
  );
  const delivery = measureDelivery(after, { sources, agents, layout: choices.layout }, nested);
  refuseOnErrors(
    delivery.findings.filter((finding) => !isCuredByRemoval(after, finding)),
    'An agent would miss a rule, so nothing was changed.',
  );

  // An edit is shown against the text that was edited, not against what the new pin would put there.
  const asEdited =
    plan.kept.length > 0 && request.previous
      ? makePlan({
          outputs: wantedOutputs(renderPin(request.previous, agents, last.layout, runtime), last, disk, last).outputs,
          choices: last,
          last,
          disk,
          force,
        }).kept
      : [];
  const edits = plan.kept.map((step) => driftFinding(asEdited.find(({ path }) => path === step.path) ?? step, command));
  const result = { config, deliveries: delivery.deliveries, steps: [], cloneChanges: [], savedCopies: [] };
  if (edits.length > 0 && command !== 'sync') return { ...result, stopped: true, findings: edits };

  // Half of one runtime and half of another would not run.
  if (replaces && plan.kept.some(({ path }) => isRuntimePath(path))) refuseOnErrors(edits);

  const setUp = (): ReturnType<typeof setUpClone> =>
    setUpClone({ root, project, agents, sources, policy, computer, holdsDraft: choices.draft }, dryRun);
  if (sibling && !sameJson(plan.manifest, last)) {
    const { changed, findings } = setUp();
    return {
      ...result,
      config: { ...config, build: sibling },
      stopped: false,
      cloneChanges: changed,
      findings: [...leftToSibling(disk, sibling), ...findings],
    };
  }

  const steps = [...plan.steps, ...recordSteps(disk, config, plan)];
  request.beforeWriting?.(steps);
  const savedCopies = dryRun ? [] : saveCopies(root, steps.filter(needsForce), computer);
  const written = manifestPaths(plan.manifest);
  if (!dryRun && isPrivate) applyOutOfSight(disk, steps, plan.manifest);
  else if (!dryRun) applySteps(disk, steps);
  const findings = [
    ...(replaces ? [runtimeChange(replaces, runtime.build, dryRun)] : []),
    ...edits,
    ...compiled.findings,
    ...wanted.findings,
    ...delivery.findings,
    // A person's comments are kept, and are no reason for the write to fail. `check` does fail on them.
    ...blockersInEveryClone(root, after, config).map((finding): Finding =>
      finding.code === 'hooks-not-loaded' ? { ...finding, severity: 'warning' } : finding,
    ),
    ...(isPrivate ? [] : (ignoredFindings(disk, written, dryRun ? choices.unignored : []) ?? [])),
    ...(isPrivate && !dryRun ? visibleFindings(disk, written) : []),
  ];
  request.afterWriting?.(findings);
  const clone = setUp();
  findings.push(...clone.findings);
  return { ...result, stopped: false, steps, savedCopies, cloneChanges: clone.changed, findings };
}
