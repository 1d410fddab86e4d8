// An esbuild plugin that leaves what another file holds to Node's `require`.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix, relative, sep } from 'node:path';
import { root } from '../bundle-options.mjs';

/** A module that exports `names` from the value of `expression`. Each is marked pure, so esbuild drops the unused. */
function reExports(names, expression, deferred = []) {
  return names
    .toSorted()
    .map((name) => {
      if (name === 'default') return `export default /* @__PURE__ */ (() => ${expression}.default ?? ${expression})();`;
      if (deferred.includes(name)) return `export const ${name} = (...args) => ${expression}.${name}(...args);`;
      return `export const ${name} = /* @__PURE__ */ (() => ${expression}.${name})();`;
    })
    .join('\n');
}

/** The name in a function's declaration, or in that of a look-up that `table` makes. */
const EXPORTED_FUNCTION = /(?<=^export (async )?function )\w+|(?<=^export const )\w+(?= = table<)/gm;

/** A part of the hook is loaded at the first call into it: a file read needs no shell parser, nor bash PowerShell's. */
function deferredFunctions({ name, file }) {
  if (!file.startsWith('hook/') || file === 'hook/call.cjs') return [];
  return readFileSync(join(root, name), 'utf8').match(EXPORTED_FUNCTION) ?? [];
}

/**
 * Each outside module is reached through one stand-in. Were it simply external, esbuild would number its imports
 * through the file (`import_path12`), and one new import would rename all those after it.
 */
export function linkTo({ crossings, exportsOf }, file) {
  const pathTo = (other) => posix.relative(posix.dirname(file), other).replace(/^(?!\.)/, './');
  // esbuild names a module's variables after its file, and numbers those that clash.
  const standIn = (namespace, name, contents) => ({
    path: name.replace(/\.ts$/, '').replace(/\W/g, '_'),
    namespace,
    pluginData: contents,
  });
  return {
    name: 'link',
    setup(plugin) {
      plugin.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer, kind }) => {
        const isStatic = kind === 'import-statement';
        if (path.startsWith('node:') && isStatic) {
          const names = ['default', ...Object.keys(createRequire(import.meta.url)(path))];
          return standIn('from', path, reExports(names, `require("${path}")`));
        }
        const target = crossings.get(`${relative(root, importer).replaceAll(sep, '/')} ${path}`);
        if (!target) return undefined;
        const module = `require("${pathTo(target.file)}")["${target.name}"]`;
        return isStatic
          ? standIn('from', target.name, reExports(exportsOf.get(target.name), module, deferredFunctions(target)))
          : standIn('later', target.name, `module.exports = ${module};`);
      });
      for (const namespace of ['from', 'later']) {
        plugin.onLoad({ filter: /./, namespace }, ({ pluginData }) => ({ contents: pluginData }));
        plugin.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      }
    },
  };
}
