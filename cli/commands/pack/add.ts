import { incomingPack } from '../../../authoring/packs/incoming.ts';
import { requireFreeName, requireTakers, withPack } from '../../../authoring/packs/plan.ts';
import { describeCost, reviewPack } from '../../../authoring/packs/review.ts';
import { packWrites, writePack } from '../../../authoring/packs/write.ts';
import { locatePlatform, wiredProject } from '../../../authoring/platform.ts';
import { platformScope } from '../../../authoring/scope.ts';
import { requireWorkTree } from '../../../authoring/work-tree.ts';
import { hasErrors } from '../../../core/findings.ts';
import { withoutCredentials } from '../../../core/repo/source-address.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { scenarioFindings } from '../../../evals/scenarios/lint.ts';
import { asWriter } from '../../../host/transaction/index.ts';
import { defineCommand } from '../../command.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { describeContents, nextSteps } from '../../reports/pack.ts';
import { abbreviateNames } from '../../reports/proposals.ts';
import { table } from '../../reports/table.ts';
import { listOption, PART_OPTIONS } from './options.ts';

const SHAPES = { platform: 'a layer of another platform', plugin: 'a Claude Code plugin', skills: 'a skills repo' };

/** The last part of the address that is not git's own. */
function defaultName(url: string, path: string | undefined): string {
  const address = path && path !== 'shared' ? path : withoutCredentials(url).replace(/[/\\]*(\.git)?[/\\]*$/, '');
  return address.replace(/^.*[/\\:]/, '').replace(/^\.+/, '');
}

export const add = defineCommand({
  summary: "Copy a skills repo, a Claude Code plugin or another platform's shared/ into the platform",
  details: 'Nothing of it is run. It must pass the lint, and it is staged for you to read and commit.',
  args: { '<url>': 'a git URL, or the folder of a git repo' },
  options: {
    ref: { value: 'REF', help: 'a branch, tag, commit or range of tags (default: its default branch)' },
    name: { value: 'NAME', help: "its folder under groups/ (default: the repo's name)" },
    path: { value: 'DIR', help: 'its folder in that repo, such as one plugin of a marketplace' },
    ...PART_OPTIONS,
    for: { value: 'PROJECTS', repeats: true, help: 'the projects that take it (default: every project)' },
    source: SOURCE_OPTION,
  },
  writes: true,
  examples: [
    'valox pack add https://github.com/obra/superpowers',
    'valox pack add https://github.com/anthropics/skills --name testing --only webapp-testing --for shop,blog',
    'valox pack add git@github.com:acme/agent-rules.git --name acme --ref ^2',
  ],
  run({ args: [url = ''], options, cwd, computer, dryRun, valox }) {
    const platform = locatePlatform(cwd, options.source, computer);
    const path = options.path?.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '') || undefined;
    const name = options.name ?? defaultName(url, path);
    const [only, except] = [listOption('only', options.only), listOption('except', options.except)];
    const projects = listOption('for', options.for);

    return asWriter(platformScope(platform, computer), dryRun, async () => {
      const tree = requireWorkTree(platform);
      requireFreeName(platform, tree, name);
      requireTakers(tree, projects ?? [], wiredProject(cwd));
      const origin = { url, ref: options.ref || undefined, path, only, except };
      const typed = [...(only ?? []), ...(except ?? [])];
      const { layer, record, shape, present, ...incoming } = await incomingPack(tree, {
        name,
        origin,
        typed,
        base: cwd,
        computer,
      });
      const after = withPack(tree, name, layer, projects);
      const { changes, cost, ...review } = await reviewPack(platform, tree, after, name, scenarioFindings);
      const findings = [...incoming.findings, ...review.findings];
      const data = {
        platform,
        name,
        ...record,
        files: undefined,
        shape,
        projects: projects ?? null,
        changes,
        present,
        cost,
        dryRun,
      };
      if (hasErrors(findings))
        return {
          findings: findings.filter(({ severity }) => severity === 'error'),
          data: { ...data, added: false },
          lines: ['Nothing was added.'],
        };
      if (!dryRun) writePack(platform, packWrites(platform, tree, after, name), computer);

      const takers = projects?.map((project) => (tree.projects.has(project) ? project : `${project} (a new project)`));
      const rows = [
        ['From', `${record.url}${path ? `, ${path}/` : ''} at ${shortId(record.commit)}: ${SHAPES[shape]}`],
        ['Licence', record.licence ?? 'none stated'],
        ['Holds', describeContents(layer)],
        ...(present.length > 0 ? [['Left out', `${abbreviateNames(present)}, of which you have the very same`]] : []),
        ['For', takers ? abbreviateNames(takers) : 'every project'],
        ['A repo pays', describeCost(cost)],
      ];
      return {
        findings,
        data: { ...data, added: !dryRun },
        lines: [
          `${dryRun ? 'Would add' : 'Added'} the pack ${name} as ${layer.root}/.`,
          ...table(rows, '  '),
          ...(dryRun ? [] : nextSteps(platform, 'Add a pack', valox)),
        ],
      };
    });
  },
});
