// Modules that are slow to load, and that an everyday command imports but seldom calls. In their place the build puts
// functions that load them at the first call, so the source keeps plain imports and stays synchronous.
import { basename } from 'node:path';

/** By the package path or file name that is imported: its exports, which must all be plain functions. */
const LAZY = {
  'yaml-document.ts': ['readDocument'],
  'glob-matching.ts': ['globMatcher', 'globRegex'],
  diff: ['structuredPatch'],
  'jsonc-parser': ['getNodeValue', 'parseTree', 'printParseErrorCode'],
  'semver/functions/gt.js': ['default'],
  'semver/functions/satisfies.js': ['default'],
  'semver/functions/valid.js': ['default'],
  'semver/ranges/max-satisfying.js': ['default'],
  'semver/ranges/valid.js': ['default'],
};

const keyOf = (path) => (path.startsWith('.') ? basename(path) : path);

function standIn({ path }) {
  const functions = LAZY[path].map(
    (name) => `const _${name} = (...args) => load().${name}(...args); export { _${name} as ${name} };`,
  );
  return `const load = () => __now(import("loaded"));\n${functions.join('\n')}`;
}

/** An esbuild plugin, for `buildChunks` alone. */
export const lazyImports = {
  name: 'lazy-imports',
  setup(plugin) {
    const files = new Map();
    plugin.onResolve({ filter: /^loaded$/, namespace: 'lazy' }, ({ importer }) => ({
      path: importer,
      namespace: 'loaded',
    }));
    const filter = new RegExp(`(^|/)(${Object.keys(LAZY).join('|')})$`);
    plugin.onResolve({ filter, namespace: 'file' }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData === 'real' || importer.includes('node_modules') || !LAZY[keyOf(path)]) return undefined;
      files.set(keyOf(path), (await plugin.resolve(path, { resolveDir, kind, pluginData: 'real' })).path);
      return { path: keyOf(path), namespace: 'lazy', sideEffects: false };
    });
    plugin.onLoad({ filter: /./, namespace: 'lazy' }, (module) => ({ contents: standIn(module) }));
    plugin.onLoad({ filter: /./, namespace: 'loaded' }, ({ path }) => ({
      contents: `export { ${LAZY[path].join(', ')} } from ${JSON.stringify(files.get(path))};`,
      resolveDir: plugin.initialOptions.absWorkingDir,
    }));
  },
};
