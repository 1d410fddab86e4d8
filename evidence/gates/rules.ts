import {
  enabledGates,
  reminderLimit,
  type EnabledGates,
  type GateSettings,
} from '../../guards/policy/gate-settings.ts';
import { commandPrograms } from '../tests/find/configured.ts';
import type { TestFinder } from '../tests/find/body.ts';
import { usualCommand, type UsualCommand } from '../tests/find/usual-command.ts';
import type { Project } from '../tests/model.ts';

export interface GateRules extends EnabledGates, TestFinder {
  reminders: number;
  ignore: readonly string[];
  /** Each of the policy's test commands, as the programs that must all pass. */
  ways: string[][];
  /** How to test these files, where that is known. */
  commandFor(paths: readonly string[]): UsualCommand | undefined;
}

export function gateRules(settings: GateSettings | undefined, project: Project): GateRules {
  const commands = [settings?.['test-command'] ?? []].flat().map((command) => command.trim());
  const ways = commands.map(commandPrograms).filter((programs) => programs.length > 0);
  const [command] = commands;
  return {
    ...enabledGates(settings),
    reminders: reminderLimit(settings),
    ignore: settings?.ignore ?? [],
    project,
    configured: ways.flat(),
    ways: ways.map((programs) => programs.map(({ words }) => words.join(' '))),
    commandFor: (paths) => (command === undefined ? usualCommand(project, paths) : { command, folder: '' }),
  };
}
