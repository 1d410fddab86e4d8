// The shape of a layer: which files make up which named source, and what is out of place.
import { error, warning, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import { nearNames } from '../suggest.ts';
import { compareText, formatBytes } from '../text.ts';
import type { Layer, SourceFile } from './model.ts';
import { foldName, markdownStem, nameProblem, pathProblem } from './names.ts';

export const SOURCE_KINDS = ['rules', 'skills', 'agents', 'lessons', 'hooks', 'scripts', 'evals'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export const POLICY_FILE = 'policy.yaml';
export const HOOKS_FILE = 'hooks/hooks.json';

const LAYER_PARTS = [...SOURCE_KINDS, POLICY_FILE];
const CLUTTER = /(^|\/)(\.gitkeep|\.keep|\.DS_Store|Thumbs\.db|desktop\.ini)$/;
const PAPERWORK = /^(\.[^/]+|(README|LICENSE|NOTICE|CHANGELOG|CODEOWNERS)(\.\w+)?)$/;

/** One named thing in a layer: a file, or for a skill a folder. */
export interface Source {
  kind: SourceKind;
  name: string;
  /** From the layer's root, as are the paths of `files`. */
  path: string;
  files: SourceFile[];
}

function isSourceKind(folder: string): folder is SourceKind {
  return (SOURCE_KINDS as readonly string[]).includes(folder);
}

function strayEntry(layer: Layer, entry: string, isFolder: boolean): Finding[] {
  const [near] = nearNames(entry, LAYER_PARTS);
  // The machine layer also holds the profile, approvals and projects.
  if ((!near && layer.kind === 'machine') || (!isFolder && PAPERWORK.test(entry))) return [];
  const parts = `A layer holds only ${SOURCE_KINDS.map((kind) => `${kind}/`).join(', ')} and ${POLICY_FILE}.`;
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

/** The source that a file under `kind/` belongs to, or why it belongs to none. */
function locateSource(kind: SourceKind, inner: string, path: string): { name: string; entry: string } | Finding {
  const [entry = '', ...deeper] = inner.split('/');
  if (!['rules', 'skills', 'agents'].includes(kind))
    return { name: (kind === 'lessons' && markdownStem(inner)) || inner, entry: inner };
  if (PAPERWORK.test(inner))
    return warning('not-a-source', `This file is not delivered as one of the ${kind}.`, { path });
  const name = kind === 'skills' ? deeper.length > 0 && entry : deeper.length === 0 && markdownStem(entry);
  if (!name) {
    const fix = `Save it as ${kind}/<name>${kind === 'skills' ? '/SKILL' : ''}.md.`;
    return error('misplaced-file', `Valox does not read this file as one of the ${kind}, so it is not delivered.`, {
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
    if (file.path !== POLICY_FILE && (!isSourceKind(top) || top === file.path)) {
      if (!strays.has(top)) findings.push(...strayEntry(layer, top, top !== file.path));
      strays.add(top);
      continue;
    }
    const problem = fileProblem(file, spellings);
    if (problem) findings.push(error(...problem, { path, fix: 'Rename or remove it.' }));
    else if (!isSourceKind(top)) policy = file;
    else {
      const place = locateSource(top, file.path.slice(top.length + 1), path);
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
