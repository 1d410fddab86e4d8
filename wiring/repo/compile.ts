// From the files at a pin to everything that a wired repo should hold.
import type { AgentId } from '../../core/agents.ts';
import { error, hasErrors, type Finding } from '../../core/findings.ts';
import { formatJson } from '../../core/formats/json.ts';
import type { Choices } from '../../core/repo/manifest.ts';
import { WIRED, type FileOutput, type Output } from '../../core/repo/outputs.ts';
import { formatSnapshot } from '../../core/snapshot/format.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import type { PinnedFiles } from '../../core/snapshot/snapshot.ts';
import type { Layer, Sources } from '../../core/sources/model.ts';
import { parsePlatformConfig, versionFindings, type PlatformConfig } from '../../core/sources/platform-config.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { gitChecks } from '../../guards/policy/git-checks.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { BUILD } from '../../host/self.ts';
import { withAttributionOff } from '../../renderers/attribution.ts';
import { renderAgents } from '../../renderers/index.ts';
import { renderForRuntime } from '../../renderers/kinds.ts';
import { renderToolIgnores } from '../../renderers/tool-ignores.ts';
import { WORKFLOW } from '../../renderers/workflow.ts';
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
}

export function compileLayers(layers: readonly Layer[]): CompiledLayers {
  const { sources, findings } = resolveSources(layers);
  const { policy, findings: policyFindings } = compilePolicy(sources.policies);
  const runtime = renderForRuntime(sources);
  return {
    sources,
    policy,
    outputs: [{ kind: 'file', path: WIRED.policy, content: formatJson(policy) }, ...runtime.outputs],
    findings: [...findings, ...policyFindings, ...runtime.findings],
  };
}

export function compilePin(pinned: PinnedFiles): Compiled {
  const { config: platformConfig, findings } = parsePlatformConfig(pinned.platformConfig);
  findings.push(...versionFindings(platformConfig, BUILD.version), ...pinned.findings);
  const layers = compileLayers(pinned.layers);
  if (layers.sources.rules.length === 0 && !hasErrors(layers.findings)) {
    const { commit, project } = pinned.snapshot;
    const fix = `Commit a rule as shared/rules/<name>.md or consumers/${project}/rules/<name>.md in the platform.`;
    findings.push(error('no-rules', `Zero rules resolve for project "${project}" at ${shortId(commit)}.`, { fix }));
  }
  return { ...layers, pinned, platformConfig, findings: [...findings, ...layers.findings] };
}

export function wantedOutputs(
  compiled: Compiled,
  agents: readonly AgentId[],
  choices: Choices,
  runtime: Runtime,
): { outputs: Output[]; findings: Finding[] } {
  const rendered = renderAgents({ sources: compiled.sources, agents, layout: choices.layout });
  const outputs: Output[] = [
    ...(gitChecks(compiled.policy).attribution ? withAttributionOff(rendered.outputs, agents) : rendered.outputs),
    ...compiled.outputs,
    ...[...runtime.files].map(([path, content]): FileOutput => ({ kind: 'file', path, content })),
    { kind: 'file', path: WIRED.snapshot, content: formatSnapshot(compiled.pinned.snapshot) },
    WORKFLOW,
  ];
  return { outputs: [...outputs, ...renderToolIgnores(choices.ignoreFiles, outputs)], findings: rendered.findings };
}
