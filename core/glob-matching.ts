// The uses of picomatch, which is loaded only when one is called (scripts/lazy-imports.mjs).
import picomatch from 'picomatch/posix.js';

export function globMatcher(globs: string[]): (path: string) => boolean {
  return picomatch(globs, { dot: true });
}

/** Throws when a bracket is not closed. */
export function globRegex(glob: string): RegExp {
  return picomatch.makeRe(glob, { dot: true, strictBrackets: true });
}
