import { join } from 'node:path';
import type { GateSettings } from '../../guards/policy/gate-settings.ts';
import { listFolder, readText } from '../../host/files.ts';
import { gateRules, type GateRules } from './rules.ts';
import { testCommands } from './test-command.ts';

/** `root` is where to look for a test command that the settings do not name. */
export function rulesFor(root: string | undefined, settings: GateSettings | undefined): GateRules {
  const names = root === undefined ? [] : listFolder(root).map(({ name }) => name);
  return gateRules(settings, testCommands(settings, { names, read: (name) => root && readText(join(root, name)) }));
}
