// What a lock keeps a later layer from doing. The layer's other settings still apply.
import { weakerCapabilities } from './compare-gates.ts';
import { enabledGates, reminderLimit, type EnabledGates, type GateSettings } from './gate-settings.ts';
import { gitChecks } from './git-checks.ts';
import { policyGuardIds } from './ids.ts';
import { mergePolicies } from './merge.ts';
import type { Policy } from './model.ts';
import { guardAction, STRICTNESS } from './presets.ts';

/** A setting that would loosen what is locked. */
export interface Ignored {
  /** Its place in `policy.yaml`, such as `['guards', 'secrets']`. */
  keys: string[];
  lock: string;
}

const GATES: Record<string, { key: keyof GateSettings; state: keyof EnabledGates }> = {
  'test-gate': { key: 'tests-before-stop', state: 'beforeStop' },
  'commit-gate': { key: 'tests-before-commit', state: 'beforeCommit' },
  'pr-gate': { key: 'pr-before-stop', state: 'pullRequest' },
};

const GIT_HOOKS = {
  'git-attribution': { key: 'attribution', field: 'attribution' },
  'git-default-branch': { key: 'default-branch', field: 'defaultBranch' },
  'git-secrets': { key: 'secrets', field: 'secrets' },
} as const;

/** The guards that let a host in `allow-hosts` pass. */
const HOST_GUARDS = ['upload', 'network', 'dns'];

/** What can be locked, apart from guards and sources. */
export const LOCKABLE_CHECKS = [...Object.keys(GATES), ...Object.keys(GIT_HOOKS), 'verifier', 'capability'];

/** A gate may also be named by its setting. */
export function lockId(written: string): string {
  if (written === 'fail-closed') return 'unparsed';
  return Object.entries(GATES).find(([, { key }]) => key === written)?.[0] ?? written;
}

/** Takes out of `later` whatever loosens a lock of `base`, and calls `ignore` for each. */
type Hold = (
  base: Policy,
  later: Policy,
  ignore: (lock: string, ...keys: Ignored['keys']) => void,
  isPersonal: boolean,
) => void;

const isLocked = ({ locked = {} }: Policy, id: string): boolean => Object.hasOwn(locked, id);

const adds = (later: string | string[] | undefined, base: string | string[] | undefined): boolean =>
  [later ?? []].flat().some((item) => ![base ?? []].flat().includes(item));

function lockedGuards(base: Policy): string[] {
  return policyGuardIds(base).filter((id) => isLocked(base, id) && guardAction(id, base) !== 'off');
}

const holdActions: Hold = (base, later, ignore) => {
  if (isLocked(base, 'unparsed') && base.failClosed !== false && later.failClosed === false) {
    delete later.failClosed;
    ignore('unparsed', 'fail-closed');
  }
  for (const id of lockedGuards(base)) {
    const floor = guardAction(id, base);
    if (later.declared?.some((own) => own.id === id) && !base.declared?.some((own) => own.id === id)) {
      later.declared = later.declared.filter((own) => own.id !== id);
      ignore(id, 'custom-guards', id);
    }
    if (STRICTNESS[guardAction(id, mergePolicies(base, later))] >= STRICTNESS[floor]) continue;
    ignore(id, ...(later.guards?.[id] ? ['guards', id] : [id === 'push-main' ? 'workflow' : 'preset']));
    later.guards = { ...later.guards, [id]: floor };
  }
};

const holdAllowances: Hold = (base, later, ignore) => {
  const guards = lockedGuards(base);
  if (guards.length === 0) return;
  for (const id of guards) if (later.allow?.some((entry) => entry.guards?.includes(id))) ignore(id, 'allow');
  for (const entry of later.allow ?? []) entry.except = [...(entry.except ?? []), ...guards];
  const lock = HOST_GUARDS.find((id) => guards.includes(id));
  if (lock && adds(later.allowHosts, base.allowHosts)) {
    delete later.allowHosts;
    ignore(lock, 'allow-hosts');
  }
};

const holdGitChecks: Hold = (base, later, ignore) => {
  for (const [id, { key, field }] of Object.entries(GIT_HOOKS)) {
    if (!isLocked(base, id) || !gitChecks(base)[field] || gitChecks(mergePolicies(base, later))[field]) continue;
    ignore(id, ...(later.gitHooks?.[field] === false ? ['git-hooks', key] : ['workflow']));
    later.gitHooks = { ...later.gitHooks, [field]: true };
  }
  if (
    isLocked(base, 'git-secrets') &&
    (adds(later.allowSecrets, base.allowSecrets) || adds(later.allowSecretsIn, base.allowSecretsIn))
  ) {
    delete later.allowSecrets;
    delete later.allowSecretsIn;
    ignore('git-secrets', 'allow');
  }
  const lock = ['push-main', 'git-default-branch'].find((id) => isLocked(base, id));
  if (lock && later.defaultBranch !== undefined && later.defaultBranch !== base.defaultBranch) {
    delete later.defaultBranch;
    ignore(lock, 'default-branch');
  }
};

const holdGates: Hold = (base, { gates: later }, ignore, isPersonal) => {
  if (!later) return;
  const was = base.gates ?? {};
  const drop = (lock: string, key: keyof GateSettings): void => {
    delete later[key];
    ignore(lock, 'gates', key);
  };
  for (const [id, { key, state }] of Object.entries(GATES)) {
    if (!isLocked(base, id) || !enabledGates(was)[state]) continue;
    if (later[key] === false) drop(id, key);
    if (reminderLimit({ ...was, ...later }) < reminderLimit(was)) drop(id, 'max-reminders');
    if (state === 'pullRequest') continue;
    if (adds(later.ignore, was.ignore)) drop(id, 'ignore');
    // Where the lock names no command, each project still says how its tests are run.
    if ((isPersonal || was['test-command']) && adds(later['test-command'], was['test-command']))
      drop(id, 'test-command');
  }
  if (isLocked(base, 'verifier') && adds(later['verifier-commands'], was['verifier-commands']))
    drop('verifier', 'verifier-commands');
};

const holdCapabilities: Hold = (base, { capabilities: later = {} }, ignore) => {
  for (const [name, setting] of isLocked(base, 'capability') ? Object.entries(later) : []) {
    const was = base.capabilities?.[name];
    // Commands and tools are only ever added to.
    const together = { ...was, ...setting, commands: was?.commands, tools: was?.tools };
    if (weakerCapabilities(base, { ...base, capabilities: { ...base.capabilities, [name]: together } }).length === 0)
      continue;
    delete later[name];
    ignore('capability', 'capabilities', name);
  }
};

/** `layer` without what would loosen the locks of `base`. `isPersonal` is for the machine layer. */
export function respectLocks(
  base: Policy,
  layer: Policy,
  isPersonal: boolean,
): { allowed: Policy; ignored: Ignored[] } {
  const ignored: Ignored[] = [];
  if (!base.locked) return { allowed: layer, ignored };
  const allowed = structuredClone(layer);
  for (const hold of [holdActions, holdAllowances, holdGitChecks, holdGates, holdCapabilities])
    hold(base, allowed, (lock, ...keys) => ignored.push({ lock, keys }), isPersonal);
  return { allowed, ignored };
}

export function mergeUnderLocks(base: Policy, layer: Policy, isPersonal: boolean): Policy {
  return mergePolicies(base, respectLocks(base, layer, isPersonal).allowed);
}
