// What a person's own agent settings say about running a repo's hooks. Trust is theirs to give, so it is only ever read.
import { parse as parseToml } from 'smol-toml';
import type { Computer } from '../core/computer.ts';
import type { Manifest } from '../core/repo/manifest.ts';

export interface TrustQuestion {
  computer: Computer;
  /** The repo's root, and its main checkout, whose trust a worktree inherits. */
  roots: readonly string[];
  manifest: Manifest;
  readText: (path: string) => string | undefined;
}

export const comparablePath = (path: string, { os }: Computer): string =>
  os === 'windows'
    ? path
        .replace(/^\\\\\?\\/, '')
        .replaceAll('\\', '/')
        .toLowerCase()
    : path;

/** Whether an agent's TOML settings show that it is in use. Valox alone may have put MCP servers there. */
export function showsUse(settings: string | undefined): settings is string {
  return settings !== undefined && Object.keys(parseToml(settings)).join() !== 'mcp_servers';
}
