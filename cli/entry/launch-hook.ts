// hook.cjs. The program is cli/entry/hook.ts.
import type * as Loader from '../../host/loading/code-cache.ts';
import type * as Program from './hook.ts';

const args = process.argv.slice(2);

function failed(thrown: unknown): never {
  const { message = String(thrown), code, fix = '' } = thrown as { message?: string; code?: string; fix?: string };
  const repair = code === 'MODULE_NOT_FOUND' ? 'In a repo, run `git checkout HEAD -- :/.valox/runtime`.' : fix;
  console.error(`Valox's hook failed: ${message.split('\n')[0]} ${repair}`.trim());
  if (process.env.VALOX_DEBUG) console.error(thrown);
  // Every agent reads 2 as "stop this call"; at a stop it would mean "go on", perhaps for ever.
  process.exit(args.includes('pre-tool') ? 2 : 1);
}

try {
  const loading = require('./runtime/loading.cjs') as { 'host/loading/code-cache.ts': typeof Loader };
  const { cachingRequire } = loading['host/loading/code-cache.ts'];
  // Only what a run compiled is kept, so the events that need the guards have a cache of their own.
  const { load, saveCache } = cachingRequire(args.find((word) => word.endsWith('-tool')) ?? 'other', failed);
  const modules = load(`${__dirname}/runtime/hook/call.cjs`) as { 'cli/entry/hook.ts': typeof Program };
  modules['cli/entry/hook.ts'].main(args, saveCache).catch(failed);
} catch (thrown) {
  failed(thrown);
}
