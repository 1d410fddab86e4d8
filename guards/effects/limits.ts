/** How much of one call is followed. Each is far above real use; docs/formats.md lists them. */
export const EFFECT_LIMITS = {
  /** Of the command, and of any one value that it builds. */
  characters: 1_000_000,
  nesting: 64,
  /** Commands, words and effects, counted again each time round a loop. */
  work: 1_000_000,
  /** Pairs of effects that the guards look at together. */
  comparisons: 5_000_000,
} as const;

/** Stops the analysis of a script. Its message becomes the reason of an `unparsed` effect. */
export class NotUnderstood extends Error {}

export function checkNesting(depth: number): void {
  if (depth > EFFECT_LIMITS.nesting) throw new NotUnderstood(`it nests more than ${EFFECT_LIMITS.nesting} levels deep`);
}

export function checkLength(characters: number): void {
  if (characters > EFFECT_LIMITS.characters) {
    throw new NotUnderstood(`it is, or expands to, more than ${EFFECT_LIMITS.characters} characters`);
  }
}
