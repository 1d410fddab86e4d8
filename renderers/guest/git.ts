// What git is told about Valox's files: attributes, and exceptions to ignore patterns that hide one by accident.
import { WIRED, type Output } from '../../core/repo/outputs.ts';
import { compareText } from '../../core/text.ts';
import { asAttributePattern, asIgnoreLine, placesHolding } from './places.ts';
import { hashBlock } from './tool.ts';

/** Code that must still start in the middle of a merge. Git keeps our side of these, and writes no conflict markers. */
const NEVER_MERGED = ['/*.cjs', '/runtime/loading.cjs', '/hooks/**', '/scripts/**', '/.gitattributes']
  .map((pattern) => `${pattern} -merge\n`)
  .join('');

/** With `usesLfs`, they are kept out of Git LFS: a clone without it, as in CI, would get pointers. */
export function attributeOutputs(outputs: readonly Output[], usesLfs: boolean): Output[] {
  const files = outputs.filter(({ kind, path }) => kind === 'file' && path !== WIRED.workflow);
  const outside = files.filter(({ path }) => !path.startsWith(`${WIRED.folder}/`));
  const shared = [WIRED.config, ...outputs.filter((output) => !files.includes(output)).map(({ path }) => path)];
  const noLfs = usesLfs ? ' -filter' : '';
  const lines = [
    ...placesHolding(outside.map(({ path }) => path)).map(
      (place) => `${asAttributePattern(place)} linguist-generated${noLfs}`,
    ),
    ...(usesLfs ? shared.toSorted(compareText).map((path) => asAttributePattern(path) + noLfs) : []),
    // A script with CRLF line endings does not run, so a Windows checkout must leave scripts as they are.
    ...outside.flatMap((file) =>
      file.kind === 'file' && file.executable ? [`${asAttributePattern(file.path)} text=auto eol=lf`] : [],
    ),
  ];
  return [
    {
      kind: 'file',
      path: `${WIRED.folder}/.gitattributes`,
      content: `* text=auto eol=lf linguist-generated -whitespace${noLfs}\n${NEVER_MERGED}`,
    },
    ...(lines.length > 0 ? [hashBlock('.gitattributes', lines)] : []),
  ];
}

export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(0, index + 1));

/**
 * Lets `places` through: files, or whole folders. Git does not look into an ignored folder, so each one on the way is
 * named too. Where those are known, as `hiddenFolders`, all else in them stays ignored.
 */
export function unignoreLines(places: readonly string[], hiddenFolders?: readonly string[]): string[] {
  const folders = hiddenFolders ?? places.flatMap((place) => foldersAbove(place).slice(1));
  return [...new Set([...folders, ...places])].sort(compareText).flatMap((place) => {
    const line = asIgnoreLine(place);
    if (hiddenFolders?.includes(place)) return [`!${line}`, `${line}*`];
    return place.endsWith('/') && places.includes(place) ? [`!${line}`, `!${line}**`] : [`!${line}`];
  });
}
