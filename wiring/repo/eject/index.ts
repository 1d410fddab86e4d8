// Takes Valox out of a repo and leaves all that its agents were told, as files of the repo's own.
import { splitAtBlock, withoutMarkers } from '../../../core/edit/block.ts';
import { ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { valueAt } from '../../../core/formats/records.ts';
import { parseSettings } from '../../../core/formats/settings.ts';
import type { Step } from '../../../core/plan/step.ts';
import { draftFinding } from '../../../core/repo/draft.ts';
import { withoutCheckoutCr, type Manifest } from '../../../core/repo/manifest.ts';
import type { Json, JsonEntry, JsonOutput } from '../../../core/repo/outputs.ts';
import { decodeText } from '../../../core/text.ts';
import { plainFiles, plainMarkdown, type PlainFile } from '../../../renderers/plain/files.ts';
import { outlastsValox, plainServer } from '../../../renderers/plain/servers.ts';
import { isPrivateInstall } from '../config.ts';
import { refuseOnErrors, type WriteOptions } from '../converge.ts';
import type { RepoDisk } from '../disk.ts';
import { obstacles, unsafePaths } from '../path-safety.ts';
import { keptFinding, leaveRepo, planRemoval, type Departure, type Left } from '../uninstall.ts';
import { withIgnoreExceptions } from './ignores.ts';
import { ejectionFindings, type PlainBlock } from './losses.ts';

const isSame = (a: Uint8Array, b: Uint8Array): boolean => withoutCheckoutCr(a).equals(withoutCheckoutCr(b));

/** With the first suffix for the new folders by which no file of the user's is written over. */
function placeFiles(disk: RepoDisk, last: Manifest): { files: PlainFile[]; suffix: string } {
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt === 1 ? '' : `-${attempt}`;
    const files = plainFiles(disk, last, suffix);
    const isFree = ({ from, path, content }: PlainFile): boolean =>
      from === path || isSame(disk.read(path) ?? content, content);
    if (files.every(isFree)) return { files, suffix };
  }
}

function fileSteps(disk: RepoDisk, last: Manifest, { from, path, content }: PlainFile): Step[] {
  const before = disk.read(path);
  const executable = disk.isExecutable(from) ?? last.files[from]?.executable;
  const write: Step = { path, drift: before ? 'stale' : 'missing', subject: 'file', before, after: content };
  const writes = before && isSame(before, content) ? [] : [executable ? { ...write, executable } : write];
  return from === path
    ? writes
    : [{ path: from, drift: 'retired', subject: 'file', before: disk.read(from) }, ...writes];
}

/** The block's text stays where it is. */
function unmarkedBlock(step: Step, last: Manifest, suffix: string): Step {
  const { path, before = Buffer.alloc(0) } = step;
  const { comment } = last.blocks[path]!;
  const edit = (text: string): string => (comment === 'html' ? plainMarkdown(text, path, suffix) : text);
  return { ...step, drift: 'stale', after: withoutMarkers(splitAtBlock(before, comment)!, edit) };
}

function plainBlock({ path, before = Buffer.alloc(0) }: Step, suffix: string): PlainBlock {
  return { path, text: plainMarkdown(splitAtBlock(before, 'html')?.content ?? '', path, suffix) };
}

/** The servers as they stand in each file. The manifest takes them as written, so that an edit to one is no drift. */
function keepServers(disk: RepoDisk, last: Manifest): { json: Manifest['json']; servers: JsonOutput[] } {
  const json: Manifest['json'] = {};
  const servers: JsonOutput[] = [];
  for (const [path, record] of Object.entries(last.json)) {
    const settings = parseSettings(decodeText(disk.read(path) ?? Buffer.alloc(0)), path).value;
    const entries = record.entries
      .filter((entry) => outlastsValox(path, entry))
      .map((entry): JsonEntry =>
        entry.mode === 'item' ? entry : { ...entry, value: valueAt(settings, entry.at) as Json },
      )
      .filter(({ value }) => value !== undefined);
    json[path] = { ...record, entries: [...record.entries.filter((entry) => !outlastsValox(path, entry)), ...entries] };
    if (entries.length > 0) servers.push({ kind: 'json', path, entries });
  }
  return { json, servers };
}

function editedListFinding({ path }: Step): Finding {
  return warning('edited', "Valox's block was edited by hand, so its lines stay, without the markers.", {
    path,
    fix: 'Delete those that you do not want.',
  });
}

function planEjection(disk: RepoDisk, last: Manifest): Departure {
  const { files, suffix } = placeFiles(disk, last);
  const { json, servers } = keepServers(disk, last);
  const plainServers = servers.map((output) => ({
    ...output,
    entries: output.entries.map((entry) => ({ ...entry, value: plainServer(output.path, entry.value, suffix) })),
  }));
  const staying = new Set(files.map(({ from }) => from));
  const going = Object.fromEntries(Object.entries(last.files).filter(([path]) => !staying.has(path)));
  const removal = planRemoval(disk, { ...last, files: going, json }, { outputs: plainServers });

  const holdsRules = ({ subject, path }: Step): boolean => subject === 'block' && last.blocks[path]?.comment === 'html';
  const blocks = [...removal.steps.filter(holdsRules), ...removal.kept.filter(({ subject }) => subject === 'block')];
  const steps = [
    ...removal.steps.filter((step) => !holdsRules(step)),
    ...blocks.map((step) => unmarkedBlock(step, last, suffix)),
    ...files.flatMap((file) => fileSteps(disk, last, file)),
  ];
  const written = files.map(({ path, content }) => ({ kind: 'file' as const, path, content }));
  refuseOnErrors([...unsafePaths(disk, written, last), ...obstacles(disk, steps)]);
  const ruleBlocks = blocks.filter(holdsRules).map((step) => plainBlock(step, suffix));
  return {
    steps: withIgnoreExceptions(disk, last, steps, files),
    findings: [
      ...removal.kept.filter(({ subject }) => subject === 'file').map(keptFinding),
      ...blocks.filter((step) => !holdsRules(step)).map(editedListFinding),
      ...ejectionFindings(disk, last, files, ruleBlocks, servers),
    ],
  };
}

export function ejectRepo(folder: string, options: WriteOptions): Promise<Left> {
  return leaveRepo(folder, options, (disk, last) => {
    if (isPrivateInstall(disk.root))
      throw new ValoxError(
        "This is a private install, and eject would put its files in git's sight.",
        'Run `valox uninstall`.',
      );
    if (last.draft) refuseOnErrors([draftFinding()]);
    return planEjection(disk, last);
  });
}
