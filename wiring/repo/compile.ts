// From the files at a pin to everything that a wired repo should hold.
import type { AgentId } from '../../core/agents.ts';
import { error, hasErrors, type Finding } from '../../core/findings.ts';
import { formatJson } from '../../core/formats/json.ts';
import { isLfsPointer } from '../../core/formats/lfs.ts';
import type { Layout } from '../../core/repo/layout.ts';
import type { Choices, Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type FileOutput, type Output, type RepoView } from '../../core/repo/outputs.ts';
import { formatSnapshot } from '../../core/snapshot/format.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import type { PinnedFiles, Snapshot } from '../../core/snapshot/snapshot.ts';
import { isPack, layerName } from '../../core/sources/layers.ts';
import { LICENCE_FILE } from '../../core/sources/layout.ts';
import type { Layer, Sources } from '../../core/sources/model.ts';
import { parsePlatformConfig, versionFindings, type PlatformConfig } from '../../core/sources/platform-config.ts';
import { readProjectConfig } from '../../core/sources/project-config.ts';
import { resolveSources, tellsAgentsNothing } from '../../core/sources/resolve.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { gitChecks } from '../../guards/policy/git-checks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { BUILD } from '../../host/self.ts';
import { withAttributionOff } from '../../renderers/attribution.ts';
import { renderCi } from '../../renderers/ci.ts';
import { asGuest } from '../../renderers/guest/index.ts';
import { besideOriginals } from '../../renderers/guest/originals.ts';
import { renderAgents } from '../../renderers/index.ts';
import { renderForRuntime } from '../../renderers/kinds.ts';
import type { Runtime } from './runtime.ts';

interface CompiledLayers {
  sources: Sources;
  policy: Policy;
  /** The files under .valox/ that are the same for every agent. */
  outputs: FileOutput[];
  findings: Finding[];
}

export interface Compiled extends CompiledLayers {
  pinned: PinnedFiles;
  platformConfig: PlatformConfig;
  /** For a draft, the snapshot of the real pin, which the repo keeps so that `sync` can go back. */
  draftOver?: Snapshot;
}

/** Most licences ask to stay with every copy, and a wired repo holds one. */
function licenceOutputs(pack: Layer): FileOutput[] {
  return pack.files
    .filter(({ path }) => LICENCE_FILE.test(path))
    .map(({ path, bytes }) => ({
      kind: 'file',
      path: `${WIRED.folder}/licences/${layerName(pack)}/${path}`,
      content: bytes,
    }));
}

export function compileLayers(layers: readonly Layer[]): CompiledLayers {
  const { sources, findings } = resolveSources(layers);
  const { policy, findings: policyFindings } = compilePolicy(sources.policies);
  const runtime = renderForRuntime(sources);
  return {
    sources,
    policy,
    outputs: [
      { kind: 'file', path: WIRED.policy, content: formatJson(policy) },
      ...runtime.outputs,
      ...layers.filter(isPack).flatMap(licenceOutputs),
    ],
    findings: [...findings, ...policyFindings, ...runtime.findings],
  };
}

/** A pin holds git's objects alone, so such a file would be delivered as its pointer. */
function lfsFindings(layers: readonly Layer[]): Finding[] {
  return layers.flatMap(({ root, files }) =>
    files
      .filter(({ bytes }) => isLfsPointer(bytes))
      .map(({ path }) =>
        error('lfs-pointer', 'This file is kept in Git LFS, and a pin cannot carry it.', {
          path: `${root}/${path}`,
          fix: `In the platform, add \`${root}/** -filter\` at the end of .gitattributes, run \`git add --renormalize .\`, and commit.`,
        }),
      ),
  );
}

/** The project says that the policy is all it is wired for, and there is one. */
function isForPolicyAlone(layers: readonly Layer[], { policies }: Sources): boolean {
  return policies.length > 0 && layers.some((layer) => layer.kind === 'project' && readProjectConfig(layer).policyOnly);
}

export function compilePin(pinned: PinnedFiles): Compiled {
  const { config: platformConfig, findings } = parsePlatformConfig(pinned.platformConfig);
  findings.push(...versionFindings(platformConfig, BUILD.version), ...pinned.findings, ...lfsFindings(pinned.layers));
  const layers = compileLayers(pinned.layers);
  if (
    tellsAgentsNothing(layers.sources) &&
    !hasErrors(layers.findings) &&
    !isForPolicyAlone(pinned.layers, layers.sources)
  ) {
    const { commit, project } = pinned.snapshot;
    const fix = `Commit a rule as shared/rules/<name>.md or consumers/${project}/rules/<name>.md in the platform.`;
    findings.push(
      error(
        'no-rules',
        `Zero rules resolve for project "${project}" at ${shortId(commit)}, and no skills or subagents.`,
        { fix },
      ),
    );
  }
  return { ...layers, pinned, platformConfig, findings: [...findings, ...layers.findings] };
}

interface Rendered {
  outputs: Output[];
  findings: Finding[];
}

/** What the pin gives, whatever tools the repo has. */
export function renderPin(compiled: Compiled, agents: readonly AgentId[], layout: Layout, runtime: Runtime): Rendered {
  const rendered = renderAgents({ sources: compiled.sources, agents, layout });
  const outputs: Output[] = [
    ...(gitChecks(compiled.policy).attribution ? withAttributionOff(rendered.outputs, agents) : rendered.outputs),
    ...compiled.outputs,
    ...[...runtime.files].map(([path, content]): FileOutput => ({ kind: 'file', path, content })),
    { kind: 'file', path: WIRED.snapshot, content: formatSnapshot(compiled.draftOver ?? compiled.pinned.snapshot) },
  ];
  return { outputs, findings: rendered.findings };
}

/** That, fitted to the repo's CI and tools. */
export function wantedOutputs(pin: Rendered, choices: Choices, repo: RepoView, last: Manifest): Rendered {
  const { outputs, findings } = asGuest(
    [...besideOriginals(pin.outputs, repo, last), ...renderCi(choices.ci ?? 'github', repo)],
    choices,
    repo,
    last,
  );
  return { outputs, findings: [...pin.findings, ...findings] };
}
