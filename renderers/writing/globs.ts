const INNERMOST_CHOICE = /\{([^{}]*)\}/;
const MAX_EXPANSIONS = 256;

/** Spells out `{a,b}` choices. A glob with too many is kept as it is. */
function expandBraces(glob: string): string[] {
  let globs = [glob];
  while (globs.some((each) => INNERMOST_CHOICE.test(each))) {
    const expanded = globs.flatMap((each) => {
      const choices = INNERMOST_CHOICE.exec(each)?.[1]?.split(',');
      return choices?.map((choice) => each.replace(INNERMOST_CHOICE, () => choice)) ?? [each];
    });
    globs = [...new Set(expanded)];
    if (globs.length > MAX_EXPANSIONS) return [glob];
  }
  return globs;
}

/** For formats that separate globs by commas, where a comma inside braces would split one. */
export function joinGlobs(globs: readonly string[]): string {
  return [...new Set(globs.flatMap(expandBraces))].join(',');
}
