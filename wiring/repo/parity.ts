// The parity gate: does the repo hold exactly what its pin renders to? It never writes.
import { splitAtBlock } from '../../core/edit/block.ts';
import { error, hasErrors, type Finding } from '../../core/findings.ts';
import { sameJson } from '../../core/formats/json.ts';
import type { Computer } from '../../core/computer.ts';
import { runsGate } from '../../core/repo/ci-gate.ts';
import { draftFinding } from '../../core/repo/draft.ts';
import { contentHash, emptyManifest, manifestPaths, type Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type Output, type RepoView } from '../../core/repo/outputs.ts';
import { driftFinding } from '../../core/plan/describe.ts';
import { makePlan, viewAfter } from '../../core/plan/plan.ts';
import type { Step } from '../../core/plan/step.ts';
import { parseRepoConfig, type RepoConfig } from '../../core/repo/config.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import type { SnapshotHead } from '../../core/snapshot/snapshot.ts';
import { groupRoot } from '../../core/sources/layers.ts';
import { quoteArgument } from '../../core/text.ts';
import { measureDelivery, type Delivery } from '../../renderers/index.ts';
import { isRuntimePath, renderedByThisBuild, runtimeFor, tamperedRuntime } from './runtime.ts';
import { conflictFindings, refusalFindings, sparseFindings } from './checkout-state.ts';
import { compilePin, renderPin, wantedOutputs, type Compiled } from './compile.ts';
import type { RepoDisk } from './disk.ts';
import { findInstructionFiles, viewWithout, ignoredFindings, type InstructionFiles } from './git-view.ts';
import { blockersInEveryClone } from './hook-blockers.ts';
import { unsafePaths } from './path-safety.ts';
import { privateOutputs, visibleFindings } from './private/index.ts';
import { readPlatform, type PlatformReader } from '../platform/read.ts';
import { findLocalPlatform } from '../platform/registry.ts';
import { pinMismatches, readManifest, readSnapshot, restoreFix } from './state.ts';
import { interruptedRoot } from '../transaction.ts';

/** What a parity check could establish. False means NOT RUN; it never means passed. */
export interface Proof {
  /** The files were compared with a fresh render, not just with the manifest's hashes. */
  rendered: boolean;
  /** The platform was at hand to confirm that the project's tree belongs to the pin. */
  projectLink: boolean;
  ignoreRules: boolean;
}

/** A repo whose records could be read, with what was found on the way. */
export interface Inspected {
  config: RepoConfig;
  manifest: Manifest;
  compiled: Compiled;
  instructions: InstructionFiles;
  /** The repo as a forced sync would leave it. Absent when it cannot be mended. */
  mended?: RepoView;
  deliveries: Delivery[];
  proof: Proof;
}

export interface Parity {
  findings: Finding[];
  repo?: Inspected;
}

interface Comparison {
  findings: Finding[];
  /** What would mend the files. */
  steps: Step[];
}

/** Without one of its own files, the repo's copy of Valox may be unable to sync. */
function describeDrift(step: Step): Finding {
  const finding = driftFinding(step);
  if (step.drift !== 'missing' || !isRuntimePath(step.path)) return finding;
  return { ...finding, fix: `Run \`git checkout HEAD -- ${quoteArgument(`:/${step.path}`)}\`, or \`valox sync\`.` };
}

function compareWithRender(disk: RepoDisk, compiled: Compiled, config: RepoConfig, last: Manifest): Comparison {
  const { agents, ci } = config;
  const runtime = runtimeFor(disk.root);
  if (!runtime) return { findings: [tamperedRuntime()], steps: [] };
  const choices = { ...last, ci: config.private ? last.ci : (ci ?? compiled.platformConfig.ci ?? last.ci) };
  const pin = renderPin(compiled, agents, last.layout, runtime);
  const wanted = config.private
    ? privateOutputs(pin, agents, last.layout, disk, last)
    : wantedOutputs(pin, choices, disk, last);
  const unsafe = unsafePaths(disk, wanted.outputs, last);
  if (unsafe.length > 0) return { findings: unsafe, steps: [] };
  const { steps, problems, manifest } = makePlan({ outputs: wanted.outputs, choices, last, disk, force: true });
  const findings = [...wanted.findings, ...problems, ...steps.map(describeDrift)];
  if (!hasErrors(findings) && !sameJson(manifest, last)) {
    findings.push(
      error('stale', 'The manifest does not describe the rendered files.', {
        path: WIRED.manifest,
        fix: 'Run `valox sync`.',
      }),
    );
  }
  return { findings, steps };
}

/** For a repo that another build rendered, whose bytes this one cannot predict. */
export function compareWithManifest(disk: RepoDisk, manifest: Manifest): Comparison {
  const unsafe = unsafePaths(disk, [], manifest);
  if (unsafe.length > 0) return { findings: unsafe, steps: [] };
  const differs = (
    path: string,
    subject: Step['subject'],
    content: string | Uint8Array | undefined,
    hash: string,
  ): Step[] =>
    content !== undefined && (contentHash(content) === hash || runsGate(path, disk.read(path)))
      ? []
      : [{ path, subject, drift: content === undefined ? 'missing' : 'edited' }];
  const outputs = Object.entries(manifest.json).map(([path, { entries }]): Output => ({ kind: 'json', path, entries }));
  const json = makePlan({
    outputs,
    choices: manifest,
    last: { ...emptyManifest(), json: manifest.json },
    disk,
    force: true,
  });
  const drifted = [
    ...Object.entries(manifest.files).flatMap(([path, { hash }]) => differs(path, 'file', disk.read(path), hash)),
    ...Object.entries(manifest.blocks).flatMap(([path, { hash, comment }]) =>
      differs(path, 'block', splitAtBlock(disk.read(path) ?? Buffer.alloc(0), comment)?.content, hash),
    ),
    ...json.steps,
  ];
  return { findings: [...json.problems, ...drifted.map((step) => driftFinding(step))], steps: [] };
}

/** Undefined when the platform, or the pinned commit, is not at hand. */
function confirmLayerTrees(
  root: string,
  config: RepoConfig,
  { commit, project, projectTree, groupTrees }: SnapshotHead,
  computer: Computer,
): Finding[] | undefined {
  const folder = findLocalPlatform(root, config, computer);
  let platform: PlatformReader | undefined;
  try {
    platform = folder === undefined ? undefined : readPlatform(folder);
    if (!platform?.projectsAt(commit)) return undefined;
  } catch {
    return undefined;
  }
  const differs = (code: string, what: string, root: string): Finding =>
    error(code, `The snapshot's ${what} is not ${root}/ as it is at ${shortId(commit)} in the platform.`, {
      path: WIRED.snapshot,
      fix: 'Rebuild it with `valox install --force`.',
    });
  const isProject = (platform.projectsAt(commit)?.get(project) ?? null) === projectTree;
  return [
    ...(isProject ? [] : [differs('project-tree', 'project layer', `consumers/${project}`)]),
    ...[...groupTrees]
      .filter(([name, id]) => platform.groupsAt(commit)?.get(name) !== id)
      .map(([name]) => differs('group-tree', 'group', groupRoot(name))),
  ];
}

export function checkParity(disk: RepoDisk, computer: Computer): Parity {
  if (interruptedRoot(disk.root)) {
    return {
      findings: [
        error('interrupted', 'A Valox command is writing here, or was stopped halfway.', {
          fix: 'Run it again, or undo it with `valox sync`.',
        }),
      ],
    };
  }
  const unjudgeable = [...conflictFindings(disk), ...sparseFindings(disk.root)];
  if (unjudgeable.length > 0) return { findings: unjudgeable };
  const parsed = parseRepoConfig(disk.read(WIRED.config) ?? Buffer.alloc(0));
  if (!parsed.value)
    return {
      findings: parsed.findings.map((finding) => ({ ...finding, fix: `Correct it. Or: ${restoreFix(WIRED.config)}` })),
    };
  const config = parsed.value;
  const [pinned, stored] = [readSnapshot(disk), readManifest(disk)];
  const unreadable = [
    ...(pinned.value ? pinMismatches(config, pinned.value) : pinned.findings),
    ...(stored.findings ?? []),
  ];
  if (!pinned.value || !stored.value || unreadable.length > 0) return { findings: unreadable };

  const manifest = stored.value;
  if (manifest.draft) return { findings: [draftFinding()] };
  const compiled = compilePin(pinned.value);
  const rendered = renderedByThisBuild(disk, config.build);
  if (rendered && hasErrors(compiled.findings)) return { findings: compiled.findings };
  const comparison = rendered
    ? compareWithRender(disk, compiled, config, manifest)
    : compareWithManifest(disk, manifest);

  // Judged on the mended repo, so that a drifted file is reported once, and not again for each rule in it.
  const instructions = findInstructionFiles(disk);
  const managed = manifestPaths(manifest);
  const mended = viewAfter(disk, comparison.steps);
  const shared = viewWithout(
    mended,
    instructions.personal.filter((path) => !managed.includes(path)),
  );
  const unmendable = hasErrors(comparison.findings) && comparison.steps.length === 0;
  const input = { sources: compiled.sources, agents: config.agents, layout: manifest.layout };
  const delivery = unmendable ? { deliveries: [], findings: [] } : measureDelivery(shared, input, instructions.nested);
  const ignored = (config.private ? visibleFindings : ignoredFindings)(disk, managed);
  const link = confirmLayerTrees(disk.root, config, pinned.value.snapshot, computer);
  const blockers = unmendable ? [] : blockersInEveryClone(disk.root, shared, config);
  return {
    findings: [
      ...comparison.findings,
      ...delivery.findings,
      ...blockers,
      ...(ignored ?? refusalFindings(disk.root)),
      ...(link ?? []),
    ],
    repo: {
      config,
      manifest,
      compiled,
      instructions,
      mended: unmendable ? undefined : mended,
      deliveries: delivery.deliveries,
      proof: { rendered, projectLink: link !== undefined, ignoreRules: ignored !== undefined },
    },
  };
}
