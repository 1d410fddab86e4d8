// The shape of a layer: which files make up which named source, and what is out of place.
import { error, warning, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { nearNames } from '../suggest.ts';
import { compareText, formatBytes } from '../text.ts';
import { KIND_BY_FOLDER, type KindRow } from './kinds/index.ts';
import { LAYER_KINDS } from './layers.ts';
import type { Layer, SourceFile } from './model.ts';
import { foldName, nameProblem, pathProblem } from './names.ts';

export const POLICY_FILE = 'policy.yaml';
export const HOOKS_FILE = 'hooks/hooks.json';

const FOLDERS = [...KIND_BY_FOLDER.keys()];
export const LAYER_PARTS = [...FOLDERS, POLICY_FILE];

const CLUTTER = /(^|\/)(\.gitkeep|\.keep|\.DS_Store|Thumbs\.db|desktop\.ini)$/;
const PAPERWORK = /^(\.[^/]+|(README|CHANGELOG|CODEOWNERS)(\.\w+)?)$/;

/** A licence, or a notice that goes with one. */
export const LICENCE_FILE = /^((UN)?LICEN[CS]E|COPYING|NOTICE|THIRD[-_]PARTY[-_]NOTICES)([-.][\w.-]+)?$/;

const isPaperwork = (name: string): boolean => PAPERWORK.test(name) || LICENCE_FILE.test(name);

/** One named thing in a layer: a file, or for a skill a folder. */
export interface Source {
  /** The folder of its kind, such as `rules`. */
  kind: string;
  name: string;
  /** From the layer's root, as are the paths of `files`. */
  path: string;
  files: SourceFile[];
}

function strayEntry(layer: Layer, entry: string, isFolder: boolean): Finding[] {
  const { settings } = LAYER_KINDS[layer.kind];
  if (entry === settings && !isFolder) return [];
  const [near] = nearNames(entry, settings ? [...LAYER_PARTS, settings] : LAYER_PARTS);
  // The machine layer also holds the profile, approvals and projects.
  if ((!near && layer.kind === 'machine') || (!isFolder && isPaperwork(entry))) return [];
  const parts = `A layer holds only ${FOLDERS.map((folder) => `${folder}/`).join(', ')} and ${POLICY_FILE}.`;
  const path = `${layer.root}/${entry}`;
  const fix = near && near !== entry ? `Rename it to "${near}".` : `Move it. ${parts}`;
  return isFolder
    ? [
        error('misnamed-folder', `Valox does not read the folder "${entry}/", so nothing in it is delivered.`, {
          path,
          fix,
        }),
      ]
    : [error('misplaced-file', `Valox does not read "${entry}" here, so it is not delivered.`, { path, fix })];
}

/** The source that a file in a kind's folder belongs to, or why it belongs to none. */
function locateSource(
  { folder, shape }: KindRow,
  inner: string,
  path: string,
): { name: string; entry: string } | Finding {
  if (shape.each === 'path') return { name: shape.stem?.(inner) ?? inner, entry: inner };
  if (isPaperwork(inner))
    return warning('not-a-source', `This file is not delivered as one of the ${folder}.`, { path });
  const [entry = '', ...deeper] = inner.split('/');
  const name = shape.each === 'folder' ? deeper.length > 0 && entry : deeper.length === 0 && shape.stem(entry);
  if (!name) {
    const fix = `Save it as ${folder}/<name>${shape.each === 'folder' ? `/${shape.mainFile}` : shape.ending}.`;
    return error('misplaced-file', `Valox does not read this file as one of the ${folder}, so it is not delivered.`, {
      path,
      fix,
    });
  }
  const problem = nameProblem(name);
  return problem
    ? error('unsafe-name', `The name "${name}" ${problem}.`, { path, fix: 'Rename it.' })
    : { name, entry };
}

function fileProblem({ path, bytes }: SourceFile, spellings: Map<string, string>): [string, string] | undefined {
  const problem = pathProblem(path);
  if (problem) return ['unsafe-name', `The path ${problem}.`];
  if (bytes.length > LIMITS.sourceFileBytes)
    return ['too-large', `The file is larger than the limit of ${formatBytes(LIMITS.sourceFileBytes)}.`];
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
    const part = path.slice(0, end);
    const earlier = spellings.get(foldName(part)) ?? part;
    if (earlier !== part)
      return ['case-collision', `"${part}" and "${earlier}" are the same path on Windows and macOS.`];
    spellings.set(foldName(part), part);
  }
  return undefined;
}

/** Groups a layer's files into sources, ordered by name, without reading them. */
export function findLayerSources(layer: Layer): { sources: Source[]; policy?: SourceFile; findings: Finding[] } {
  const sources = new Map<string, Source>();
  const findings: Finding[] = [];
  const strays = new Set<string>();
  const spellings = new Map<string, string>();
  let policy: SourceFile | undefined;
  for (const file of layer.files) {
    if (CLUTTER.test(file.path)) continue;
    const path = `${layer.root}/${file.path}`;
    const [top = ''] = file.path.split('/', 1);
    const kind = KIND_BY_FOLDER.get(top);
    if (file.path !== POLICY_FILE && (!kind || top === file.path)) {
      if (!strays.has(top)) findings.push(...strayEntry(layer, top, top !== file.path));
      strays.add(top);
      continue;
    }
    const problem = fileProblem(file, spellings);
    if (problem) findings.push(error(...problem, { path, fix: 'Rename or remove it.' }));
    else if (!kind) policy = file;
    else {
      const place = locateSource(kind, file.path.slice(top.length + 1), path);
      if ('code' in place) findings.push(place);
      else {
        const key = `${top}/${place.entry}`;
        const source = sources.get(key) ?? { kind: top, name: place.name, path: key, files: [] };
        source.files.push(file);
        sources.set(key, source);
      }
    }
  }
  return { sources: [...sources.values()].sort((a, b) => compareText(a.name, b.name)), policy, findings };
}

/** The same for two sources that cannot both reach one repo. */
export function sourceId({ kind, name }: Pick<Source, 'kind' | 'name'>): string {
  return `${kind}/${foldName(name)}`;
}
