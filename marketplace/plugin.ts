// The files of the local marketplace and of its one plugin.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { formatJson } from '../core/json.ts';
import { WIRED, type FileOutput } from '../core/outputs.ts';
import type { Sources } from '../core/sources/model.ts';
import { compareText } from '../core/text.ts';
import { claude, CLAUDE_EVENTS, claudeHook, PLUGIN_RUNTIME } from '../renderers/agents/claude.ts';
import { hookTable } from '../renderers/hook-wiring.ts';
import { renderSkill } from '../renderers/skills.ts';

/** Of both the marketplace and the plugin. */
export const NAME = 'valox';
export const PLUGIN_FOLDER = 'plugin';
export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json';

const DESCRIPTION = 'The shared skills, verifier and guards of your Valox platform, in every folder on this machine.';
const RUNNABLE = /(?<![\w/.-])(?:\.\/)?\.valox\/(valox\.cjs|scripts\/[\w./-]*\w)/g;

export interface Marketplace {
  version: string;
  files: FileOutput[];
}

/** Claude Code fills the variable in when it loads a skill or a subagent. */
function runFromPlugin<Source extends { body: string }>(source: Source): Source {
  const body = source.body.replace(RUNNABLE, (_match, file: string, at: number, text: string) => {
    const path = `\${CLAUDE_PLUGIN_ROOT}/${PLUGIN_RUNTIME}/${file}`;
    return /["']/.test(text[at - 1] ?? '') ? path : `"${path}"`;
  });
  return { ...source, body };
}

function jsonFile(path: string, value: unknown): FileOutput {
  return { kind: 'file', path, content: formatJson(value) };
}

/** Claude Code keys its copies by version, so any change of content must change it. */
function versionOf(release: string, files: readonly FileOutput[]): string {
  const hash = createHash('sha256');
  for (const { path, content, executable = false } of files.toSorted((a, b) => compareText(a.path, b.path))) {
    hash.update(`${path}\0${executable}\0${Buffer.byteLength(content)}\0`).update(content);
  }
  // The letter keeps an all-digit hash from being an invalid semver number.
  return `${release}-h${hash.digest('hex').slice(0, 12)}`;
}

/** `runtime` is what a wired repo would keep under `.valox/`: the two bundles, and what they read. */
export function renderMarketplace(sources: Sources, runtime: readonly FileOutput[], release: string): Marketplace {
  const content = [
    ...sources.skills.flatMap((skill) => renderSkill(runFromPlugin(skill), 'skills')),
    ...sources.subagents
      .map((subagent) => claude.subagent(runFromPlugin(subagent)))
      .map((file) => ({ ...file, path: `agents/${posix.basename(file.path)}` })),
    jsonFile('hooks/hooks.json', { hooks: hookTable(CLAUDE_EVENTS, (event) => claudeHook(event, 'plugin')) }),
    ...runtime.map((file) => ({ ...file, path: PLUGIN_RUNTIME + file.path.slice(WIRED.folder.length) })),
  ];
  const version = versionOf(release, content);
  const maker = { name: 'Valox' };
  const manifest = jsonFile('.claude-plugin/plugin.json', {
    name: NAME,
    version,
    description: DESCRIPTION,
    author: maker,
  });
  const listing = jsonFile(MARKETPLACE_FILE, {
    name: NAME,
    description: 'The local marketplace that holds the Valox plugin.',
    owner: maker,
    plugins: [{ name: NAME, source: `./${PLUGIN_FOLDER}`, description: DESCRIPTION }],
  });
  const files = [...content, manifest].map((file) => ({ ...file, path: `${PLUGIN_FOLDER}/${file.path}` }));
  return { version, files: [...files, listing] };
}
