import { join } from 'node:path';
import { error, errorMessage, type Finding } from '../../core/findings.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Computer } from '../../core/computer.ts';
import { LAYER_PARTS } from '../../core/sources/layout.ts';
import type { Layer, SourceFile, Sources } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import { nearNames } from '../../core/suggest.ts';
import { formatBytes } from '../../core/text.ts';
import { listFolder, readBytes, stat } from '../../host/files.ts';
import { machineFolders } from './machine-record.ts';

/** Templates, and what editors leave beside a file. */
const NOT_A_SOURCE = /\.(example|bak|swp|tmp)$|~$|^\.git$/;

function readLayer(folder: string, findings: Finding[], watch: (path: string) => void): Layer {
  const root = folder.replaceAll('\\', '/');
  const files: SourceFile[] = [];

  // Links are followed, as people keep such files in a dotfiles repo.
  function visit(path: string, depth: number): void {
    const absolute = join(folder, path);
    watch(absolute);
    try {
      const stats = stat(absolute);
      if (!stats) throw new Error('it is a link that leads nowhere');
      if (depth > LIMITS.folderDepth) throw new Error(`it is more than ${LIMITS.folderDepth} folders deep`);
      if (stats.size > LIMITS.sourceFileBytes) throw new Error(`it is over ${formatBytes(LIMITS.sourceFileBytes)}`);
      if (stats.isFile())
        files.push({ path, bytes: readBytes(absolute) ?? Buffer.alloc(0), executable: (stats.mode & 0o100) !== 0 });
      for (const { name } of stats.isDirectory() ? listFolder(absolute) : []) {
        if (!NOT_A_SOURCE.test(name) && files.length <= LIMITS.sourceFiles) visit(`${path}/${name}`, depth + 1);
      }
    } catch (thrown) {
      const message = `This cannot be read, so it is not delivered: ${errorMessage(thrown)}.`;
      findings.push(error('unreadable', message, { path: `${root}/${path}`, fix: 'Repair or remove it.' }));
    }
  }

  watch(folder);
  // The folder also holds the profile and approvals. A near miss such as `rule/` is read so that it gets reported.
  for (const { name } of listFolder(folder)) {
    if (!NOT_A_SOURCE.test(name) && (LAYER_PARTS.includes(name) || nearNames(name, LAYER_PARTS).length > 0))
      visit(name, 1);
  }
  return { kind: 'machine', root, files };
}

/** L3 for one project: `$VALOX_HOME/machine/`, then `$VALOX_HOME/machine/projects/<project>/`. */
export function readMachineLayer(
  computer: Computer,
  project?: string,
  watch: (path: string) => void = () => {},
): { layers: Layer[]; sources: Sources; findings: Finding[] } {
  const unread: Finding[] = [];
  const layers = machineFolders(computer, project)
    .map((folder) => readLayer(folder, unread, watch))
    .filter(({ files }) => files.length > 0);
  const { sources, findings } = resolveSources(layers);
  return { layers, sources, findings: [...unread, ...findings] };
}
