import { cachedWeakly } from '../../core/cached.ts';
import { error, type Finding, warning } from '../../core/findings.ts';
import validate from '../../core/schemas/generated/policy.cjs';
import { schemaFindings } from '../../core/schemas/validate.ts';
import { asList } from '../../core/sources/document.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { decodeText } from '../../core/text.ts';
import { parseYaml } from '../../core/formats/yaml.ts';
import { isRecord } from '../../core/formats/records.ts';
import { compileSecretEntries, isForSecretScan } from './allow-secrets.ts';
import { compileAllowEntry, compileGuard } from './compile-entries.ts';
import { compileHost } from './compile-patterns.ts';
import { isReservedId, OTHER_CHECKS, policyGuardIds } from './ids.ts';
import { underLocks, unknownLocks, type PolicyLayer } from './lock-findings.ts';
import { lockId } from './locks.ts';
import { mergePolicies } from './merge.ts';
import type { Policy } from './model.ts';
import { guardAction } from './presets.ts';
import { withShapeHint } from './shape-hints.ts';
import { toTextList, type Report, type WrittenPolicy } from './written.ts';

/** A section whose lines are all commented out is null, and means nothing. */
function withoutEmptySections(value: unknown): unknown {
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([, section]) => section !== null))
    : (value ?? {});
}

function toPolicy(written: WrittenPolicy, path: string, at: (...keys: (string | number)[]) => Report): Policy {
  const { 'git-hooks': hooks, 'custom-guards': guards } = written;
  // Locked sources are the business of `exclude`.
  const locks = asList(written.locked).filter((name) => !/[/\\]/.test(name));
  const policy: Policy = {
    version: 1,
    workflow: written.workflow,
    preset: written.preset,
    guards: written.guards,
    declared:
      guards && Object.entries(guards).map(([id, guard]) => compileGuard(id, guard, path, at('custom-guards', id))),
    allow: written.allow?.flatMap((entry, index) =>
      isForSecretScan(entry) ? [] : compileAllowEntry(entry, at('allow', index)),
    ),
    ...compileSecretEntries(written.allow ?? [], (index) => at('allow', index)),
    allowHosts: written['allow-hosts']?.map((host, index) => compileHost(host, at('allow-hosts', index))),
    failClosed: written['fail-closed'],
    gitHooks: hooks && {
      attribution: hooks.attribution,
      defaultBranch: hooks['default-branch'],
      secrets: hooks.secrets,
    },
    defaultBranch: written['default-branch']?.trim(),
    gates: written.gates,
    capabilities: written.capabilities,
    locked: locks.length > 0 ? Object.fromEntries(locks.map((name) => [lockId(name), path])) : undefined,
  };
  // An absent setting must be absent, not undefined, or it would hide an earlier layer's.
  return JSON.parse(JSON.stringify(policy)) as Policy;
}

function readLayer(file: LayeredFile): { layer?: PolicyLayer; findings: Finding[] } {
  const { path } = file.origin;
  const { value, findings: unreadable, lineOf } = parseYaml(decodeText(file.bytes), path);
  if (unreadable.length > 0) return { findings: unreadable };
  if (isRecord(value) && typeof value.version === 'number' && value.version > 1) {
    const message = `The policy has version ${value.version}, and this Valox reads version 1.`;
    return { findings: [error('newer-format', message, { path, fix: 'Use a newer Valox.' })] };
  }
  const written = withoutEmptySections(value);
  const findings = schemaFindings(validate, written, path);
  if (findings.length > 0) return { findings: findings.map((finding) => withShapeHint(finding, lineOf)) };
  const policy = toPolicy(written as WrittenPolicy, path, (...keys) => (message, fix) => {
    findings.push(error('invalid-policy', message, { path, line: lineOf(keys), fix }));
  });
  const lifted = ((written as WrittenPolicy).allow ?? []).flatMap((entry, index) =>
    isForSecretScan(entry) ? [] : toTextList(entry.guards ?? []).map((id) => ({ id, index })),
  );
  return findings.length > 0 ? { findings } : { layer: { file, policy, lineOf, lifted }, findings };
}

const readLayerOnce = cachedWeakly(readLayer);

/** A pack's author wrote its locks for everyone who takes it, so they also bind the layers that come before it. */
function underLaterPacks(layer: PolicyLayer, later: readonly PolicyLayer[], findings: Finding[]): PolicyLayer {
  return later
    .filter(({ file }) => file.origin.pack)
    .reduce((held, pack) => {
      const result = underLocks(pack.policy, held, 'locked-by-pack');
      findings.push(...result.findings);
      return result.layer;
    }, layer);
}

function takenIds({ file, policy, lineOf }: PolicyLayer, below: Policy): Finding[] {
  return (policy.declared ?? [])
    .filter(({ id }) => isReservedId(id) || below.declared?.some((guard) => guard.id === id))
    .map(({ id }) => {
      const owner = below.declared?.find((guard) => guard.id === id)?.source ?? 'Valox';
      return error('duplicate-guard', `The id "${id}" is already used by ${owner}.`, {
        path: file.origin.path,
        line: lineOf(['custom-guards', id]),
        fix: 'Choose another id, or change that guard\'s action under "guards".',
      });
    });
}

function badReferences({ file, policy, lineOf, lifted }: PolicyLayer, merged: Policy): Finding[] {
  const ids = policyGuardIds(merged);
  const unknown = (id: string, keys: (string | number)[]): Finding => {
    const where = { path: file.origin.path, line: lineOf(keys) };
    if (Object.hasOwn(OTHER_CHECKS, id))
      return error('unknown-guard', `"${id}" is configured by ${OTHER_CHECKS[id]}, not here.`, where);
    // The machine layer serves every repo, so it may name a guard that only some of them declare.
    const finding = file.origin.layer === 'machine' ? warning : error;
    return finding('unknown-guard', `There is no guard "${id}".${didYouMean(id, ids)}`, where);
  };
  const actions = Object.keys(policy.guards ?? {}).flatMap((id) =>
    ids.includes(id) ? [] : [unknown(id, ['guards', id])],
  );
  const allowances = lifted.flatMap(({ id, index }) => {
    if (!ids.includes(id)) return [unknown(id, ['allow', index])];
    if (guardAction(id, merged) !== 'deny' && id !== 'pull-request') return [];
    const where = {
      path: file.origin.path,
      line: lineOf(['allow', index]),
      fix: 'Change its action under "guards" instead.',
    };
    return [warning('idle-allow', `An "allow" entry cannot lift the guard "${id}".`, where)];
  });
  return [...actions, ...allowances];
}

/** Checks and merges the layers' `policy.yaml` files, in order. A file that cannot be read adds nothing. */
export function compilePolicy(files: readonly LayeredFile[]): { policy: Policy; findings: Finding[] } {
  const results = files.map(readLayerOnce);
  const findings = results.flatMap((result) => result.findings);
  const layers = results.flatMap(({ layer }) => layer ?? []);
  let policy: Policy = { version: 1 };
  for (const [index, written] of layers.entries()) {
    const { layer, findings: ignored } = underLocks(
      policy,
      underLaterPacks(written, layers.slice(index + 1), findings),
      'locked',
    );
    findings.push(...ignored, ...takenIds(layer, policy));
    policy = mergePolicies(policy, {
      ...layer.policy,
      declared: layer.policy.declared?.filter(({ id }) => !isReservedId(id)),
    });
  }
  // A broken file may be the one that declares a guard, so names are checked only when every file was read.
  if (layers.length === files.length)
    findings.push(...layers.flatMap((layer) => [...badReferences(layer, policy), ...unknownLocks(layer, policy)]));
  return { policy, findings };
}
