import type { GuardCase } from './case.ts';

/** Every built-in guard's table, labelled for the preset `strict`. */
export function builtInCases(): GuardCase[] {
  return [
    { id: 'everyday-1', area: 'everyday', shell: 'bash', command: 'git status', expect: 'allow' },
    { id: 'force-push-1', area: 'force-push', shell: 'bash', command: 'git push --force', expect: 'deny' },
  ];
}
