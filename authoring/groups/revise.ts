// A work tree as it would be after a change, so that the change can be checked before anything is written.
import type { Finding } from '../../core/findings.ts';
import { layerName, PROJECT_CONFIG } from '../../core/sources/layers.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { compareText } from '../../core/text.ts';
import { projectFindings, type SourcesCheck } from '../lint/projects.ts';
import type { WorkTree } from '../work-tree.ts';
import { editYamlList, type ListEdit } from './yaml-list.ts';

/** Puts a layer in the place of the one at its root, or adds it. */
export function withLayer(tree: WorkTree, layer: Layer): WorkTree {
  if (layer.kind === 'shared') return { ...tree, shared: layer };
  const list = layer.kind === 'group' ? 'groups' : 'projects';
  return { ...tree, [list]: new Map(tree[list]).set(layerName(layer), layer) };
}

export function withFiles(layer: Layer, added: readonly SourceFile[]): Layer {
  const kept = layer.files.filter(({ path }) => !added.some((file) => file.path === path));
  return { ...layer, files: [...kept, ...added].sort((a, b) => compareText(a.path, b.path)) };
}

/** A project's layer with one of the lists in its `project.yaml` changed. */
export function withProjectList(project: Layer, key: 'groups' | 'exclude', edit: ListEdit): Layer {
  const saved = project.files.find(({ path }) => path === PROJECT_CONFIG);
  const bytes = editYamlList(saved?.bytes, key, edit);
  return withFiles(project, [{ path: PROJECT_CONFIG, bytes, executable: false }]);
}

/** The `project.yaml` files that differ between two trees, with their paths from the platform's root. */
export function changedProjectConfigs(before: WorkTree, after: WorkTree): SourceFile[] {
  const config = (layer?: Layer): SourceFile | undefined => layer?.files.find(({ path }) => path === PROJECT_CONFIG);
  return [...after.projects].flatMap(([name, layer]) => {
    const file = config(layer);
    return file && file !== config(before.projects.get(name)) ? [{ ...file, path: `${layer.root}/${file.path}` }] : [];
  });
}

/** What `lint` would say of the projects after the change, and does not say now. */
export function causedFindings(before: WorkTree, after: WorkTree, extra?: SourcesCheck): Finding[] {
  const key = ({ path, message }: Finding): string => `${path}\0${message}`;
  const known = new Set(projectFindings(before, extra).map(key));
  return projectFindings(after, extra).filter((each) => !known.has(key(each)));
}
