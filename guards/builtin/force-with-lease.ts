import { pushes } from './support/areas.ts';
import { parsePush } from './support/git.ts';
import { defineGuard } from './support/guard.ts';

export default defineGuard({
  id: 'force-with-lease',
  standard: 'ask',
  rank: 220,
  area: pushes,
  advice: 'Do so only if nobody else works on it; otherwise push a new commit.',
  run: (run) => parsePush(run)?.has('--force-with-lease') && 'rewrites a remote branch',
});
