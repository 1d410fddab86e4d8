// An exception that outlives its file would let git see a personal file of that name, such as an agent's settings.
import { viewAfter } from '../../core/plan/plan.ts';
import type { Step } from '../../core/plan/step.ts';
import { editBytes } from '../../core/repo/plain-paths.ts';
import { asIgnoreLine } from '../../renderers/guest/places.ts';
import type { RepoDisk } from './disk.ts';
import { EXCEPTIONS_HEADING, IGNORE_FILE } from './ignore-exceptions.ts';

const placeOf = (line: string): string | undefined =>
  /^!\/(.+?)(?:\*\*)?\s*$/.exec(line)?.[1]?.replace(/\\(?=[[\]])/g, '');

/** `!/folder/` and then `/folder/*` change nothing unless another exception lies inside. The deepest go first. */
function withoutIdleFolders(lines: readonly string[]): string[] {
  const kept = [...lines];
  for (let at = kept.length - 2; at >= 0; at--) {
    const line = kept[at]?.trimEnd() ?? '';
    if (!/^!\/.*\/$/.test(line) || kept[at + 1]?.trimEnd() !== `${line.slice(1)}*`) continue;
    const needsIt = (other: string): boolean => other.startsWith(line) || other.startsWith(`!${line.slice(2)}`);
    if (!kept.slice(at + 2).some(needsIt)) kept.splice(at, 2);
  }
  return kept;
}

function prune(text: string, isGone: (place: string) => boolean): string {
  const lines = text.split(/(?<=\n)/);
  const at = lines.findIndex((line) => line.startsWith(EXCEPTIONS_HEADING));
  if (at < 0) return text;
  const kept = withoutIdleFolders(lines.slice(at + 1).filter((line) => !isGone(placeOf(line) ?? '')));
  const isNeeded = kept.some((line) => line.startsWith('!/'));
  const heading = lines[at - 1]?.trim() === '' ? at - 1 : at;
  return [...lines.slice(0, isNeeded ? at + 1 : heading), ...kept].join('');
}

/** `steps`, which then also take out the exceptions that `adopt` made for what they remove. */
export function withoutSpentExceptions(disk: RepoDisk, steps: readonly Step[]): Step[] {
  const view = viewAfter(disk, steps);
  const found = view.read(IGNORE_FILE);
  if (!found) return [...steps];
  const removed = steps.filter(({ after }) => !after).map(({ path }) => disk.realPathOf(path));
  const isGone = (place: string): boolean =>
    place.endsWith('/')
      ? removed.some((path) => path.startsWith(place)) && view.list(place.slice(0, -1)).length === 0
      : removed.includes(place);
  // A folder's pair of lines goes as one.
  const isPaired = (text: string, place: string): boolean => text.includes(`\n${asIgnoreLine(place)}*`);
  const after = editBytes(found, (text) => prune(text, (place) => isGone(place) && !isPaired(text, place)));
  if (Buffer.compare(after, found) === 0) return [...steps];
  const own = steps.find(({ path }) => path === IGNORE_FILE);
  const step: Step = { path: IGNORE_FILE, drift: 'stale', subject: 'block', before: disk.read(IGNORE_FILE) };
  return [...steps.filter((each) => each !== own), { ...(own ?? step), after }];
}
