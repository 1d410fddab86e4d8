import { notBuilt } from '../core/not-built.ts';

/** Creates a platform repo with one commit, and gives the paths in it. */
export function createPlatform(folder: string, options: { empty: boolean; dryRun: boolean }): Promise<string[]> {
  return notBuilt(folder, options);
}
