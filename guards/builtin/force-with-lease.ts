import { parsePush } from './support/git.ts';
import type { Guard } from './support/guard.ts';

export const forceWithLease: Guard = {
  id: 'force-with-lease',
  advice: 'Do so only if nobody else works on it; otherwise push a new commit.',
  run: (run) => parsePush(run)?.has('--force-with-lease') && 'rewrites a remote branch',
};
