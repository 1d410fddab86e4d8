// esbuild splits code only into ES modules, which Node is slow to load and cannot keep in one file. This turns such
// chunks into plain functions `(require) => exports`, for host/chunks.ts to run.
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';
import { packagesIn } from './notices.mjs';

// With its spaces and without template literals, only a real top-level statement starts a line with these words.
const IMPORT = /^import (?:([^";]+) from )?"(?:\.\/)?([^"]+)";$/gm;
const EXPORT = /^export \{([^}]*)\};$/m;
const TOP_LEVEL_AWAIT = /^(?![\s"]).*\bawait /m;
const DYNAMIC_IMPORT = /\bimport\("(?:\.\/|(?=node:))([^"]+)"\)/g;
// See scripts/lazy-imports.mjs.
const IMMEDIATE_IMPORT = /\b__now\(import\("\.\/([^"]+)"\)\)/g;

// Past this are a few libraries that rare commands use a small part of.
const LARGEST_COMPILED = 120_000;

/** esbuild escapes strings but not regular expressions, and one such character makes Node decode the whole text slowly. */
export function asAscii(code) {
  return code.replace(/\\[\0-\x7f]|\\?([^\0-\x7f])/g, (whole, character) =>
    character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}` : whole,
  );
}

function bindings(clause, value) {
  if (!clause) return `${value};`;
  const [, whole, members] = /^(?:\* as )?([\w$]+)?,?\s*(\{[^}]*\})?$/.exec(clause);
  // The default export of one of Node's own modules is the module. Those of chunks are never imported by that name.
  const [byDefault = '', alias] = /\bdefault as ([\w$]+),?/.exec(members ?? '') ?? [];
  return [whole, alias, members?.replace(byDefault, '').replaceAll(' as ', ': ')]
    .filter(Boolean)
    .map((target) => `var ${target} = ${value};`)
    .join('');
}

/** Exports are copied when the chunk has run, which is why the linter forbids `export let`. */
async function asFunction(module, isAsync) {
  const body = module
    .replace(IMPORT, (_, clause, name) => bindings(clause, `${isAsync ? 'await ' : ''}require("${name}")`))
    .replace(IMMEDIATE_IMPORT, 'require("$1")')
    .replace(DYNAMIC_IMPORT, 'Promise.resolve("$1").then(require)')
    .replace(EXPORT, (_, members) => `return {${members.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')}};`);
  const head = `${isAsync ? 'async ' : ''}function (require, __dirname, __build)`;
  const { code } = await transform(`(${head} {"use strict";${body}\n})`, {
    minifyWhitespace: true,
    minifyIdentifiers: true,
    supported: { 'template-literal': false },
  });
  return asAscii(code);
}

/** An ES module that is loaded by `require` sets its exports only then, after they may have been copied. */
function refuseLateExports({ inputs }) {
  for (const [file, { imports }] of Object.entries(inputs)) {
    const late = imports.find(({ kind, path }) => kind === 'require-call' && inputs[path]?.format === 'esm');
    if (late) throw new Error(`${file} requires the ES module ${late.path}, which chunks cannot do.`);
  }
}

/**
 * Each chunk's `name`, its `code`, the names that it `needs` to start, the source file that it is the `entry` of, and
 * the `packages` that it holds.
 */
export async function buildChunks(options) {
  const { outputFiles, metafile } = await build({
    ...options,
    format: 'esm',
    splitting: true,
    outdir: 'chunks',
    write: false,
    metafile: true,
    minify: false,
    minifyWhitespace: false,
    minifySyntax: true,
    minifyIdentifiers: true,
    supported: { 'template-literal': false },
    define: { ...options.define, VALOX_BUILD: '__build', 'import.meta.url': 'undefined' },
  });
  refuseLateExports(metafile);
  const modules = outputFiles.map(({ path, text }) => {
    const output = metafile.outputs[`chunks/${basename(path)}`];
    const { imports, entryPoint } = output;
    const needs = imports.filter(({ kind, external }) => kind === 'import-statement' && !external);
    return {
      name: basename(path),
      text,
      needs: needs.map((each) => basename(each.path)),
      entry: entryPoint,
      packages: packagesIn(output),
    };
  });
  // Only ink waits at the top level. It, and whatever needs it, is reached by `await import()` alone.
  const waiting = new Set(modules.filter(({ text }) => TOP_LEVEL_AWAIT.test(text)).map(({ name }) => name));
  for (const needed of waiting) for (const { name, needs } of modules) if (needs.includes(needed)) waiting.add(name);
  return Promise.all(
    modules.map(async ({ text, ...chunk }) => ({ ...chunk, code: await asFunction(text, waiting.has(chunk.name)) })),
  );
}

/** The chunks that run when the source files `entries` are imported. */
export function chunksBehind(chunks, entries) {
  const found = new Set(chunks.filter(({ entry }) => entries.includes(entry)));
  for (const { needs } of found) for (const chunk of chunks) if (needs.includes(chunk.name)) found.add(chunk);
  return [...found];
}

/** What `bytesOf` gives for each chunk, end to end, with the places at which each starts and ends. */
export function joinChunks(chunks, bytesOf = ({ code }) => Buffer.from(code)) {
  const parts = chunks.map(bytesOf);
  let end = 0;
  const places = chunks.map(({ name }, index) => [name, [end, (end += parts[index].length)]]);
  return { places: Object.fromEntries(places), bytes: Buffer.concat(parts) };
}

/** V8's form of a chunk, with every function compiled. It is only accepted under the flags that it was saved under. */
export function compiledChunk({ name, code }) {
  if (code.length > LARGEST_COMPILED) return Buffer.alloc(0);
  setFlagsFromString('--no-lazy');
  const script = new Script(code, { filename: name });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
