import { blindStaging } from './blind-staging.ts';
import { ciConfig } from './ci-config.ts';
import { deletes } from './delete.ts';
import { destroyData } from './destroy-data.ts';
import { destroyInfra } from './destroy-infra.ts';
import { discardWork } from './discard-work.ts';
import { diskWipe } from './disk-wipe.ts';
import { dns } from './dns.ts';
import { downloadRun } from './download-run.ts';
import { email } from './email.ts';
import { encoded } from './encoded.ts';
import { envDump } from './env-dump.ts';
import { forcePush } from './force-push.ts';
import { forceWithLease } from './force-with-lease.ts';
import { globalInstall } from './global-install.ts';
import { install } from './install.ts';
import { network } from './network.ts';
import { outsideWrite } from './outside-write.ts';
import { persistence } from './persistence.ts';
import { privilege } from './privilege.ts';
import { pullRequest } from './pull-request.ts';
import { push } from './push.ts';
import { pushMain } from './push-main.ts';
import { rootDelete } from './root-delete.ts';
import { secrets } from './secrets.ts';
import { securityOff } from './security-off.ts';
import { selfProtection } from './self-protection.ts';
import { skipHooks } from './skip-hooks.ts';
import { skipTest } from './skip-test.ts';
import { systemChange } from './system-change.ts';
import { unparsed } from './unparsed.ts';
import { upload } from './upload.ts';
import type { Guard } from './support/guard.ts';

/** Among guards with the same action, the first one that fires is the one reported. */
export const BUILT_IN_GUARDS: readonly Guard[] = [
  rootDelete,
  selfProtection,
  diskWipe,
  forcePush,
  pushMain,
  skipHooks,
  blindStaging,
  secrets,
  envDump,
  downloadRun,
  encoded,
  persistence,
  securityOff,
  upload,
  skipTest,
  unparsed,
  discardWork,
  destroyInfra,
  destroyData,
  privilege,
  systemChange,
  forceWithLease,
  ciConfig,
  pullRequest,
  globalInstall,
  install,
  deletes,
  push,
  outsideWrite,
  network,
  dns,
  email,
];
