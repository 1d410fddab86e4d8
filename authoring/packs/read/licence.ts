import { LICENCE_FILE } from '../../../core/sources/layout.ts';
import type { SourceFile } from '../../../core/sources/model.ts';
import { decodeText, oneLine } from '../../../core/text.ts';
import type { Folder } from './folder.ts';

/** Words that only that licence holds. Any other is recorded as the name of its file. */
const KNOWN: [id: string, words: RegExp][] = [
  ['MIT', /^MIT License|Permission is hereby granted, free of charge.* to deal in the Software without restriction/],
  ['Apache-2.0', /^Apache License,? Version 2\.0/],
  ['MPL-2.0', /^Mozilla Public License,? Version 2\.0/],
  ['AGPL-3.0', /^GNU AFFERO GENERAL PUBLIC LICENSE Version 3/],
  ['GPL-3.0', /^GNU GENERAL PUBLIC LICENSE Version 3/],
  ['BSD-3-Clause', /^BSD 3-Clause/],
  ['BSD-2-Clause', /^BSD 2-Clause/],
  ['ISC', /^ISC License/],
  ['CC0-1.0', /^.{0,40}CC0 1\.0 Universal/],
  ['Unlicense', /^This is free and unencumbered software/],
];

const upperStem = (name: string): string => name.replace(/^[^.]+/, (stem) => stem.toUpperCase());
const isTerms = (name: string): boolean => LICENCE_FILE.test(upperStem(name)) && !/NOTICE/i.test(name);

function identify({ path, bytes }: SourceFile): string {
  const text = oneLine(decodeText(bytes.subarray(0, 2000)));
  return KNOWN.find(([, words]) => words.test(text))?.[0] ?? `see ${path}`;
}

/** The licence files of the first folder that has any. */
export function licenceFiles(folders: readonly Folder[]): SourceFile[] {
  const names = ({ paths }: Folder): string[] => paths.filter((path) => LICENCE_FILE.test(upperStem(path)));
  const folder = folders.find((each) => names(each).length > 0);
  return (folder?.read(names(folder)) ?? []).map((file) => ({ ...file, path: upperStem(file.path) }));
}

/** `declared` is what a plugin's manifest says. Undefined when the pack states no terms at all. */
export function nameLicence(files: readonly SourceFile[], declared: unknown): string | undefined {
  if (typeof declared === 'string' && /^[\w .()+-]{1,100}$/.test(declared)) return declared;
  const own = files.filter(({ path }) => isTerms(path));
  if (own.length > 0) return [...new Set(own.map(identify))].join(', ');
  const isInSkill = files.some(({ path }) => path.startsWith('skills/') && isTerms(path.split('/')[2] ?? ''));
  return isInSkill ? 'see each skill' : undefined;
}
