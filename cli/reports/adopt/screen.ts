// The one screen that `adopt` ends with. It names the first few of each list; --json has them all.
import { basename } from 'node:path';
import type { Applied } from '../../../authoring/adopt/apply/index.ts';
import { needsMoving } from '../../../authoring/adopt/plan/project.ts';
import { projectsHolding } from '../../../authoring/adopt/model.ts';
import type { AdoptionPlan, Placement } from '../../../authoring/adopt/plan/index.ts';
import type { Platform } from '../../../authoring/adopt/platform.ts';
import type { Skipped } from '../../../authoring/adopt/repos.ts';
import { AGENT_IDS, AGENT_NAMES } from '../../../core/agents.ts';
import type { Computer } from '../../../core/computer.ts';
import { formatBytes, count, quoteArgument } from '../../../core/text.ts';
import { trustSteps } from '../next-steps.ts';
import { table } from '../table.ts';

export interface Adoption {
  platform: Platform;
  /** The platform's folder, from `~` where it can be. */
  shownFolder: string;
  plan: AdoptionPlan;
  branch?: string;
  skipped: Skipped[];
  /** The repos whose commit a killed run still owed. */
  resumed: string[];
  /** Absent when only the plan is shown. */
  applied?: Applied;
}

interface Typed {
  valox: string;
  computer: Computer;
  args: readonly string[];
  options: {
    source?: string;
    commit: boolean;
    branch?: string;
    agents?: string;
    settle: readonly string[];
    'take-shared': boolean;
    'every-agent': boolean;
  };
}

const MOST_ROWS = 5;
const COLUMNS = 80;

/** An indented sentence, broken between words to fit the screen. */
function item(text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${COLUMNS - 5}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line, at) => (at === 0 ? '  ' : '    ') + line).join('\n');
}

/** What does not fit after `lead` gets a line of its own. A command or a path is never broken, so that it can be copied. */
function withUnbroken(lead: string, rest: string): string {
  return `${lead}${lead.length + rest.length < COLUMNS ? ' ' : '\n    '}${rest}`;
}

/** As many names as fit, and how many more there are. */
function someNames(names: readonly string[], room: number): string {
  let shown = names.length;
  const text = (): string =>
    names.slice(0, shown).join(', ') + (shown < names.length ? ` +${names.length - shown} more` : '');
  while (shown > 1 && text().length > room) shown--;
  return text();
}

function section(title: string, rows: readonly string[], most: number = MOST_ROWS): string[] {
  const shown =
    rows.length > most ? [...rows.slice(0, most - 1), `  ... and ${rows.length - most + 1} more (see --json)`] : rows;
  return rows.length > 0 ? ['', title, ...shown] : [];
}

function sharedRows(placements: readonly Placement[]): string[] {
  const homes = new Map<string, Placement[]>();
  for (const each of placements.filter(({ taken }) => taken.length > 0)) {
    const root = each.source?.layer.root ?? '';
    homes.set(root, [...(homes.get(root) ?? []), each]);
  }
  const rows = [...homes].map(([root, held]) => ({
    root,
    repos: projectsHolding(held.flatMap(({ taken }) => taken.map(({ piece }) => piece))).length,
    names: held.map(({ cluster }) => cluster.id),
  }));
  const room = 64 - Math.max(...rows.map(({ root }) => root.length));
  return table(
    rows
      .sort((a, b) => b.repos - a.repos)
      .map(({ root, repos, names }) => [`${root}/`, count(repos, 'repo'), someNames(names, room)]),
    '  ',
  );
}

const leftApart = ({ placements }: AdoptionPlan): Placement[] => placements.filter(({ apart }) => apart.length > 0);

function apartRows(plan: AdoptionPlan): string[] {
  const room = 74 - Math.max(...leftApart(plan).map(({ cluster }) => cluster.id.length));
  const row = ({ cluster, apart, source }: Placement): string[] => {
    const lead = source ? 'differs in ' : 'no common version in ';
    return [cluster.id, lead + someNames(projectsHolding(apart), room - lead.length)];
  };
  return table(leftApart(plan).map(row), '  ');
}

function contextRows({ moved }: Applied): string[] {
  const rows = AGENT_IDS.flatMap((agent) => {
    const sizes = [...moved].flatMap(([{ survey }, { after }]) => {
      const [was, is] = [survey.before[agent], after?.[agent]];
      return was === undefined || is === undefined ? [] : [{ project: survey.project, was, is }];
    });
    const [grown] = sizes.toSorted((a, b) => b.is - b.was - (a.is - a.was));
    if (!grown) return [];
    const mean = (key: 'was' | 'is'): string =>
      formatBytes(Math.round(sizes.reduce((sum, each) => sum + each[key], 0) / sizes.length));
    const most = grown.is > grown.was ? `at most +${formatBytes(grown.is - grown.was)} (${grown.project})` : '';
    return [[AGENT_NAMES[agent], `${mean('was')} -> ${mean('is')}`, most]];
  });
  return table(rows, '  ');
}

function skippedRows(skipped: readonly Skipped[]): string[] {
  return skipped.map(({ root, findings }) => {
    const { path, message = '', fix = '' } = findings.find(({ severity }) => severity === 'error') ?? {};
    return item(`${basename(root)}: ${path ? `${path}: ` : ''}${message} ${fix}`.trimEnd());
  });
}

/** The command as it was typed, with `--yes` and these flags, so that following a hint loses no choice. */
function commandAgain({ valox, args, options }: Typed, added: Partial<Typed['options']> = {}): string {
  const given = { ...options, ...added };
  const flags = [
    ...(['source', 'branch', 'agents'] as const).flatMap((name) => (given[name] ? [`--${name}`, given[name]] : [])),
    ...(given.commit ? ['--commit'] : []),
    '--yes',
    ...(['take-shared', 'every-agent'] as const).flatMap((name) => (given[name] ? [`--${name}`] : [])),
    ...given.settle.flatMap((name) => ['--settle', name]),
  ];
  return `${valox} adopt ${[...args, ...flags].map(quoteArgument).join(' ')}`;
}

function nextSteps({ platform, plan, applied, branch, skipped }: Adoption, typed: Typed): string[] {
  // What this run settled is no drift any more.
  const again = (added: Partial<Typed['options']> = {}): string => commandAgain(typed, { settle: [], ...added });
  const moved = [...(applied?.moved.keys() ?? [])];
  const apart = leftApart(plan).find(({ source }) => source) ?? leftApart(plan)[0];
  const command = (purpose: string, line: string): string => withUnbroken(`  ${purpose}:`, line);
  const declined = new Set(moved.flatMap((each) => each.declined)).size;
  const newlyWired = moved.flatMap(({ survey }) => (survey.config ? [] : survey.agents));
  const steps = [
    applied?.unpushed &&
      command('Push the platform, which the repos pin', `git -C ${quoteArgument(platform.folder)} push`),
    branch && moved.length > 0 && item(`Review and merge the branch ${branch} in each repo.`),
    skipped.length > 0 && command('Mend what was skipped, then', again()),
    apart && command('Settle a drift', again({ settle: [apart.cluster.id] })),
    apart && '    (NAME=PROJECT picks that version; with no --yes you see each diff)',
    plan.placements.some(({ change }) => change === 'changed') &&
      command('Bring the other repos up to date', `${typed.valox} fleet update --affected`),
    moved.some(({ settings }) => Object.values(settings.withhold).flat().length > 0) &&
      command('Give every agent what only some read', again({ 'every-agent': true })),
    declined > 0 &&
      command(`Take the platform's ${count(declined, 'other shared source')}`, again({ 'take-shared': true })),
    newlyWired.length > 0 && item('Trust each repo when an agent asks: until then it may run no guards.'),
    ...trustSteps(newlyWired, typed.computer).map(item),
  ];
  return steps.flatMap((step) => step || []);
}

function findingsLines({ plan, skipped }: Adoption, isDone: boolean): string[] {
  const isSkipped = new Set(skipped.map(({ root }) => root));
  const moving = plan.projects.filter((each) => needsMoving(each) && !isSkipped.has(each.survey.root));
  const taken = new Set(moving.flatMap((each) => each.taken));
  const placements = plan.placements.map((each) => ({ ...each, taken: each.taken.filter((copy) => taken.has(copy)) }));
  const notes = moving.flatMap(({ survey }) => survey.notes.map((note) => item(`${survey.project}: ${note}.`)));
  const sharesNothing = moving.length > 0 && moving.every(({ settings }) => settings.policyOnly);
  return [
    ...(sharesNothing ? ['', 'Nothing is shared: each repo keeps its own rules, and gains the guards.'] : []),
    ...section(isDone ? 'Now shared:' : 'To be shared:', sharedRows(placements)),
    ...section('Left apart, as they are:', apartRows(plan)),
    ...section('Left in the repo:', notes, 3),
    ...section('Skipped:', skippedRows(skipped), Infinity),
  ];
}

function intoPlatform(lead: string, { platform, shownFolder }: Adoption): string {
  return withUnbroken(`${lead} into ${platform.isNew ? 'a new' : 'the'} platform at`, `${shownFolder},`);
}

export function planLines(adoption: Adoption): string[] {
  const { plan, branch } = adoption;
  const moving = count(plan.projects.filter(needsMoving).length, 'repo');
  return [
    intoPlatform(`Would move ${moving}`, adoption),
    `and commit each on ${branch ? `the branch ${branch}` : 'its current branch'}.`,
    ...findingsLines(adoption, false),
  ];
}

export function adoptionLines(adoption: Adoption, typed: Typed): string[] {
  const { plan, applied, resumed, branch } = adoption;
  const done = new Set([...resumed, ...[...(applied?.moved.keys() ?? [])].map(({ survey }) => survey.root)]).size;
  if (!applied && plan.projects.some(needsMoving))
    return [...planLines(adoption), '', withUnbroken('Nothing was changed. To go ahead:', commandAgain(typed))];
  const opening =
    done > 0
      ? [
          intoPlatform(`Moved ${count(done, 'repo')}`, adoption),
          `${done > 1 ? 'each ' : ''}with a commit on ${branch ? `the branch ${branch}` : 'its current branch'}.`,
        ]
      : ['No repo was changed.'];
  return [
    ...opening,
    ...findingsLines(adoption, true),
    ...section('Instructions in every session, for the average repo:', applied ? contextRows(applied) : [], Infinity),
    ...section('Left to do (--json has the details):', nextSteps(adoption, typed), Infinity),
  ];
}
