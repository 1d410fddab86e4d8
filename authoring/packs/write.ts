// Makes the platform's work tree what a plan says, all or not at all, and stages it.
import { dirname, join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { GROUPS_ROOT, PROJECT_CONFIG } from '../../core/sources/layers.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { toBuffer } from '../../core/text.ts';
import { linkStat, readBytes } from '../../host/files.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { keepsRunBits, stageRunBits } from '../../host/git/run-bits.ts';
import { git } from '../../host/git/run.ts';
import { applyChanges, atomically, type FileChange } from '../../host/transaction/index.ts';
import { changedProjectConfigs } from '../groups/revise.ts';
import { editYamlList } from '../groups/yaml-list.ts';
import { platformScope } from '../scope.ts';
import type { WorkTree } from '../work-tree.ts';

/** From the platform's root. Without bytes, the file goes. */
export type Write = Pick<SourceFile, 'path'> & Partial<SourceFile>;

function layerWrites(root: string, before: Layer | undefined, after: Layer | undefined): Write[] {
  const old = new Map(before?.files.map((file) => [file.path, file]));
  const kept = new Set(after?.files.map(({ path }) => path));
  const isSame = ({ path, bytes, executable }: SourceFile): boolean =>
    old.get(path)?.executable === executable && toBuffer(bytes).equals(old.get(path)?.bytes ?? Buffer.alloc(0));
  return [
    ...[...old.keys()].filter((path) => !kept.has(path)).map((path) => ({ path })),
    ...(after?.files.filter((file) => !isSame(file)) ?? []),
  ].map((file) => ({ ...file, path: `${root}/${file.path}` }));
}

/** The writes that turn `before` into `after`, which differ in one group and in who takes it. */
export function packWrites(platform: string, before: WorkTree, after: WorkTree, name: string): Write[] {
  const writes = layerWrites(`${GROUPS_ROOT}/${name}`, before.groups.get(name), after.groups.get(name));
  const [was, is] = [before, after].map(({ forEveryone }) => forEveryone.some((group) => group.name === name));
  if (was !== is) {
    const bytes = editYamlList(
      readBytes(join(platform, PLATFORM_CONFIG)),
      'groups',
      is ? { add: [name] } : { remove: [name] },
    );
    writes.push({ path: PLATFORM_CONFIG, bytes: bytes.length > 0 ? bytes : undefined });
  }
  // A project's only file stays, or the project would vanish from under its repos.
  const isSpare = ({ path, bytes }: SourceFile): boolean =>
    bytes.length === 0 &&
    after.projects.get(path.split('/')[1] ?? '')?.files.some((file) => file.path !== PROJECT_CONFIG) === true;
  return [
    ...writes,
    ...changedProjectConfigs(before, after).map(({ path, bytes }) =>
      isSpare({ path, bytes, executable: false }) ? { path } : { path, bytes },
    ),
  ];
}

function refuseLinks(platform: string, writes: readonly Write[]): void {
  const paths = new Set<string>();
  for (const write of writes) for (let path = write.path; path !== '.'; path = dirname(path)) paths.add(path);
  const link = [...paths].find((path) => linkStat(join(platform, path))?.isSymbolicLink());
  if (link)
    throw new ValoxError(
      `${link} is a link, and Valox writes through none.`,
      'Put a real folder or file in its place.',
    );
}

/** Call it inside `asWriter`. */
export function writePack(platform: string, writes: readonly Write[], computer: Computer): void {
  refuseLinks(platform, writes);
  const scope = platformScope(platform, computer);
  const changes = writes.map(({ path, bytes, executable }): FileChange => ({
    path: join(platform, path),
    content: bytes,
    mode: executable === undefined ? undefined : executable ? 0o755 : 0o644,
    tidyBelow: platform,
  }));
  atomically(scope, () => {
    applyChanges(scope, changes);
    if (!findGitFolder(platform) || writes.length === 0) return;
    // Staged by name, so that the platform's .gitignore cannot drop a part of the pack.
    git(platform, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
      input: writes.map(({ path }) => `${path}\0`).join(''),
    });
    const scripts = writes.filter(({ executable }) => executable).map(({ path }) => path);
    if (!keepsRunBits(platform)) stageRunBits(platform, scripts, '+x');
  });
}
