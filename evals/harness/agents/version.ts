import clean from 'semver/functions/valid.js';

/** The version in what an agent prints for `--version`, such as `codex-cli 0.177.3`. */
export function versionIn(output: string): string | undefined {
  return clean(/\d+\.\d+\.\d+(?:-[0-9A-Za-z]+(?:[.-][0-9A-Za-z]+)*)?/.exec(output)?.[0]) ?? undefined;
}
