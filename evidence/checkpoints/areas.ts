import { cached } from '../../core/cached.ts';
import { globMatcher } from '../../core/glob-matching.ts';
import type { Area } from './model.ts';

// Case is ignored on every system, since to keep a file too many does no harm.
const matcher = cached((glob: string) => {
  const pattern = glob.toLowerCase().replace(/[()]|^!/g, '\\$&');
  return globMatcher([pattern, `${pattern}/**`]);
});

export function isAtOrBelow(base: string, path: string): boolean {
  return base === '' || path === base || path.startsWith(`${base}/`);
}

export function isInArea({ base, glob }: Area, path: string): boolean {
  if (!isAtOrBelow(base, path)) return false;
  return glob === undefined || matcher(glob)(path.slice(base ? base.length + 1 : 0).toLowerCase() || '.');
}
