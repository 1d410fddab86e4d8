// What every bundle is built with.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');
export const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// js-yaml is gray-matter's default engine, which our wrapper replaces; the devtools are a debugging aid of ink.
// secretlint's profiler is always on, and its time grows with the square of the files scanned.
const dropUnused = {
  name: 'drop-unused',
  setup(plugin) {
    plugin.onResolve({ filter: /^(js-yaml|react-devtools-core|@secretlint\/profiler)$/ }, ({ path }) => ({
      path,
      namespace: 'unused',
    }));
    plugin.onLoad({ filter: /.*/, namespace: 'unused' }, () => ({
      contents:
        'const unused = () => {}; module.exports = { safeLoad: unused, safeDump: unused, secretLintProfiler: { mark: unused } };',
    }));
  },
};

export const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'], // jsonc-parser's `main` builds, then crashes when run.
  legalComments: 'none',
  logLevel: 'warning',
  metafile: true,
  plugins: [dropUnused],
  define: {
    'process.env.NODE_ENV': '"production"',
    'VALOX_BUILD.version': JSON.stringify(version),
    'VALOX_BUILD.folder': '".."',
  },
};

/** esbuild leaves other characters in regular expressions. One is enough to double the time that a file takes to decode. */
export const asAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
