import type { Proposal } from '../../authoring/proposals.ts';
import { formatCost } from '../../core/sources/cost.ts';
import { count, quoteArgument } from '../../core/text.ts';

const MOST_NAMES = 6;
const MOST_VARIANTS = 5;

export function abbreviateNames(names: readonly string[]): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

const promoteName = ({ from, kind, name }: Pick<Proposal, 'from' | 'kind' | 'name'>): string =>
  quoteArgument(`${from}/${kind === 'rules' ? '' : `${kind}/`}${name}`);

function adviceLines(
  { advice, kind, name, from, projects, identical, variants, cost }: Proposal,
  projectCount: number,
  command: (source: string) => string,
): string[] {
  if (advice === 'shared') {
    const [original, ...copies] = identical;
    return [
      ...(copies.length > 0 ? [`  the same as ${original}: ${abbreviateNames(copies)}`] : []),
      '  It is in shared/ (L1), so any other copy arrives as well. Delete those, or keep only what differs.',
    ];
  }
  const lacking = projectCount - projects.length;
  const price =
    lacking > 0
      ? `It would add ${formatCost(cost)} to every session of ${count(lacking, 'other project')}.`
      : 'Every project has it already.';
  const first = variants.length > 0 ? 'Make the copies the same, then run' : 'Run';
  return [
    `  ${advice === 'promote' ? 'Belongs in shared/ (L1).' : 'Might belong in shared/ (L1).'} ${price}`,
    `  ${first}: ${command(promoteName({ from, kind, name }))}`,
    ...(variants.length > 0 ? ['  With --replace, that version wins over the others.'] : []),
    ...(lacking > 0 ? ['  With --to GROUP, only the projects that have it take it.'] : []),
  ];
}

/** One line for each of the first few, with the command that settles it. */
export function briefProposalLines(proposals: readonly Proposal[], command: (source: string) => string): string[] {
  const lines = proposals.slice(0, MOST_VARIANTS).map((proposal) => {
    const { advice, name, projects, variants } = proposal;
    const state = variants.length > 0 ? `${variants.length + 1} versions` : 'identical';
    const settle = command(promoteName(proposal) + (variants.length > 0 ? ' --replace' : ''));
    return `  ${name}: in ${projects.length}, ${state}. ${advice === 'shared' ? 'It is in shared/ too.' : settle}`;
  });
  const rest = proposals.length - lines.length;
  const more = rest > 0 ? [`  And ${rest} more.`] : [];
  return lines.length > 0 ? ['', 'Held more than once (--json has the diffs):', ...lines, ...more] : [];
}

/** `command` gives the command line that promotes a source. */
export function proposalLines(
  proposals: readonly Proposal[],
  projectCount: number,
  command: (source: string) => string,
): string[] {
  return proposals.flatMap((proposal) => {
    const { kind, name, projects, variants } = proposal;
    const state = variants.length === 0 ? 'identical' : `nearly identical, in ${variants.length + 1} versions`;
    const hidden = variants.length - MOST_VARIANTS;
    return [
      '',
      `${name} (${kind.slice(0, -1)}): in ${projects.length} of ${projectCount} (${abbreviateNames(projects)}), ${state}`,
      ...variants
        .slice(0, MOST_VARIANTS)
        .flatMap(({ paths, likeness, diff }) => [
          `  ${Math.round(likeness * 100)}% the same words: ${abbreviateNames(paths)}`,
          ...diff.split('\n').map((line) => `    ${line}`),
        ]),
      ...(hidden > 0 ? [`  ${count(hidden, 'more version')}; --json has them all.`] : []),
      ...adviceLines(proposal, projectCount, command),
    ];
  });
}
