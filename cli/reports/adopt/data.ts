// All that `adopt` did or would do, for --json.
import { needsMoving } from '../../../authoring/adopt/plan/project.ts';
import { projectsHolding, type Piece } from '../../../authoring/adopt/model.ts';
import { shortDiff } from '../../../core/diff.ts';
import type { Adoption } from './screen.ts';

function placeData({ project, location }: Piece): object {
  return { project, path: location.path, line: location.in === 'lines' ? location.start + 1 : undefined };
}

export function adoptionData({ platform, plan, applied, skipped, resumed, branch }: Adoption): object {
  const skippedRoots = new Set(skipped.map(({ root }) => root));
  const repos = plan.projects
    .filter(({ survey }) => !skippedRoots.has(survey.root))
    .map((each) => {
      const { root, project, agents, before, notes } = each.survey;
      const { commit, cut, after, findings = [] } = applied?.moved.get(each) ?? {};
      const result = needsMoving(each)
        ? applied
          ? 'adopted'
          : 'planned'
        : resumed.includes(root)
          ? 'adopted'
          : 'current';
      const { settings, gains, declined } = each;
      return {
        root,
        project,
        result,
        agents,
        commit,
        cut,
        ...settings,
        gains,
        declined,
        context: { before, after },
        notes,
        findings,
      };
    });
  return {
    dryRun: !applied,
    platform: { folder: platform.folder, created: platform.isNew, commit: applied?.platformCommit },
    branch,
    shared: plan.placements.flatMap(({ cluster, source, change, taken }) =>
      source && taken.length > 0
        ? {
            id: cluster.id,
            path: source.fullPath,
            change,
            copies: taken.map(({ piece, kept, replaced }) => ({
              ...placeData(piece),
              keptLines: kept.length,
              replaced,
            })),
          }
        : [],
    ),
    apart: plan.placements.flatMap(({ cluster: { id, versions }, apart, source }) => {
      const [first] = versions;
      const left = versions
        .map(({ pieces }) => pieces.filter((piece) => apart.includes(piece)))
        .filter((pieces) => pieces.length > 0);
      const described = left.map((pieces) => ({
        projects: projectsHolding(pieces),
        copies: pieces.map(placeData),
        diff: shortDiff(first.draft.text, pieces[0]?.text ?? '', [
          source?.fullPath ?? id,
          pieces[0]?.location.path ?? id,
        ]),
      }));
      return apart.length > 0 ? { id, path: source?.fullPath, versions: described } : [];
    }),
    repos: [...repos, ...skipped.map(({ root, findings }) => ({ root, result: 'skipped', findings }))],
  };
}
