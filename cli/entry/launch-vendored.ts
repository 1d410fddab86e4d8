// valox.cjs. The program is cli/entry/vendored.ts.
import type * as Loader from '../../host/loading/code-cache.ts';
import type * as Program from './vendored.ts';

const failed = (thrown: unknown): never => {
  if (process.env.VALOX_DEBUG) console.error(thrown);
  console.error(`error: A file in ${__dirname} is missing or damaged: ${String(thrown).split('\n')[0]}`);
  console.error('  Fix: Run `git checkout HEAD -- :/.valox/runtime`, or `valox sync --force` with an installed Valox.');
  process.exit(2);
};

try {
  const loading = require('./runtime/loading.cjs') as { 'host/loading/code-cache.ts': typeof Loader };
  const { cachingRequire } = loading['host/loading/code-cache.ts'];
  const modules = cachingRequire('commands', failed).load(`${__dirname}/runtime/cli.cjs`) as {
    'cli/entry/vendored.ts': typeof Program;
  };
  modules['cli/entry/vendored.ts'].main(process.argv.slice(2)).catch(failed);
} catch (thrown) {
  failed(thrown);
}
