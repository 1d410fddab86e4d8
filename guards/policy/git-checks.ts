import type { Policy } from './model.ts';

/** Which of the git hooks' checks are on. */
export function gitChecks({ gitHooks, workflow }: Policy): Required<NonNullable<Policy['gitHooks']>> {
  return {
    attribution: gitHooks?.attribution ?? true,
    defaultBranch: gitHooks?.defaultBranch ?? workflow !== 'trunk',
    secrets: gitHooks?.secrets ?? true,
  };
}
