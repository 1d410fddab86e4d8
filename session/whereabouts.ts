// Which repo a hook call is about, and whether this copy of the hook is the one to answer it.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isAgentId } from '../core/agents.ts';
import type { HookEvent } from '../core/hook-events.ts';
import type { Machine } from '../core/machine.ts';
import { WIRED } from '../core/outputs.ts';
import { exists, findUp, isFolder, readText, realPath } from '../host/files.ts';
import { BUNDLE_FOLDER, nodeCommand } from '../host/self.ts';
import { DIALECTS, osOf } from '../protocols/dialects.ts';
import { fieldsOf, textAt, textsAt } from '../protocols/fields.ts';
import type { HookContext } from './context.ts';
import { quietly } from './state.ts';

export type Whereabouts = Pick<HookContext, 'machine' | 'via' | 'root' | 'wired' | 'dataFolder' | 'valox'>;

/** The repo whose hook.cjs this is; undefined for the plugin's. */
export function ownRepo(): string | undefined {
  return basename(BUNDLE_FOLDER) === WIRED.folder ? dirname(BUNDLE_FOLDER) : undefined;
}

/** For the plugin and the commands, `start` is where the session began: a `cd` must not bring in another policy. */
export function whereabouts(machine: Machine, start: string, cwd: string, repo?: string): Whereabouts {
  const [wiredRoot, gitRoot] = repo ? [repo] : [findUp(start, WIRED.config), findUp(start, '.git')];
  // A repo nested inside a wired one is not wired by it.
  const isWired = wiredRoot !== undefined && (gitRoot ?? '').length <= wiredRoot.length;
  const root = isWired ? wiredRoot : (gitRoot ?? start);
  const config = isWired ? fieldsOf(quietly(() => readText(join(root, WIRED.config)))) : undefined;
  const dataFolder = isWired ? join(root, WIRED.folder) : BUNDLE_FOLDER;
  return {
    machine,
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

/** Whether the caller will run, or has run, this repo's hook through its own wiring. */
export function standsDown(wiring: string | undefined, { agent }: HookEvent, where: Whereabouts): boolean {
  if (wiring === undefined || wiring === agent || !where.wired?.agents.includes(agent)) return false;
  if (where.via === 'plugin') {
    const start = where.machine.env.CLAUDE_PROJECT_DIR;
    const beganAtRoot = start && realPath(start) === realPath(where.root);
    if (DIALECTS[agent].hooksOnlyAtStart && !beganAtRoot) return false;
    if (!exists(join(where.root, WIRED.hook))) return false;
  }
  return quietly(() => readText(join(where.root, DIALECTS[agent].hooksFile)))?.includes('hook.cjs') ?? false;
}

function isInside(folder: string, root: string): boolean {
  return `${folder}${sep}`.startsWith(root.endsWith(sep) ? root : root + sep);
}

/** The project's root as the agent spells it, which may be through a link or on another file system. */
function projectSeenFrom(cwd: string, root: string): string {
  if (isInside(resolve(cwd), root) && isFolder(cwd)) return root;
  const real = quietly(() => realPath(cwd));
  if (!real) return osOf(cwd) === osOf(root) && isInside(resolve(cwd), root) ? root : cwd;
  if (!isInside(real, root)) return root;
  const seen = resolve(cwd, relative(real, root));
  return realPath(seen) === root ? seen : root;
}

export function placeOf(cwd: string, { machine, root }: Whereabouts): HookContext['place'] {
  const os = osOf(cwd);
  // An agent on Windows may run its hooks under WSL, or the other way round.
  const guessed = os === osOf(machine.home) ? undefined : /^([a-z]:[\\/]users|\/home|\/users)[\\/][^\\/]+/i.exec(cwd);
  const variables = { VALOX_HOME: machine.valoxHome };
  return { os, cwd, home: guessed?.[0] ?? machine.home, variables, project: projectSeenFrom(cwd, root) };
}
