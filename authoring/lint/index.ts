import { join } from 'node:path';
import { distinct, error, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { exceptionsFrom, IGNORE_FILE, type Exceptions } from '../../core/secrets/scan.ts';
import { findLayerSources, POLICY_FILE } from '../../core/sources/layout.ts';
import type { Layer } from '../../core/sources/model.ts';
import { versionFindings } from '../../core/sources/platform-config.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { compareText } from '../../core/text.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import { listFolder, readText } from '../../host/files.ts';
import { BUILD } from '../../host/self.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import { projectLayers, readPlatformConfig, readWorkTree, workTreeLayers, type WorkTree } from '../work-tree.ts';
import type { PathTest } from './files.ts';
import { layerFileFindings } from './layer.ts';
import { placementFindings } from './placement.ts';
import { projectFindings, type SourcesCheck } from './projects.ts';

/** Letter case counts, as it does on Linux, wherever the check runs. */
function createPathTest(root: string): PathTest {
  return (path) =>
    path === '.' ||
    path
      .split('/')
      .every((part, depth, parts) =>
        listFolder(join(root, ...parts.slice(0, depth))).some(({ name }) => name === part),
      );
}

/** A private source hides, or is hidden by, one of the same name. That is this machine's trouble, so CI never sees it. */
function machineFindings(tree: WorkTree, computer: Computer): Finding[] {
  return [undefined, ...tree.projects.keys()].flatMap((project) => {
    const { layers, findings } = readMachineLayer(computer, project);
    if (layers.length === 0) return findings;
    const together = resolveSources([...projectLayers(tree, project).layers, ...layers]).findings;
    return [...findings, ...together.filter(({ code }) => code === 'duplicate-name')];
  });
}

function allowedSecrets(tree: WorkTree): string[] {
  return workTreeLayers(tree).flatMap((layer) => {
    const files = layer.files.filter(({ path }) => path === POLICY_FILE);
    return compilePolicy(resolveSources([{ ...layer, files }]).sources.policies).policy.allowSecrets ?? [];
  });
}

function sourceCount(layer: Layer): number {
  const { sources, policy } = findLayerSources(layer);
  return sources.reduce((sum, { files }) => sum + files.length, policy ? 1 : 0);
}

export function secretExceptions(platform: string, tree: WorkTree): Exceptions {
  return exceptionsFrom(allowedSecrets(tree), readText(join(platform, IGNORE_FILE)));
}

export async function lintPlatform(
  platform: string,
  computer: Computer,
  extra: SourcesCheck,
): Promise<{ scanned: number; projects: string[]; groups: string[]; findings: Finding[] }> {
  const tree = readWorkTree(platform);
  const findings = [
    ...tree.findings,
    ...versionFindings(readPlatformConfig(platform).config, BUILD.version),
    ...placementFindings(platform, computer),
    ...projectFindings(tree, extra),
  ];
  findings.push(...machineFindings(tree, computer));
  const has = createPathTest(platform);
  const exceptions = secretExceptions(platform, tree);
  for (const layer of workTreeLayers(tree)) findings.push(...(await layerFileFindings(layer, has, exceptions)));

  const scanned = workTreeLayers(tree).reduce((sum, layer) => sum + sourceCount(layer), 0);
  if (scanned === 0) {
    const fix =
      'Write shared/rules/<name>.md, bring rules in with `valox import`, or name another platform with --source.';
    findings.push(error('no-sources', `No source files were found in ${platform}, so nothing was checked.`, { fix }));
  }
  const byPlace = (a: Finding, b: Finding): number =>
    compareText(a.path ?? '', b.path ?? '') || (a.line ?? 0) - (b.line ?? 0);
  return {
    scanned,
    projects: [...tree.projects.keys()],
    groups: [...tree.groups.keys()],
    findings: distinct(findings).sort(byPlace),
  };
}
