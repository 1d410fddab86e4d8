// Journals made by hand, for the pure gates.
import { deriveEffects } from '../../guards/effects/index.ts';
import { callEntry } from '../../evidence/journal/entries.ts';

export const PLACE = { os: 'posix', cwd: '/work/shop', home: '/home/dev' };

let clock = 0;

function entry(call, result, place = PLACE) {
  return callEntry({ call, effects: deriveEffects(call, place), result, at: (clock += 1000), root: place.cwd });
}

export const shellCall = (command, shell = 'bash') => ({ tool: 'shell', kind: 'shell', shell, command });

/** `exitCode` is null where the agent does not report one. */
export function ran(command, exitCode = 0, { shell, place, background } = {}) {
  return entry({ ...shellCall(command, shell), background }, { output: '', exitCode: exitCode ?? undefined }, place);
}

export function edited(path, { failed = false, place } = {}) {
  return entry({ tool: 'Edit', kind: 'edit', changes: [{ path, action: 'edit' }] }, { output: '', failed }, place);
}

export const mark = (fields) => ({ ...fields, at: (clock += 1000) });
