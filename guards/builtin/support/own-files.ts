import { AGENT_FOLDERS, anyPath, isManagedSetting, PROTECTED_PATHS } from '../../../core/agents/paths.ts';
import { BLOCK_MARKERS, WIRED } from '../../../core/repo/outputs.ts';
import type { Delete, Write } from '../../effects/model.ts';
import type { Situation } from '../../policy/situation.ts';
import { folded, isFixture, isTemporary, relativeTo } from './places.ts';
import { globCouldBe } from './wildcard.ts';

/** Paths that are protected in any folder, since an agent started there would obey them. A folder covers all in it. */
const PROTECTED = [
  WIRED.folder,
  WIRED.config,
  WIRED.workflow,
  '.git/hooks',
  '.git/valox-hooks',
  '.git/config',
  '.husky',
  ...PROTECTED_PATHS,
];

/** An everyday wildcard such as `*.json` skips names with a dot in front. The others count only when spelled out. */
const PLAIN_NAMES = PROTECTED.filter((path) => path[0] !== '.');
const WIRING = PROTECTED.filter((path) => path[0] === '.');

const RENDERED_FOLDER = new RegExp(`^${anyPath(AGENT_FOLDERS)}/(skills|rules|agents|instructions)(/|$)`);

function isWiring(path: string, withParents: boolean): boolean {
  const names = path.toLowerCase().split('/');
  if (names.includes('**') && /^(hook|valox)\.cjs$/.test(names.at(-1) ?? '')) return true;
  if (PLAIN_NAMES.includes(names.at(-1) ?? '')) return true;
  if (!names.some((name) => name[0] === '.')) return false;
  return WIRING.some((entry) => {
    const wanted = entry.split('/');
    // Deleting a whole repository is for the guard discard-work.
    const parentCounts = withParents && wanted[0] !== '.git';
    return names.some((_, start) =>
      wanted.every((name, at) => (start + at < names.length ? globCouldBe(names[start + at]!, name) : parentCounts)),
    );
  });
}

/** Skills and rules are rendered under the user's names, so only the manifest knows them. */
function isRendered(fromRoot: string, { disk, root, place }: Situation, withParents: boolean): boolean {
  if (!RENDERED_FOLDER.test(folded(fromRoot, place))) return false;
  const manifest = folded(disk?.readText(`${root}/${WIRED.manifest}`) ?? '', place);
  const quoted = JSON.stringify(folded(fromRoot, place));
  return manifest.includes(quoted) || (withParents && manifest.includes(`${quoted.slice(0, -1)}/`));
}

/** What a path is to Valox; undefined for the user's own files. `withParents` also counts a folder that holds one. */
export function ownFile(path: string, situation: Situation, withParents: boolean): string | undefined {
  const { place, root, valoxHome } = situation;
  const inState = relativeTo(valoxHome, path, place);
  if (inState !== undefined && !/^platform(\/|$)/.test(folded(inState, place))) return "Valox's own state";
  const fromRoot = relativeTo(root, path, place);
  const rest = inState ?? fromRoot ?? relativeTo(place.home, path, place) ?? path;
  if (isFixture(path, situation) || (inState === undefined && isTemporary(path, situation))) return undefined;
  if (isWiring(rest, withParents) || isManagedSetting(path)) return 'part of the wiring that guards this session';
  return fromRoot !== undefined && isRendered(fromRoot, situation, withParents)
    ? 'a file that Valox renders'
    : undefined;
}

/** Whether an effect changes Valox's block in AGENTS.md. The rest of that file is the user's. */
export function changesBlock(effect: Write | Delete, { disk, place }: Situation): boolean {
  if (!folded(effect.path, place).endsWith(folded('/AGENTS.md', place))) return false;
  const lf = (text: string = ''): string => text.replaceAll('\r', '');
  const text = lf(disk?.readText(effect.path));
  const { begin, end } = BLOCK_MARKERS.html;
  const [from, to] = [text.indexOf(begin), text.indexOf(end)];
  if (from < 0 || to < from) return false;
  if (effect.kind === 'delete') return true;
  const block = text.slice(from, to + end.length);
  const { how, added, removed } = effect;
  if (how === 'replace') return added !== undefined && !lf(added).includes(block);
  return Boolean(removed) && !text.replace(lf(removed), () => lf(added)).includes(block);
}
