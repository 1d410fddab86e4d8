// The kinds that stay plain files until the feature that uses them parses them.
import { contentHash } from '../../repo/manifest.ts';
import type { LayeredFile, SourceFile } from '../model.ts';
import { markdownStem } from '../names.ts';
import type { Kind } from './model.ts';
import { isRunnable } from '../scripts.ts';

export function fileFingerprint({ path, bytes, executable }: SourceFile): string {
  return `${path} ${isRunnable({ bytes, executable })} ${contentHash(bytes)}`;
}

const plainFiles: Omit<Kind<LayeredFile>, 'noun'> = {
  shape: { each: 'path' },
  parse: (_name, origin, [file]) => ({ value: { ...file, origin }, findings: [] }),
  name: ({ path }) => path,
  fingerprint: fileFingerprint,
};

export const lessons: Kind<LayeredFile> = {
  ...plainFiles,
  noun: 'lesson',
  folder: 'lessons',
  shape: { each: 'path', stem: markdownStem },
  when: () => 'on a match',
  proposed: true,
};

export const hooks: Kind<LayeredFile> = {
  ...plainFiles,
  noun: 'hook',
  folder: 'hooks',
  isPerLayer: (name) => name === 'hooks.json',
  code: fileFingerprint,
};

export const scripts: Kind<LayeredFile> = { ...plainFiles, noun: 'script', folder: 'scripts', code: fileFingerprint };

export const evals: Kind<LayeredFile> = { ...plainFiles, noun: 'eval', folder: 'evals', platformOnly: true };

export const policies: Kind<LayeredFile> = { ...plainFiles, noun: 'policy', isPerLayer: () => true };
