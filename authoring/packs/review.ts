// What a person must know before committing a pack: the lint, what runs, what is loosened, and what it costs.
import { posix } from 'node:path';
import { AGENT_IDS } from '../../core/agents.ts';
import { distinct, warning, type Finding } from '../../core/findings.ts';
import { changesBetween, type SourceChange } from '../../core/sources/changes.ts';
import { contextCost, formatCost } from '../../core/sources/cost.ts';
import { emptySources, KIND_ROWS } from '../../core/sources/kinds/index.ts';
import type { Layer } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { count, formatBytes } from '../../core/text.ts';
import { describeLoosening } from '../../guards/policy/compare.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { causedFindings } from '../groups/revise.ts';
import { secretExceptions } from '../lint/index.ts';
import { layerFileFindings } from '../lint/layer.ts';
import type { SourcesCheck } from '../lint/projects.ts';
import { groupLayers, projectLayers, workTreeLayers, type WorkTree } from '../work-tree.ts';

export interface PackCost {
  /** Of context, in every session. */
  bytes: number;
  files: number;
  fileBytes: number;
}

export interface Review {
  changes: SourceChange[];
  cost: PackCost;
  /** An error among them means that nothing may be written. */
  findings: Finding[];
}

const MOST_NAMED = 20;
const LARGE = { bytes: 8 * 1024, fileBytes: 1024 * 1024 };

/** These tell the author how to write, and the author is not here. `lint` still shows them. */
const ADVICE = ['too-long', 'unportable-skill', 'name-mismatch', 'unknown-key', 'dead-link'];

export function packCost(layer: Layer): PackCost {
  const fileBytes = layer.files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return { bytes: contextCost(resolveSources([layer]).sources), files: layer.files.length, fileBytes };
}

export function describeCost({ bytes, files, fileBytes }: PackCost): string {
  return `${formatCost(bytes)} of context in every session, and ${count(files, 'file')} of ${formatBytes(fileBytes)} (committed up to three times)`;
}

/** A large pack holds dozens of scripts, so a kind gets one warning unless it has more to say of each source. */
function codeFindings(changes: readonly SourceChange[], { root }: Layer): Finding[] {
  const fix = 'Read it before you commit the pack.';
  return KIND_ROWS.flatMap(({ noun, title = noun, folder }) => {
    const running = changes.filter(({ kind, runsCode }) => runsCode && kind === noun);
    if (running.every(({ callOut }) => callOut))
      return running.map(({ callOut = '', origin }) => warning('code-changed', callOut, { path: origin.path, fix }));
    const names = running.slice(0, MOST_NAMED).map(({ name }) => name);
    const message = `New or changed code, which runs in every repo that takes the pack, is in ${count(running.length, title)}: ${names.join(', ')}${running.length > MOST_NAMED ? ', ...' : ''}.`;
    return [warning('code-changed', message, { path: `${root}/${folder}`, fix })];
  });
}

function looseningFindings(before: WorkTree, after: WorkTree, layer: Layer, old: Layer | undefined): Finding[] {
  const policy = (layers: Layer[]): Policy => compilePolicy(resolveSources(layers).sources.policies).policy;
  const was = policy(old ? groupLayers(before, old) : projectLayers(before).layers);
  return describeLoosening(was, policy(groupLayers(after, layer))).map((sentence) =>
    warning('guard-loosened', `The pack loosens guards. ${sentence}`, { path: `${layer.root}/policy.yaml` }),
  );
}

/** A fault in the pack is its author's to mend, so the fix is to do without that source. */
function withWayOut(finding: Finding, { root }: Layer): Finding {
  const [, kind, entry] = finding.path?.startsWith(`${root}/`)
    ? (/^([^/]+)\/([^/]+)/.exec(finding.path.slice(root.length + 1)) ?? [])
    : [];
  if (finding.severity !== 'error' || !entry) return finding;
  const except = `--except ${kind}/${entry.replace(/\.(md|yaml)$/, '')}`;
  const fix =
    finding.code === 'duplicate-name'
      ? `Delete or rename your own, or leave this out with ${except}.`
      : `Leave it out with ${except}.`;
  return { ...finding, fix };
}

export async function reviewPack(
  platform: string,
  before: WorkTree,
  after: WorkTree,
  name: string,
  check: SourcesCheck,
): Promise<Review> {
  const [old, layer] = [before.groups.get(name), after.groups.get(name) as Layer];
  const paths = new Set<string>();
  for (const { root, files } of workTreeLayers(after))
    for (const file of files)
      for (let path = `${root}/${file.path}`; path !== '.'; path = posix.dirname(path)) paths.add(path);

  const changes = changesBetween(
    old ? resolveSources([old]).sources : emptySources(),
    resolveSources([layer]).sources,
    AGENT_IDS,
  );
  const cost = packCost(layer);
  const lint = [
    ...causedFindings(before, after, check),
    ...(await layerFileFindings(layer, (path) => paths.has(path), secretExceptions(platform, after))),
  ]
    .filter(({ severity, code }) => severity === 'error' || !ADVICE.includes(code))
    // A new lock is what the pack is for. It holds at once, and `lint` fails until the setting is removed.
    .map((finding) =>
      finding.code === 'locked' && finding.path?.endsWith('policy.yaml')
        ? { ...finding, severity: 'warning' as const }
        : withWayOut(finding, layer),
    );
  const isLarge = ({ bytes, fileBytes }: PackCost): boolean => bytes > LARGE.bytes || fileBytes > LARGE.fileBytes;
  const large = warning('large-pack', `The pack is large, and each repo that takes it pays for all of it.`, {
    fix: 'Take a part with --only, or give it to fewer projects with --for.',
  });
  return {
    changes,
    cost,
    findings: distinct([
      ...lint,
      ...codeFindings(changes, layer),
      ...looseningFindings(before, after, layer, old),
      ...(isLarge(cost) && !(old && isLarge(packCost(old))) ? [large] : []),
    ]),
  };
}
