// Another platform's shared/, or one of its groups.
import { KIND_BY_FOLDER } from '../../../core/sources/kinds/index.ts';
import { findLayerSources, POLICY_FILE } from '../../../core/sources/layout.ts';
import { copyFiles, type Folder, type Part } from './folder.ts';

export function layerParts(folder: Folder): Part[] {
  const files = folder.paths.map((path) => ({ path, bytes: Buffer.alloc(0), executable: false }));
  const { sources, policy, findings } = findLayerSources({ kind: 'group', root: '.', files });
  // What is out of place in a kind's folder comes along, so that the lint says why it would not be delivered.
  const misplaced = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ path = '' }) => path.slice('./'.length))
    .filter((path) => KIND_BY_FOLDER.has(path.split('/')[0] ?? ''));
  const part = (kind: string | undefined, name: string, paths: string[]): Part => ({
    kind,
    name,
    files: () => copyFiles(folder, paths, ''),
  });
  return [
    ...sources.map(({ kind, name, files: own }) =>
      part(
        kind,
        name,
        own.map(({ path }) => path),
      ),
    ),
    ...misplaced.map((path) => part(path.split('/')[0], path.split('/')[1] ?? '', [path])),
    ...(policy ? [part(undefined, 'policy', [POLICY_FILE])] : []),
  ];
}
