// Calls made by hand, for the pure parts of the gates.
import { posix } from 'node:path';
import { gateRules } from '../../evidence/gates/rules.ts';
import { pathWithin } from '../../evidence/journal/entries.ts';
import { finishedEntry, plannedEntry } from '../../evidence/journal/steps.ts';
import { deriveEffects } from '../../guards/effects/index.ts';

export const PLACE = { os: 'posix', cwd: '/work/shop', home: '/home/dev' };

export function rulesOf(settings, files = {}) {
  const names = (folder) =>
    Object.keys(files).flatMap((path) => (posix.dirname(path) === (folder || '.') ? posix.basename(path) : []));
  return gateRules(settings, { names, read: (path) => files[path] });
}

export const NPM_TEST = rulesOf({ 'test-command': 'npm test' });

export const shellCall = (command, shell = 'bash') => ({ tool: 'shell', kind: 'shell', shell, command });

/** `exitCode` is null where the agent does not report one. */
export function ran(command, exitCode = 0, { shell, place = PLACE, output = '', rules = NPM_TEST, background } = {}) {
  const call = { ...shellCall(command, shell), background };
  const seen = {
    call,
    effects: deriveEffects(call, place),
    locate: (path) => pathWithin(place.cwd, path),
    finder: rules,
  };
  return finishedEntry(plannedEntry(seen, 0), call, { output, exitCode: exitCode ?? undefined });
}
