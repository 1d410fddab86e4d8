// Renders and measures in memory, for tests that need no git repo.
import { planJson } from '../../core/plan/json.ts';
import { BLOCK_MARKERS } from '../../core/repo/outputs.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { chooseLayout, measureDelivery, renderAgents } from '../../renderers/index.ts';

/** A view of path to content, where `{ linkTo }` is a symbolic link to a path from the root. */
export function viewOf(files) {
  return {
    read(path) {
      const file = files[files[path]?.linkTo ?? path];
      return file === undefined ? undefined : Buffer.from(file);
    },
    list: (folder) => Object.keys(files).filter((path) => path.startsWith(`${folder}/`)),
    linkTarget: (path) => files[path]?.linkTo,
  };
}

/** Parses a shared layer given as path to content. */
function sourcesOf(files) {
  const layerFiles = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: Buffer.from(content),
    executable: String(content).startsWith('#!'),
  }));
  const { sources, findings } = resolveSources([{ kind: 'shared', root: 'shared', files: layerFiles }]);
  if (findings.some(({ severity }) => severity === 'error')) throw new Error(JSON.stringify(findings));
  return sources;
}

function written(output, before) {
  if (output.kind === 'file') return output.content;
  // Only a list of instruction files bears on what is measured.
  if (output.kind === 'json' && !output.entries.some(({ at }) => at[0] === 'instructions')) return before ?? '{}';
  if (output.kind === 'json') return planJson(output.path, output, undefined, before && Buffer.from(before)).step.after;
  const { begin, end } = BLOCK_MARKERS[output.comment];
  return Buffer.concat([
    Buffer.from(before ?? ''),
    Buffer.from(`${before ? '\n' : ''}${begin}\n${output.content}${end}\n`),
  ]);
}

/** What an install would do to a repo holding `own`. `measure` takes later changes to its files. */
export function render(layer, agents, own = {}) {
  const input = { sources: sourcesOf(layer), agents, layout: chooseLayout(viewOf(own), agents) };
  const { outputs, findings } = renderAgents(input);
  const files = { ...own };
  for (const output of outputs) files[output.path] = written(output, own[output.path]);
  const measure = (changes = {}, nested = []) => measureDelivery(viewOf({ ...files, ...changes }), input, nested);
  const text = (path) => Buffer.from(files[path]).toString();
  return { input, outputs, findings, files, text, measure, paths: outputs.map(({ path }) => path) };
}
