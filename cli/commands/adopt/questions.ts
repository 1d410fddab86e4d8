// What `adopt` needs a person to choose, from the command line or at a terminal.
import { sourceDraft } from '../../../authoring/adopt/pieces/files.ts';
import { hasDrift } from '../../../authoring/adopt/plan/outcomes.ts';
import { extraLines, type Clustered } from '../../../authoring/adopt/plan/clusters.ts';
import { projectsHolding, type Choice, type Version } from '../../../authoring/adopt/model.ts';
import { ValoxError } from '../../../core/findings.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { count } from '../../../core/text.ts';
import { editInEditor } from '../../../host/git/editor.ts';
import type { DriftQuestion } from '../../views/drift-picker.tsx';
import { loadViews } from '../../views/load.ts';

/** Reads each `--settle ID` or `--settle ID=PROJECT`. */
export function settledChoices(typed: readonly string[], clusters: readonly Clustered[]): Map<string, Choice> {
  return new Map(
    typed.map((each) => {
      const [name = '', project] = each.split(/=(.*)/);
      const cluster = clusters.find(({ id }) => id === name) ?? clusters.find(({ id }) => id.endsWith(`/${name}`));
      if (!cluster) {
        const near = didYouMean(
          name,
          clusters.filter(hasDrift).map(({ id }) => id),
        );
        throw new ValoxError(
          `No repo here has a copy of "${name}" to settle.${near}`,
          'Run adopt with --dry-run to see what is apart.',
        );
      }
      const holders = ({ pieces }: Version): string[] => projectsHolding(pieces);
      const take = cluster.versions.find((version) => project === undefined || holders(version).includes(project));
      if (take) return [cluster.id, { take }];
      throw new ValoxError(
        `"${project}" has no copy of ${cluster.id}.`,
        `Name one of ${cluster.versions.flatMap(holders).join(', ')}.`,
      );
    }),
  );
}

function describeVersion(version: Version, first: Version): string {
  if (version === first)
    return version.source
      ? 'in the platform'
      : projectsHolding(version.pieces).length > 1
        ? 'the most common'
        : 'the shortest';
  const extra = extraLines(first.draft, version.draft);
  return extra ? `adds ${count(extra.length, 'line')}` : 'differs';
}

function driftQuestion({ id, versions }: Clustered, position: string): DriftQuestion {
  return {
    title: id,
    position,
    versions: versions.map((version) => ({
      text: (version.draft.scope ? `(${version.draft.scope})\n` : '') + version.draft.text,
      holders: projectsHolding(version.pieces),
      note: describeVersion(version, versions[0]),
    })),
  };
}

/** Undefined when the person quits. */
export async function askAboutEachDrift(clusters: readonly Clustered[]): Promise<Map<string, Choice> | undefined> {
  const { askAboutDrift } = await loadViews();
  const choices = new Map<string, Choice>();
  for (const [at, cluster] of clusters.entries()) {
    while (!choices.has(cluster.id)) {
      const answer = await askAboutDrift(driftQuestion(cluster, `${at + 1} of ${clusters.length}`));
      if (answer.action === 'quit') return undefined;
      if (answer.action === 'rest') return choices;
      const take = 'version' in answer ? cluster.versions[answer.version] : undefined;
      if (!take || answer.action === 'pick') choices.set(cluster.id, take ? { take } : 'apart');
      else {
        // An editor that fails, or a text that the platform would refuse, leads back to the question.
        const edited = editInEditor(take.draft.editable ?? take.draft.text, `${cluster.name}.md`);
        if (edited?.trim() && sourceDraft(take.draft.files(cluster.name, edited)))
          choices.set(cluster.id, { take, edited: `${edited.trimEnd()}\n` });
      }
    }
  }
  return choices;
}
