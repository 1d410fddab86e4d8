// A tool of the repo's own that would read, rewrite or publish Valox's files unless it is told not to.
import { splitAtBlock } from '../../core/edit/block.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import type { BlockOutput, Output, RepoView } from '../../core/repo/outputs.ts';
import { decodeText, toLf } from '../../core/text.ts';

/** The repo with everything of Valox's taken out. */
export interface Signs {
  has: (path: string) => boolean;
  /** Empty where there is no such file. */
  text: (path: string) => string;
  /** Whether the package's dependencies, a task runner or the CI names it. */
  mentions: (name: RegExp) => boolean;
}

export interface Host {
  repo: RepoView;
  last: Manifest;
  /** Everything of Valox's that tools should leave. A folder ends in a slash. */
  places: readonly string[];
}

export interface Tool {
  name: string;
  /** The files through which it can be told. The manifest records the chosen one, with `#tool` where tools share it. */
  files: readonly string[];
  choose(signs: Signs, languages: readonly string[]): string | undefined;
  /** Undefined where the file has a shape that Valox cannot add to. */
  render(file: string, host: Host): Output | undefined;
}

export const withEndings = (stem: string, ...endings: string[]): string[] => endings.map((ending) => stem + ending);
export const SCRIPT_ENDINGS = ['.js', '.cjs', '.mjs', '.ts', '.cts', '.mts'];

export function readText(repo: RepoView, path: string): string {
  return toLf(decodeText(repo.read(path) ?? Buffer.alloc(0)));
}

/** The user's part of a file that may hold Valox's block. */
export function textAround(repo: RepoView, path: string, comment: BlockOutput['comment']): string {
  const { before = '', after = '' } = splitAtBlock(repo.read(path) ?? Buffer.alloc(0), comment) ?? {};
  return toLf(decodeText(Buffer.from(before + after, 'latin1')));
}

export function hashBlock(path: string, lines: readonly string[], more: Partial<BlockOutput> = {}): BlockOutput {
  return { kind: 'block', path, comment: 'hash', content: lines.join('\n'), place: 'last', ...more };
}
