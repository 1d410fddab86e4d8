// Reads a repo as an agent does, from the places that its renderer lists.
import { posix } from 'node:path';
import type { RepoView } from '../../core/repo/outputs.ts';
import { toBuffer, toLf } from '../../core/text.ts';
import { frontMatterText } from '../writing/front-matter.ts';
import { isInsideRepo } from '../../core/repo/paths.ts';
import { realPathIn } from './links.ts';
import { findImports } from '../markdown.ts';
import type { Document, ReadingPlace, Renderer } from '../model.ts';

const MAX_IMPORT_DEPTH = 5;

/** Agents read UTF-8 alone, so a UTF-16 file reaches them as noise, and is read so here. */
export function agentText(repo: RepoView, path: string, maxBytes?: number): string | undefined {
  const bytes = repo.read(realPathIn(repo, path));
  return bytes && toLf(toBuffer(bytes).toString('utf8', 0, maxBytes)).replace(/^\uFEFF/, '');
}

export function filesAt(repo: RepoView, { path, folder }: ReadingPlace): string[] {
  if (!folder) return [path];
  const real = realPathIn(repo, path);
  return repo
    .list(real)
    .map((file) => file.slice(real.length + 1))
    .filter((file) => file.endsWith(folder.suffix) && (folder.subfolders || !file.includes('/')))
    .map((file) => `${path}/${file}`);
}

/** Every instruction file that reaches the agent in a session started at the repo's root. */
export function readAs(renderer: Renderer, repo: RepoView): Document[] {
  const documents: Document[] = [];
  const paths = new Set<string>();
  const texts = new Set<string>();
  const excluded = renderer.excludes?.(repo);

  function load(path: string, place: ReadingPlace, importers: readonly Document[]): void {
    const importer = importers.at(-1);
    const realPath = realPathIn(repo, path);
    const text = excluded?.(path) ? undefined : agentText(repo, path, place.maxBytes);
    if (text === undefined || importers.some((each) => each.realPath === realPath)) return;
    const loading = importer ? undefined : place.loading?.(frontMatterText(text));
    const repeats = importer !== undefined && place.imports === 'again';
    if (loading === 'never' || (!repeats && (paths.has(realPath) || (place.mergesIdentical && texts.has(text)))))
      return;
    const always = importer?.always ?? loading !== 'when-needed';
    const document = { path, realPath, text, always, importedBy: importer?.path };
    documents.push(document);
    paths.add(realPath);
    texts.add(text);
    if (!place.imports || importers.length >= MAX_IMPORT_DEPTH) return;
    for (const typed of place.findImports?.(text) ?? findImports(text)) {
      const target = posix.join(posix.dirname(place.findImports ? path : realPath), typed);
      if (isInsideRepo(typed.replace(/^(\.\.\/)+/, '')) && isInsideRepo(target)) {
        load(target, place, [...importers, document]);
      }
    }
  }

  for (const place of [...renderer.reads, ...(renderer.listedPlaces?.(repo) ?? [])]) {
    if (!place.unless?.(repo)) for (const path of filesAt(repo, place)) load(path, place, []);
  }
  return documents;
}
