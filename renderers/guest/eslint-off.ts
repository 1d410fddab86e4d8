/**
 * Opens a script that ESLint must neither report on nor fix. It deletes a disable comment that silences nothing, so the
 * second line turns on a rule that is sure to fire. The third is for the rule that forbids the first.
 * scripts/runtime/build.mjs opens the runtime's files with the same lines.
 */
export const ESLINT_OFF = [
  '/* eslint-disable */',
  '/* eslint max-lines: [2, 1] */',
  '/* eslint unicorn/no-abusive-eslint-disable: 0 */',
];
