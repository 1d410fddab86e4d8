import { join } from 'node:path';
import { ValoxError } from '../core/findings.ts';
import type { Layer } from '../core/sources/model.ts';
import { PLATFORM_CONFIG } from '../core/sources/platform-config.ts';
import {
  exists,
  isFolder,
  listFiles,
  listFolder,
  makeFolder,
  readBytes,
  removeFolder,
  removeIfEmpty,
  rename,
  stat,
  writeFile,
} from '../host/files.ts';
import { fallbackIdentity, tryGit } from '../host/git/run.ts';
import { changePlatform } from '../host/git/platform.ts';
import { PACKAGE_ROOT } from '../host/self.ts';

const README = `# Rules for coding agents

This repo is a Valox platform. Wired repos get its sources at a pinned commit.

| Folder | Reaches |
| --- | --- |
| \`shared/\` | every project |
| \`consumers/<project>/\` | one project |

Each can hold \`rules/<name>.md\`, \`skills/<name>/SKILL.md\`, \`agents/<name>.md\`, \`lessons/<name>.md\`, \`hooks/\`,
\`scripts/\`, \`evals/\` and \`policy.yaml\`. Private rules belong in \`~/.valox/machine/\`, never here.

To change a rule: edit it, run \`valox lint\`, commit, then run \`valox update\` in a wired repo.
`;

const CONFIG = `version: 1
# The Valox versions that may render this platform:
# requires: ">=0.1"
`;

const SKELETON = {
  '.gitattributes': '* text=auto eol=lf\n',
  '.gitignore': '# The machine layer is private.\n/machine/\n',
  'README.md': README,
  [PLATFORM_CONFIG]: CONFIG,
};

interface NewFile {
  path: string;
  content: string | Uint8Array;
  mode?: number;
}

function starterFiles(): NewFile[] {
  const paths = ['shared', 'consumers'].flatMap((top) =>
    listFiles(join(PACKAGE_ROOT, top)).map((path) => `${top}/${path}`),
  );
  if (paths.length === 0)
    throw new ValoxError(
      `This copy of Valox has no starter content in ${PACKAGE_ROOT}.`,
      'Install Valox again, or add --empty.',
    );
  return paths.map((path) => ({
    path,
    content: readBytes(join(PACKAGE_ROOT, path)) ?? '',
    mode: (stat(join(PACKAGE_ROOT, path))?.mode ?? 0) & 0o100 ? 0o755 : undefined,
  }));
}

/** The starter's shared/. */
export function starterLayer(): Layer {
  const files = starterFiles()
    .filter(({ path }) => path.startsWith('shared/'))
    .map(({ path, content, mode }) => ({
      path: path.slice('shared/'.length),
      bytes: Buffer.from(content),
      executable: mode !== undefined,
    }));
  return { kind: 'shared', root: 'shared', files };
}

/** A fresh clone of an empty remote counts as vacant. */
function requireVacant(folder: string): void {
  if (!exists(folder)) return;
  const fix = 'Name a new or empty folder.';
  if (!isFolder(folder)) throw new ValoxError(`${folder} is a file.`, fix);
  if (exists(join(folder, PLATFORM_CONFIG))) throw new ValoxError(`${folder} is already a platform.`, fix);
  const names = listFolder(folder).map(({ name }) => name);
  const hasHistory = names.includes('.git') && tryGit(folder, ['rev-parse', '--verify', '-q', 'HEAD']) !== undefined;
  if (hasHistory || names.some((name) => !['.git', '.DS_Store'].includes(name)))
    throw new ValoxError(`${folder} is not empty.`, fix);
}

/** Creates a platform repo with one commit, and gives the paths in it. */
export async function createPlatform(folder: string, options: { empty: boolean; dryRun: boolean }): Promise<string[]> {
  requireVacant(folder);
  const files: NewFile[] = [
    ...Object.entries(SKELETON).map(([path, content]) => ({ path, content })),
    ...(options.empty ? [{ path: 'shared/rules/.gitkeep', content: '' }] : starterFiles()),
  ];
  const paths = files.map(({ path }) => path).sort();
  if (options.dryRun) return paths;

  const before = exists(folder) ? listFolder(folder).map(({ name }) => name) : undefined;
  try {
    makeFolder(folder);
    for (const { path, content, mode } of files) writeFile(join(folder, path), content, mode);
    const message = options.empty ? 'Start an empty platform' : 'Start a platform from the starter content';
    await changePlatform(
      folder,
      async (git) => {
        if (!before?.includes('.git')) await git.init(['--initial-branch=main']);
        // The user's global ignore file, hooks and signing prompt must not decide whether a platform exists.
        await git.raw(['add', '--force', '--verbose', '--', ...new Set(paths.map((path) => path.replace(/\/.*/, '')))]);
        await git.commit(message, { '--no-verify': null, '--no-gpg-sign': null });
      },
      fallbackIdentity(folder),
    );
  } catch (thrown) {
    const made = before
      ? listFolder(folder)
          .filter(({ name }) => !before.includes(name))
          .map(({ name }) => join(folder, name))
      : [folder];
    made.forEach(removeFolder);
    throw thrown;
  }
  return paths;
}

/** As `createPlatform`, but made beside its place and moved there, so that a platform is never seen half made. */
export async function createPlatformWhole(folder: string, { empty }: { empty: boolean }): Promise<void> {
  // A clone of an empty remote must keep its .git.
  if (exists(folder) && !removeIfEmpty(folder)) {
    await createPlatform(folder, { empty, dryRun: false });
    return;
  }
  const draft = `${folder}.valox-draft`;
  removeFolder(draft);
  await createPlatform(draft, { empty, dryRun: false });
  rename(draft, folder);
}
