import { createRequire } from 'node:module';
import { join } from 'node:path';
import { BUNDLE_FOLDER } from '../../host/self.ts';
import type * as Views from './index.ts';

/**
 * ink is slow to start and runs only as an ES module, so the views are a bundle of their own. Code that comes from a
 * cache cannot call `import()`, so a one-line file does.
 */
export function loadViews(): Promise<typeof Views> {
  const importer = join(BUNDLE_FOLDER, 'cli/import-views.js');
  return createRequire(importer)(importer) as Promise<typeof Views>;
}
