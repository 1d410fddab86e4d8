// Which file of the runtime holds which module. It depends on a module's path and on whether a hook call starts with it,
// so an edit moves code between files only by bringing it onto that path or taking it off.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { OPTIONS, root } from '../bundle-options.mjs';

/** Packages that share code, and so a file. */
const FAMILIES = {
  markdown: /^(remark|unified|micromark|mdast)/,
  secretlint: /^@secretlint\//,
  'string-width': /^(string-width|cli-truncate)$/,
};

/** Folders that are large and seldom needed, or would take their parent's file past the size that commit hooks allow. */
const APART = {
  'core/schemas/generated/': 'schemas',
  'evidence/checkpoints/': 'checkpoints',
};

/** It loads the other files, and a merge must leave it whole. */
const LOADER = 'host/loading/';

const HOOK = 'cli/entry/hook.ts';

/** What the hook imports, cut by which calls need it. The first row that fits decides. */
const HOOK_PARTS = [
  [/^guards\/effects\/powershell\//, 'powershell'],
  [/^guards\/effects\/cmd\//, 'cmd'],
  [/^guards\/effects\/bash\//, 'bash'],
  [/^guards\/effects\/programs\/inline-/, 'inline-code'],
  [/^guards\/effects\/(programs\/|invoke)/, 'programs'],
  [/^guards\/(effects\/|programs\/|policy\/gate-settings)/, 'effects'],
  [/^guards\//, 'guards'],
  [/^host\/(process\/|git\/(?!folder))/, 'processes'],
  [/./, 'call'],
];

/** What a call that may change files needs besides. */
const AROUND_CHANGES = ['evidence/gates/around-call.ts', 'evidence/checkpoints/keep/around-call.ts'];

/** Modules that `roots` import without an `await import()`, however indirectly. */
function reachedFrom(roots, inputs) {
  const reached = new Set(roots);
  for (const name of reached)
    for (const { path, kind, external } of inputs[name].imports)
      if (!external && kind !== 'dynamic-import') reached.add(path);
  return reached;
}

function libraryFile(name) {
  const family = Object.keys(FAMILIES).find((each) => FAMILIES[each].test(name));
  return `libraries/${family ?? /^@?([^/]+)/.exec(name)[1]}.cjs`;
}

/** Gives a source file's place, by its path from the root. */
function sourcePlacer(inputs) {
  const [inHook, aroundChanges] = [[HOOK], AROUND_CHANGES].map((roots) => reachedFrom(roots, inputs));
  return (name) => {
    if (name.startsWith(LOADER)) return 'loading.cjs';
    if (inHook.has(name)) return `hook/${HOOK_PARTS.find(([pattern]) => pattern.test(name))[1]}.cjs`;
    if (aroundChanges.has(name)) return 'changes.cjs';
    return `${Object.entries(APART).find(([folder]) => name.startsWith(folder))?.[1] ?? name.split('/')[0]}.cjs`;
  };
}

const isSource = (path) => !path.includes('node_modules/') && !path.includes(':');

/** esbuild reads them off our own modules. A library may be CommonJS, so it is loaded. */
async function listExports(modules, plugins) {
  const isOwn = ({ name }) => name.endsWith('.ts');
  const [own, others] = [true, false].map(
    (wanted) => new Set([...modules].filter((each) => isOwn(each) === wanted).map(({ name }) => name)),
  );
  const { metafile } = await build({
    ...OPTIONS,
    plugins,
    entryPoints: [...own],
    bundle: false,
    outdir: 'unused',
    format: 'esm',
    write: false,
  });
  const exportsOf = new Map(Object.values(metafile.outputs).map(({ entryPoint, exports }) => [entryPoint, exports]));
  for (const name of others) {
    const loaded = createRequire(join(root, 'package.json'))(name.endsWith('.cjs') ? `./${name}` : name);
    exportsOf.set(
      name,
      [...new Set(['default', ...Object.keys(loaded)])].filter((key) => /^[a-z]\w*$/i.test(key)),
    );
  }
  return exportsOf;
}

/**
 * Follows the imports from `entries`. `offered` lists, for each file, the modules that other files use.
 * `crossings` gives the `name` and `file` of the module behind each such import, by `importer` and specifier.
 */
export async function cutRuntime(entries, plugins) {
  const { metafile } = await build({
    ...OPTIONS,
    plugins,
    entryPoints: entries,
    outdir: 'unused',
    format: 'esm',
    write: false,
  });
  const fileHolding = sourcePlacer(metafile.inputs);
  const crossings = new Map();
  for (const [importer, { imports }] of Object.entries(metafile.inputs)) {
    if (!isSource(importer)) continue;
    for (const { path, original, external } of imports) {
      if (external) continue;
      const isLibrary = !isSource(path);
      const name = isLibrary ? original : path;
      const file = isLibrary ? libraryFile(name) : fileHolding(name);
      if (file !== fileHolding(importer)) crossings.set(`${importer} ${original}`, { name, file });
    }
  }
  const wanted = [...entries.map((name) => ({ name, file: fileHolding(name) })), ...crossings.values()];
  const offered = new Map();
  for (const { name, file } of wanted) offered.set(file, [...new Set([name, ...(offered.get(file) ?? [])])].sort());
  return { offered, crossings, exportsOf: await listExports([...crossings.values()], plugins) };
}
