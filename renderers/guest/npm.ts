// `npm pack` ships the same files after wiring as before.
import { splitAtBlock } from '../../core/edit/block.ts';
import { parseJson } from '../../core/formats/json.ts';
import { isRecord } from '../../core/formats/records.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { compareText } from '../../core/text.ts';
import { asGlob, placeHolding } from './places.ts';
import type { Signs } from './tool.ts';

/** A new `.npmignore` would switch `.gitignore` off, and so publish what that hides. It is used only where it exists. */
export function choosePackingFile({ has, text }: Signs): string | undefined {
  const { value } = parseJson(text('package.json') || 'null', 'package.json');
  if (!isRecord(value) || value.private === true || value.name === undefined) return undefined;
  if (!Array.isArray(value.files)) return has('.npmignore') ? '.npmignore' : '.gitignore';
  return value.files.some((entry) => /^(\.?\/)?[*.]/.test(String(entry))) ? 'package.json' : undefined;
}

/** npm reads `@(name)` as that name. Git takes it literally, so a line in `.gitignore` hides nothing from git. */
export function asNpmOnlyLine(place: string): string {
  return asGlob(place).replace(/^[^/]+/, '/@($&)');
}

/** The places among `paths` that were not in the repo before it was wired. */
export function addedPlaces(paths: readonly string[], file: string, repo: RepoView, last: Manifest): string[] {
  // The list itself remembers them where the manifest was lost.
  const listed = splitAtBlock(repo.read(file) ?? Buffer.alloc(0), 'hash')?.content?.split('\n') ?? [];
  function isAdded(path: string): boolean {
    if (path.includes('valox') || !repo.read(path) || listed.includes(asNpmOnlyLine(placeHolding(path)))) return true;
    return last.files[path] ? !last.files[path].adopted : (last.blocks[path] ?? last.json[path])?.created === true;
  }
  const shared = new Set(paths.filter((path) => !isAdded(path)).map(placeHolding));
  const places = paths.filter(isAdded).map((path) => (shared.has(placeHolding(path)) ? path : placeHolding(path)));
  return [...new Set(places)].sort(compareText);
}
