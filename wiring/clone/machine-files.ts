// Keeps a clone's private files in step with the machine layer.
import { join, posix, relative } from 'node:path';
import { AGENT_FOLDERS } from '../../core/agents/paths.ts';
import { error, warning, type Finding } from '../../core/findings.ts';
import { formatJson } from '../../core/formats/json.ts';
import type { FileOutput } from '../../core/repo/outputs.ts';
import type { Sources } from '../../core/sources/model.ts';
import { count, quoteArgument } from '../../core/text.ts';
import { exists, linkStat, readBytes, readText, realPath } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';
import { applyChanges } from '../../host/transaction/index.ts';
import { isInsideRepo } from '../../core/repo/paths.ts';
import { IGNORE_HEADER, MACHINE_OWNER, renderMachineFiles } from '../../renderers/machine.ts';
import { repoScope } from '../transaction.ts';
import type { Clone, CloneSetup } from './model.ts';
import { readMachineLayer } from './machine-layer.ts';
import { machineRecordPath, readMachineRecord, type MachineRecord } from './machine-record.ts';

interface Changes {
  record: MachineRecord;
  write: FileOutput[];
  remove: string[];
  findings: Finding[];
}

function trackedFiles(root: string): Set<string> {
  return new Set(tryGit(root, ['ls-files', '-z', '--', ...AGENT_FOLDERS])?.split('\0'));
}

/** False when a link on the way leads out of the repo. */
function staysInside(root: string, path: string): boolean {
  const folder = posix.dirname(path);
  if (folder === '.') return true;
  if (!linkStat(join(root, folder))) return staysInside(root, folder);
  const real = realPath(join(root, folder));
  return real !== undefined && isInsideRepo(relative(realPath(root) ?? root, real).replaceAll('\\', '/'));
}

function isOurs(root: string, path: string, recorded: readonly string[]): boolean {
  if (path.endsWith('/.gitignore')) return readText(join(root, path))?.startsWith(IGNORE_HEADER) ?? false;
  return recorded.includes(path) || path.includes(`/${MACHINE_OWNER}`);
}

/** In reverse, so that private files go before the .gitignore files that hide them. */
function removable(root: string, recorded: readonly string[], tracked: Set<string>): string[] {
  return recorded
    .toReversed()
    .filter(
      (path) =>
        isInsideRepo(path) &&
        !tracked.has(path) &&
        exists(join(root, path)) &&
        staysInside(root, path) &&
        isOurs(root, path, recorded),
    );
}

function nameClashes(own: Sources, pinned: Sources): Finding[] {
  const origins = new Map(pinned.rules.map(({ name, origin }) => [name.toLowerCase(), origin.path]));
  return own.rules.flatMap(({ name, origin }) => {
    const other = origins.get(name.toLowerCase());
    if (!other) return [];
    const message = `The machine rule ${name} has the name of the pinned rule ${other}, and agents get both.`;
    return [warning('shadowed', message, { path: origin.path, fix: 'Rename or remove the machine rule.' })];
  });
}

function committed(path: string): Finding {
  return error('machine-file-tracked', 'This private file of your machine layer has been added to git.', {
    path,
    fix: `Run \`git rm --cached ${quoteArgument(path)}\`.`,
  });
}

function findChanges(clone: Clone, watch: (path: string) => void = () => {}): Changes {
  const { root } = clone;
  const { sources, findings } = readMachineLayer(clone.computer, clone.project, watch);
  const before = readMachineRecord(root);
  const isUsed = [before.files, sources.rules, sources.skills, sources.subagents].some((list) => list.length > 0);
  if (!isUsed) return { record: before, write: [], remove: [], findings };

  const tracked = trackedFiles(root);
  const isFree = (path: string): boolean =>
    !tracked.has(path) && staysInside(root, path) && (!linkStat(join(root, path)) || isOurs(root, path, before.files));
  const { files, rules, refused } = renderMachineFiles(sources, clone.agents, isFree);
  const paths = files.map(({ path }) => path);
  for (const path of [...paths, ...before.files]) watch(join(root, path));
  return {
    record: { version: 1, files: paths, rules },
    write: files.filter(({ path, content }) => !readBytes(join(root, path))?.equals(Buffer.from(content))),
    remove: removable(root, before.files, tracked).filter((path) => !paths.includes(path)),
    findings: [
      ...findings,
      ...nameClashes(sources, clone.sources),
      ...[...tracked].filter((path) => path.includes(`/${MACHINE_OWNER}`)).map(committed),
      ...refused.map(({ name, path }) =>
        warning('shadowed', `${name} from your machine layer is not delivered here, as this path is taken.`, {
          path,
          fix: `Rename ${name} in the machine layer.`,
        }),
      ),
    ],
  };
}

function save(root: string, { record, write, remove }: Omit<Changes, 'findings'>): void {
  const recordPath = machineRecordPath(root);
  const isRecorded = JSON.stringify(readMachineRecord(root)) === JSON.stringify(record);
  const recordText = record.files.length > 0 ? formatJson(record) : undefined;
  applyChanges(repoScope(root), [
    ...remove.map((path) => ({ path: join(root, path), tidyBelow: root })),
    ...(recordPath && !isRecorded ? [{ path: recordPath, content: recordText }] : []),
    ...write.map(({ path, content, executable }) => ({
      path: join(root, path),
      content,
      mode: executable ? 0o700 : 0o600,
      tidyBelow: root,
    })),
  ]);
}

function summary(verb: string, paths: readonly string[]): string[] {
  const amount = paths.filter((path) => !path.endsWith('/.gitignore')).length || paths.length;
  return amount > 0 ? [`${verb} ${count(amount, 'private file')} of the machine layer, which git ignores`] : [];
}

export const machineFilesSetup: CloneSetup = {
  apply(clone, dryRun) {
    const { record, write, remove, findings } = findChanges(clone);
    if (!dryRun) save(clone.root, { record, write, remove });
    return {
      changed: [
        ...summary(
          'write',
          write.map(({ path }) => path),
        ),
        ...summary('remove', remove),
      ],
      findings,
    };
  },

  remove(root, _machine, dryRun) {
    const { files } = readMachineRecord(root);
    const paths = files.length > 0 ? removable(root, files, trackedFiles(root)) : [];
    if (!dryRun && files.length > 0)
      save(root, { record: { version: 1, files: [], rules: {} }, write: [], remove: paths });
    return { changed: summary('remove', paths) };
  },

  inspect(clone, watch) {
    const { write, remove, findings } = findChanges(clone, watch);
    if (write.length + remove.length === 0) return findings;
    const message = "This clone's private files are behind your machine layer.";
    return [...findings, warning('machine-files-stale', message, { fix: 'Run `valox sync`.' })];
  },
};
