// esbuild splits code only into ES modules, which Node is slow to load and cannot keep in one file. This turns such
// chunks into plain functions `(require) => exports`, for host/chunks.ts to run.
import { basename } from 'node:path';
import { build, transform } from 'esbuild';

// Unminified and without template literals, only a real top-level statement starts a line with `import` or `export`.
const IMPORT = /^import (?:([^";]+) from )?"(?:\.\/)?([^"]+)";$/gm;
const EXPORT = /^export \{([^}]*)\};$/m;
const DYNAMIC_IMPORT = /\bimport\("(?:\.\/|(?=node:))([^"]+)"\)/g;

function requireStatement(_, clause, name) {
  if (!clause) return `require("${name}");`;
  const [, whole, members] = /^(?:\* as )?([\w$]+)?,?\s*(\{[^}]*\})?$/.exec(clause);
  return [whole, members?.replaceAll(' as ', ': ')]
    .filter(Boolean)
    .map((target) => `var ${target} = require("${name}");`)
    .join('');
}

/** Exports are copied when the chunk has run, which is why the linter forbids `export let`. */
async function asFunction(module) {
  const body = module
    .replace(IMPORT, requireStatement)
    .replace(DYNAMIC_IMPORT, 'Promise.resolve("$1").then(require)')
    .replace(EXPORT, (_, members) => `return {${members.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')}};`);
  const { code } = await transform(`(function (require, __dirname, __build) {"use strict";${body}\n})`, {
    minifyWhitespace: true,
    minifyIdentifiers: true,
    supported: { 'template-literal': false },
  });
  return code.trimEnd();
}

/** By name, each chunk's `code`, the chunks it `needs` to start, and the source file that it is the `entry` of, if any. */
export async function buildChunks(options) {
  const { outputFiles, metafile } = await build({
    ...options,
    format: 'esm',
    splitting: true,
    outdir: 'chunks',
    write: false,
    metafile: true,
    minify: false,
    minifySyntax: true,
    minifyIdentifiers: true,
    supported: { 'template-literal': false },
  });
  const chunks = outputFiles.map(async ({ path, text }) => {
    const { imports, entryPoint } = metafile.outputs[`chunks/${basename(path)}`];
    const needs = imports.filter(({ kind, external }) => kind === 'import-statement' && !external);
    const chunk = { code: await asFunction(text), needs: needs.map((each) => basename(each.path)), entry: entryPoint };
    return [basename(path), chunk];
  });
  return new Map(await Promise.all(chunks));
}

/** The names of the chunks that run when the source files `entries` are imported. */
export function chunksBehind(chunks, entries) {
  const names = new Set([...chunks].filter(([, { entry }]) => entries.includes(entry)).map(([name]) => name));
  for (const name of names) for (const needed of chunks.get(name).needs) names.add(needed);
  return names;
}
