import { join } from 'node:path';
import { cached } from '../../core/cached.ts';
import { quietly } from '../../core/quietly.ts';
import { toLf } from '../../core/text.ts';
import type { GateSettings } from '../../guards/policy/gate-settings.ts';
import { listFolder, readText, stat } from '../../host/files.ts';
import { gateRules, type GateRules } from './rules.ts';

/** A larger file is no script or task list. */
const LARGEST_READ = 256 * 1024;

function readSmall(path: string): string | undefined {
  const text = (stat(path)?.size ?? Infinity) <= LARGEST_READ ? readText(path) : undefined;
  return text === undefined || text.includes('\0') ? undefined : toLf(text);
}

/** `root` is where to read the project's tasks and scripts. Without it, they are known by their names alone. */
export function rulesFor(root: string | undefined, settings: GateSettings | undefined): GateRules {
  if (root === undefined) return gateRules(settings, { names: () => [], read: () => undefined });
  return gateRules(settings, {
    names: cached((folder: string) => quietly(() => listFolder(join(root, folder)).map(({ name }) => name)) ?? []),
    read: cached((path: string) => quietly(() => readSmall(join(root, path)))),
  });
}
