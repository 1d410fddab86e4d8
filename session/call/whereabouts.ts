// Which repo a hook call is about, and whether this copy of the hook is the one to answer it.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { AGENTS, isAgentId } from '../../core/agents.ts';
import type { HookEvent } from '../../core/hooks/events.ts';
import type { Computer } from '../../core/computer.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { appendFile, exists, findUp, isFolder, readText, realPath } from '../../host/files.ts';
import { BUNDLE_FOLDER, nodeCommand } from '../../host/self.ts';
import { DIALECTS, osForPath } from '../../protocols/dialects.ts';
import { asFields, textAt, textsAt } from '../../protocols/fields.ts';
import { sessionStateFolder } from '../state/folder.ts';
import { readWiredFile } from '../state/repo-data.ts';
import type { HookContext } from './context.ts';
import { quietly } from '../../core/quietly.ts';

export type Whereabouts = Pick<HookContext, 'computer' | 'via' | 'root' | 'wired' | 'dataFolder' | 'valox'>;

/** The repo whose hook.cjs this is; undefined for the plugin's. */
export function ownRepo(): string | undefined {
  return basename(BUNDLE_FOLDER) === WIRED.folder ? dirname(BUNDLE_FOLDER) : undefined;
}

/** For the plugin and the commands, `start` is where the session began: a `cd` must not bring in another policy. */
export function whereabouts(computer: Computer, start: string, cwd: string, repo?: string): Whereabouts {
  const [wiredRoot, gitRoot] = repo ? [repo] : [findUp(start, WIRED.config), findUp(start, '.git')];
  // A repo nested inside a wired one is not wired by it.
  const isWired = wiredRoot !== undefined && (gitRoot ?? '').length <= wiredRoot.length;
  const root = isWired ? wiredRoot : (gitRoot ?? start);
  const config = isWired ? asFields(readWiredFile(root, WIRED.config)) : undefined;
  const dataFolder = isWired ? join(root, WIRED.folder) : BUNDLE_FOLDER;
  return {
    computer,
    via: repo ? 'repo' : 'plugin',
    root,
    wired: config && {
      project: textAt(config, 'project') ?? basename(root),
      commit: textAt(config, 'commit') ?? '',
      agents: textsAt(config, 'agents').filter(isAgentId),
    },
    dataFolder,
    valox: nodeCommand(join(BUNDLE_FOLDER, 'valox.cjs'), cwd),
  };
}

/** Whether the agent has loaded this repo's own entries, as far as the plugin can tell. */
function loadedOwnEntries({ agent, cwd }: HookEvent, { computer, root }: Whereabouts): boolean {
  // `/cd` to a subfolder drops them too, and leaves the variable as it was.
  const isAtRoot = (folder?: string): boolean => !!folder && realPath(folder) === realPath(root);
  if (DIALECTS[agent].hooksOnlyAtStart && !(isAtRoot(computer.env.CLAUDE_PROJECT_DIR) && isAtRoot(cwd))) return false;
  return exists(join(root, WIRED.hook));
}

/** Whether the caller will run, or has run, this repo's hook through its own wiring. */
export function standsDown(wiring: string | undefined, event: HookEvent, where: Whereabouts): boolean {
  const { agent } = event;
  if (wiring === undefined || wiring === agent) return false;
  const hasEntries =
    where.wired?.agents.includes(agent) === true &&
    [AGENTS[agent].hooksFile, AGENTS[agent].localHooksFile].some(
      (file) => file && quietly(() => readText(join(where.root, file)))?.includes('hook.cjs'),
    );
  if (where.via !== 'plugin') return hasEntries;
  // Entries that git brings into a running session, as on a switch from an old branch, may never be loaded.
  const beganWithout = join(sessionStateFolder(where.computer.valoxHome, event), 'began-without-entries');
  if (!hasEntries && event.name === 'session-start') quietly(() => appendFile(beganWithout, ''));
  return hasEntries && loadedOwnEntries(event, where) && !exists(beganWithout);
}

function isInside(folder: string, root: string): boolean {
  return `${folder}${sep}`.startsWith(root.endsWith(sep) ? root : root + sep);
}

/** The project's root as the agent spells it, which may be through a link or on another file system. */
function projectSeenFrom(cwd: string, root: string): string {
  if (isInside(resolve(cwd), root) && isFolder(cwd)) return root;
  const real = quietly(() => realPath(cwd));
  if (!real) return osForPath(cwd) === osForPath(root) && isInside(resolve(cwd), root) ? root : cwd;
  if (!isInside(real, root)) return root;
  const seen = resolve(cwd, relative(real, root));
  return realPath(seen) === root ? seen : root;
}

/** A network path is never looked at, since that signs in to its host. */
function storedName(path: string): string | undefined {
  const real = /^[a-z]:/i.test(path) ? quietly(() => realPath(path)) : undefined;
  return real && basename(real);
}

export function callPlace(cwd: string, { computer, root }: Whereabouts): HookContext['place'] {
  const os = osForPath(cwd);
  // An agent on Windows may run its hooks under WSL, or the other way round.
  const guessed =
    os === osForPath(computer.home) ? undefined : /^([a-z]:[\\/]users|\/home|\/users)[\\/][^\\/]+/i.exec(cwd);
  const variables = { VALOX_HOME: computer.valoxHome };
  return { os, cwd, home: guessed?.[0] ?? computer.home, variables, storedName, project: projectSeenFrom(cwd, root) };
}
