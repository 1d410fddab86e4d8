// Reads the agents' settings files, to find what would stop Valox's hooks.
import { error, type Finding } from '../../core/findings.ts';
import { parseJson } from '../../core/formats/json.ts';
import { isRecord } from '../../core/formats/records.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { decodeText } from '../../core/text.ts';
import { agentText } from './documents.ts';

export type Settings = Record<string, unknown>;

/** Empty when the file is absent or damaged. */
export function readSettings(repo: RepoView, path: string): Settings {
  const bytes = repo.read(path);
  const value = bytes && parseJson(decodeText(bytes), path).value;
  return isRecord(value) ? value : {};
}

export function isPlainJson(text: string = ''): boolean {
  try {
    JSON.parse(text.trim() || '{}');
    return true;
  } catch {
    return false;
  }
}

/** Valox keeps a person's comments in a settings file, but the agent may then drop the file. */
export function looseJson(repo: RepoView, agent: string, path: string): Finding[] {
  if (isPlainJson(agentText(repo, path))) return [];
  const message = `${agent} reads only plain JSON here, so it ignores this file and every hook in it.`;
  return [notLoaded(path, message, `Remove the comments and trailing commas from ${path}.`)];
}

/** For how a file is saved, as against what it says. */
export function notLoaded(path: string, message: string, fix: string): Finding {
  return error('hooks-not-loaded', message, { path, fix });
}

export function blocker(path: string, message: string, fix: string): Finding {
  return error('hooks-disabled', message, { path, fix });
}

export function switchedOff(repo: RepoView, agent: string, paths: readonly string[]): Finding[] {
  return paths
    .filter((path) => readSettings(repo, path).disableAllHooks === true)
    .map((path) =>
      blocker(path, `"disableAllHooks" is on, so ${agent} runs no hook.`, `Remove "disableAllHooks" from ${path}.`),
    );
}

type Accepts = (handler: Settings) => boolean;

function isHandler(handler: unknown, accepts: Accepts): boolean {
  if (!isRecord(handler) || typeof handler.type !== 'string' || !accepts(handler)) return false;
  const { type, command, timeout } = handler;
  return (type !== 'command' || typeof command === 'string') && (timeout === undefined || typeof timeout === 'number');
}

function isGroup(group: unknown, accepts: Accepts): boolean {
  if (!isRecord(group) || !Array.isArray(group.hooks)) return false;
  return typeof (group.matcher ?? '') === 'string' && group.hooks.every((handler) => isHandler(handler, accepts));
}

/** The keys, such as `hooks.Stop`, whose value is not a list of matcher groups. `accepts` adds an agent's own demands. */
export function malformedHooks({ hooks = {} }: Settings, accepts: Accepts = () => true): string[] {
  if (!isRecord(hooks)) return ['hooks'];
  return Object.entries(hooks)
    .filter(([, groups]) => !Array.isArray(groups) || !groups.every((group) => isGroup(group, accepts)))
    .map(([event]) => `hooks.${event}`);
}
