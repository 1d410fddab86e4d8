export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A whole file that Valox owns. */
export interface FileOutput {
  kind: 'file';
  path: string;
  content: string | Uint8Array;
  executable?: boolean;
}

/** Valox's one block in a text file that the user may also write in. `content` excludes the markers. */
export interface BlockOutput {
  kind: 'block';
  path: string;
  content: string;
  comment: keyof typeof BLOCK_MARKERS;
  /** Where a new block goes in an existing file; the end by default. `last` also moves there whenever it is rewritten. */
  place?: 'start' | 'end' | 'last';
  /** A line of the file, which the block then follows directly. */
  below?: string;
}

/**
 * A value that Valox owns in a JSON file shared with the user.
 * `item` is one element of the array at `at`; `value` is the key `at` itself;
 * `default` is a key that is written only where the user has none, such as a format's `version`.
 */
export interface JsonEntry {
  mode: 'item' | 'value' | 'default';
  at: string[];
  value: Json;
}

export interface JsonOutput {
  kind: 'json';
  path: string;
  entries: JsonEntry[];
}

/** What Valox wants at one path of a repo. Paths are from the repo's root, with forward slashes. */
export type Output = FileOutput | BlockOutput | JsonOutput;

/** Read-only access to a repo, as it is on disk or as it would be after a plan. */
export interface RepoView {
  /** The file's bytes, following links; undefined when there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Every file below a folder, as paths from the repo's root. */
  list(folder: string): string[];
  /** Where a symbolic link leads, from the repo's root (so it may start with `..`); undefined for anything else. */
  linkTarget(path: string): string | undefined;
}

export const BLOCK_MARKERS = {
  html: { begin: '<!-- valox:begin (generated; edit the platform, not this block) -->', end: '<!-- valox:end -->' },
  hash: { begin: '# valox:begin (generated; edit the platform, not this block)', end: '# valox:end' },
  slash: { begin: '// valox:begin (generated; edit the platform, not this block)', end: '// valox:end' },
} as const;

/** Paths in a wired repo. */
export const WIRED = {
  config: '.valox.json',
  folder: '.valox',
  manifest: '.valox/manifest.json',
  snapshot: '.valox/snapshot.json',
  policy: '.valox/policy.json',
  lessons: '.valox/lessons.json',
  userHooks: '.valox/hooks',
  scripts: '.valox/scripts',
  hook: '.valox/hook.cjs',
  cli: '.valox/valox.cjs',
  runtime: '.valox/runtime',
  workflow: '.github/workflows/valox.yml',
  gitlabCi: '.gitlab-ci.yml',
} as const;

/** The rules of an agent that gets them from the hook. */
export const briefPath = (agent: string): string => `${WIRED.folder}/briefs/${agent}.md`;

export const CI_HOSTS = ['github', 'gitlab', 'none'] as const;
export type CiHost = (typeof CI_HOSTS)[number];
