// Builds the runtime that wired repos commit: see adr/0006-bundles.md.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { asAscii, OPTIONS, root, version } from '../bundle-options.mjs';
import { notices, packagesIn } from '../notices.mjs';
import { libraryContents, ownContents } from './contents.mjs';
import { cutRuntime } from './cut.mjs';
import { linkTo } from './link.mjs';

const ENTRIES = ['cli/entry/hook.ts', 'cli/entry/vendored.ts', 'host/loading/code-cache.ts'];
const LAUNCHERS = { 'hook.cjs': 'cli/entry/launch-hook.ts', 'valox.cjs': 'cli/entry/launch-vendored.ts' };
const LICENCES = 'runtime/LICENSES.txt';

// See renderers/guest/eslint-off.ts.
const BANNER = `/* eslint-disable */
/* eslint max-lines: [2, 1] */
/* eslint unicorn/no-abusive-eslint-disable: 0 */
// Part of Valox (see ${LICENCES}). Generated: \`valox sync\` rewrites this file.`;

const LAYOUT = { lineLimit: 1000, banner: BANNER, target: OPTIONS.target };

/** esbuild prints modules in the order of their first import, so a new import would move them. None runs before it is asked for. */
function sortModules(text, paths) {
  const headings = new Set(paths.map((path) => `// ${path}`));
  const sections = [[]];
  for (const line of text.trimEnd().split('\n')) {
    if (headings.has(line)) sections.push([]);
    sections.at(-1).push(line);
  }
  const [helpers, ...modules] = sections.map((lines) => lines.join('\n').trimEnd());
  return `${[helpers, modules.pop(), ...modules.sort()].join('\n\n')}\n`;
}

/** By path below `.valox/`: each file's `text` and the `inputs` that it was made from. Tests change sources with `plugins`. */
export async function buildRuntime(extraPlugins = []) {
  const plugins = [...extraPlugins, ...OPTIONS.plugins];
  const cut = await cutRuntime(ENTRIES, plugins);
  const files = [
    ...Object.keys(LAUNCHERS),
    LICENCES,
    ...[...cut.offered.keys()].map((file) => `runtime/${file}`),
  ].sort();

  async function bundle({ define, ...options }) {
    const { outputFiles, metafile } = await build({
      ...OPTIONS,
      format: 'cjs',
      write: false,
      lineLimit: LAYOUT.lineLimit,
      banner: { js: BANNER },
      supported: { 'dynamic-import': false },
      define: {
        ...OPTIONS.define,
        'import.meta.dirname': '__dirname',
        'VALOX_BUILD.vendored': 'true',
        'VALOX_BUILD.files': JSON.stringify(files.join(' ')),
        ...define,
      },
      ...options,
    });
    return { text: asAscii(outputFiles[0].text), inputs: Object.values(metafile.outputs)[0].inputs };
  }

  async function bundleOwn(file, names) {
    const stdin = ownContents(names);
    const define = { 'VALOX_BUILD.folder': file.includes('/') ? '"../.."' : '".."' };
    const { text, inputs } = await bundle({ stdin, define, plugins: [linkTo(cut, file), ...plugins] });
    return { text: sortModules(text, Object.keys(inputs)), inputs };
  }

  /** Type comments are a third of some libraries. esbuild drops them only along with the layout, so it lays out again. */
  async function bundleLibrary(names, ownCode) {
    const { text, inputs } = await bundle({
      stdin: libraryContents(names, cut.exportsOf, ownCode),
      plugins,
      minifyWhitespace: true,
      lineLimit: 0,
    });
    return { text: (await transform(text, LAYOUT)).code, inputs };
  }

  const bundleAll = (libraries, make) =>
    [...cut.offered]
      .filter(([file]) => file.startsWith('libraries/') === libraries)
      .map(async ([file, names]) => [`runtime/${file}`, await make(file, names)]);
  const built = await Promise.all([
    ...Object.entries(LAUNCHERS).map(async ([file, entry]) => [
      file,
      await bundle({ entryPoints: [entry], plugins, external: ['./runtime/*'] }),
    ]),
    ...bundleAll(false, bundleOwn),
  ]);
  const ownCode = built.map(([, { text }]) => text).join('');
  built.push(...(await Promise.all(bundleAll(true, (_, names) => bundleLibrary(names, ownCode)))));
  const own = readFileSync(join(root, 'LICENSE'), 'utf8').replaceAll('\r', '');
  const libraries = notices(
    root,
    built.flatMap(([, output]) => packagesIn(output)),
  );
  const all = new Map([...built, [LICENCES, { text: `${own}\n---\n\n${libraries}`, inputs: {} }]]);
  return new Map(files.map((file) => [file, all.get(file)]));
}

/** Also writes the build's name, which wiring/repo/runtime.ts checks the files against. */
export function writeRuntime(runtime, folder) {
  const hash = createHash('sha256');
  for (const [path, { text }] of runtime) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    hash.update(text);
  }
  writeFileSync(join(folder, 'build.json'), `{ "build": "${version}+${hash.digest('hex').slice(0, 16)}" }\n`);
}
