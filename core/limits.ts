const MB = 1024 * 1024;

/** What Valox accepts from a platform or a wired repo. Each is far above real use; docs/formats.md lists them. */
export const LIMITS = {
  sourceFileBytes: 4 * MB,
  sourceTotalBytes: 64 * MB,
  sourceFiles: 20_000,
  folderDepth: 16,
  pathLength: 400,
  /** A user's own file that Valox edits in place, such as AGENTS.md or settings.json. */
  editedFileBytes: 16 * MB,
  /** A file under `.valox/`, where the snapshot holds all the sources in Base64 at worst. */
  storedFileBytes: 128 * MB,
  /** A value in `.valox.json` or `valox.yaml`, or a glob. Ranges and globs take more than linear time to parse. */
  settingLength: 2_000,
  nesting: 64,
} as const;
