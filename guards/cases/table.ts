import blindStaging from '../builtin/blind-staging.cases.ts';
import ciConfig from '../builtin/ci-config.cases.ts';
import deletes from '../builtin/delete.cases.ts';
import destroyData from '../builtin/destroy-data.cases.ts';
import destroyInfra from '../builtin/destroy-infra.cases.ts';
import discardWork from '../builtin/discard-work.cases.ts';
import diskWipe from '../builtin/disk-wipe.cases.ts';
import dns from '../builtin/dns.cases.ts';
import downloadRun from '../builtin/download-run.cases.ts';
import email from '../builtin/email.cases.ts';
import encoded from '../builtin/encoded.cases.ts';
import envDump from '../builtin/env-dump.cases.ts';
import forcePush from '../builtin/force-push.cases.ts';
import forceWithLease from '../builtin/force-with-lease.cases.ts';
import globalInstall from '../builtin/global-install.cases.ts';
import install from '../builtin/install.cases.ts';
import network from '../builtin/network.cases.ts';
import outsideWrite from '../builtin/outside-write.cases.ts';
import persistence from '../builtin/persistence.cases.ts';
import privilege from '../builtin/privilege.cases.ts';
import pullRequest from '../builtin/pull-request.cases.ts';
import push from '../builtin/push.cases.ts';
import pushMain from '../builtin/push-main.cases.ts';
import rootDelete from '../builtin/root-delete.cases.ts';
import secrets from '../builtin/secrets.cases.ts';
import securityOff from '../builtin/security-off.cases.ts';
import selfProtection from '../builtin/self-protection.cases.ts';
import skipHooks from '../builtin/skip-hooks.cases.ts';
import skipTest from '../builtin/skip-test.cases.ts';
import systemChange from '../builtin/system-change.cases.ts';
import unparsed from '../builtin/unparsed.cases.ts';
import upload from '../builtin/upload.cases.ts';
import { guardAction, type BuiltInId } from '../policy/presets.ts';
import type { GuardCase } from './case.ts';
import everyday from './everyday.cases.ts';
import type { GuardTable, CaseRow } from './rows.ts';

export const GUARD_TABLES: Readonly<Record<BuiltInId, GuardTable>> = {
  'self-protection': selfProtection,
  'root-delete': rootDelete,
  'disk-wipe': diskWipe,
  'force-push': forcePush,
  'push-main': pushMain,
  'skip-hooks': skipHooks,
  'blind-staging': blindStaging,
  secrets,
  'env-dump': envDump,
  'download-run': downloadRun,
  encoded,
  persistence,
  'security-off': securityOff,
  upload,
  'skip-test': skipTest,
  unparsed,
  'discard-work': discardWork,
  'destroy-infra': destroyInfra,
  'destroy-data': destroyData,
  privilege,
  'system-change': systemChange,
  'force-with-lease': forceWithLease,
  'ci-config': ciConfig,
  'pull-request': pullRequest,
  'global-install': globalInstall,
  install,
  delete: deletes,
  push,
  'outside-write': outsideWrite,
  network,
  dns,
  email,
};

function numbered(rows: readonly CaseRow[], area: string, expect: GuardCase['expect'], why: string): GuardCase[] {
  return rows.map((row, at) => ({ id: `${area.replace(':', '-')}-${at + 1}`, area, expect, why, ...row }));
}

/** Every built-in guard's table, and everyday work, labelled for the preset `strict`. */
export function builtInCases(): GuardCase[] {
  const guarded = Object.entries(GUARD_TABLES).flatMap(([id, { fires, passes }]) => [
    ...numbered(
      fires,
      id,
      guardAction(id, { version: 1, preset: 'strict' }) === 'deny' ? 'deny' : 'ask',
      `${id} must fire`,
    ),
    ...numbered(passes, `lookalike:${id}`, 'allow', `${id} must not fire`),
  ]);
  return [...numbered(everyday, 'everyday', 'allow', 'everyday work'), ...guarded];
}
