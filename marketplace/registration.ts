// Tells Claude Code about the marketplace by editing its files in place, so that it need not be installed or on PATH.
import { join, resolve } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import { parseJson } from '../core/formats/json.ts';
import { isRecord, valueAt } from '../core/formats/records.ts';
import type { Computer } from '../core/computer.ts';
import type { JsonRecord } from '../core/repo/manifest.ts';
import type { Json, JsonEntry } from '../core/repo/outputs.ts';
import { planJson } from '../core/plan/json.ts';
import type { Step } from '../core/plan/step.ts';
import { decodeText } from '../core/text.ts';
import { readBytes } from '../host/files.ts';
import { PLUGIN_ID } from '../renderers/agents/claude/settings.ts';
import { NAME, PLUGIN_FOLDER } from './plugin.ts';

export { PLUGIN_ID };

/** What Valox added to each of Claude Code's files, by absolute path. */
export type Registration = Record<string, JsonRecord>;

interface RegistrationPlan {
  steps: Step[];
  registration: Registration;
}

const DECLARED = ['extraKnownMarketplaces', NAME];
const ENABLED = ['enabledPlugins', PLUGIN_ID];
const INSTALLED = ['plugins', PLUGIN_ID];
const LIST_FORMAT: JsonEntry = { mode: 'default', at: ['version'], value: 2 };

export function claudeFiles({ env, home }: Computer): Record<'settings' | 'known' | 'installed', string> {
  const folder = env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : join(home, '.claude');
  return {
    settings: join(folder, 'settings.json'),
    known: join(folder, 'plugins', 'known_marketplaces.json'),
    installed: join(folder, 'plugins', 'installed_plugins.json'),
  };
}

function valueIn(path: string, at: readonly string[]): Json | undefined {
  const { value } = parseJson(decodeText(readBytes(path) ?? Buffer.from('{}')), path);
  return valueAt(value, at) as Json | undefined;
}

function plan(path: string, entries: JsonEntry[] | undefined, last: JsonRecord | undefined): RegistrationPlan {
  const { step, record, problem } = planJson(path, entries && { kind: 'json', path, entries }, last, readBytes(path));
  if (problem) throw new ValoxError(`${path} cannot be edited, so nothing was changed.`, undefined, [problem]);
  return { steps: step ? [step] : [], registration: record ? { [path]: record } : {} };
}

function together(plans: readonly RegistrationPlan[]): RegistrationPlan {
  return {
    steps: plans.flatMap(({ steps }) => steps),
    registration: Object.fromEntries(plans.flatMap(({ registration }) => Object.entries(registration))),
  };
}

/** Where another marketplace that has our name comes from. Names are global, so there can be only one. */
export function rivalMarketplace(computer: Computer, folder: string): string | undefined {
  const { settings, known } = claudeFiles(computer);
  const rival = [valueIn(settings, [...DECLARED, 'source']), valueIn(known, [NAME, 'source'])].find(
    (source) => isRecord(source) && source.path !== folder,
  );
  return rival === undefined ? undefined : JSON.stringify(rival);
}

export function planRegistration(
  computer: Computer,
  folder: string,
  version: string,
  last: Registration,
): RegistrationPlan {
  const { settings, known, installed } = claudeFiles(computer);
  const source = { source: 'directory', path: folder };
  const now = new Date().toISOString();
  const copy = { scope: 'user', installPath: join(folder, PLUGIN_FOLDER), version, installedAt: now, lastUpdated: now };
  // Claude Code adds fields of its own to an entry, so one that is right in what matters stays as it is.
  const entry = (path: string, at: string[], value: Json, proof: string[], wanted: string): JsonEntry => ({
    mode: 'value',
    at,
    value: (valueIn(path, [...at, ...proof]) === wanted ? valueIn(path, at) : undefined) ?? value,
  });
  const listed = { source, installLocation: folder, lastUpdated: now };
  const plans = [
    plan(
      settings,
      [entry(settings, DECLARED, { source }, ['source', 'path'], folder), { mode: 'value', at: ENABLED, value: true }],
      last[settings],
    ),
    plan(known, [entry(known, [NAME], listed, ['source', 'path'], folder)], last[known]),
  ];
  // Claude Code fills in a list of another format by itself, at the next start.
  if ((valueIn(installed, LIST_FORMAT.at) ?? LIST_FORMAT.value) === LIST_FORMAT.value) {
    plans.push(
      plan(installed, [LIST_FORMAT, entry(installed, INSTALLED, [copy], ['0', 'version'], version)], last[installed]),
    );
  }
  return together(plans);
}

/** Our keys go whatever they now hold, as Claude Code rewrites them and a person may have disabled the plugin. */
export function planRemoval(computer: Computer, folder: string, last: Registration): Step[] {
  if (rivalMarketplace(computer, folder)) return [];
  const { settings, known, installed } = claudeFiles(computer);
  const remove = (path: string, keys: string[][]): Step[] => {
    const entries = keys.flatMap((at): JsonEntry[] => {
      const value = valueIn(path, at);
      return value === undefined ? [] : [{ mode: 'value', at, value }];
    });
    // Claude Code needs the `plugins` key of its own list, even when it is empty.
    const record = last[path] ?? { foundEmpty: { '/plugins': '' } };
    const defaults = last[path]?.entries.filter(({ mode }) => mode === 'default') ?? [];
    return plan(path, undefined, { ...record, entries: [...defaults, ...entries] }).steps;
  };
  return [...remove(settings, [DECLARED, ENABLED]), ...remove(known, [[NAME]]), ...remove(installed, [INSTALLED])];
}
