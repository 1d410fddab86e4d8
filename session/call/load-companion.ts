import { join } from 'node:path';
import { ValoxError } from '../../core/findings.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { loadBundle } from '../../host/hook-process.ts';
import { BUNDLE_FOLDER } from '../../host/self.ts';
import type { Companion } from './context.ts';
import { quietly } from '../../core/quietly.ts';
import { ownRepo } from './whereabouts.ts';

export function loadCompanion(): Companion {
  const path = join(BUNDLE_FOLDER, 'valox.cjs');
  // A file that was emptied still loads.
  const companion = quietly(() => loadBundle<{ companion?: Companion }>(path).companion);
  if (companion) return companion;
  const repair = ownRepo() ? `git checkout HEAD -- :/${WIRED.cli}` : 'valox marketplace install';
  throw new ValoxError(`${path} is missing or damaged.`, `Run \`${repair}\`.`);
}
