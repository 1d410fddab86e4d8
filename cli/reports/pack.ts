import { KIND_ROWS } from '../../core/sources/kinds/index.ts';
import type { Layer } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { count, quoteArgument } from '../../core/text.ts';

/** Such as `14 skills, 1 hook`. */
export function describeContents(layer: Layer): string {
  const { sources } = resolveSources([layer]);
  const held = KIND_ROWS.filter(({ list }) => sources[list].length > 0);
  return held.map(({ list, noun, title = noun }) => count(sources[list].length, title)).join(', ') || 'nothing new';
}

/** The subject names no pack: the pinned commit's message is stored in every wired repo, whatever it takes. */
export function nextSteps(platform: string, subject: string, valox: string): string[] {
  const git = `git -C ${quoteArgument(platform)}`;
  return [
    '',
    'The change is staged. Read it, commit it, then move the pins:',
    `  ${git} diff --cached`,
    `  ${git} commit -m ${quoteArgument(subject)}`,
    `  ${valox} fleet update --affected`,
  ];
}
