import { WIRED } from '../../core/repo/outputs.ts';
import { manifestPaths } from '../../core/repo/manifest.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { groupRoot } from '../../core/sources/layers.ts';
import { count } from '../../core/text.ts';
import { openDisk } from '../../wiring/repo/disk.ts';
import { checkParity, type Inspected } from '../../wiring/repo/parity.ts';
import { requireWiredRoot } from '../../wiring/repo/config.ts';
import { interruptedRoot } from '../../wiring/transaction.ts';
import { defineCommand } from '../command.ts';
import { githubAnnotation } from '../reports/annotations.ts';

function passLines({ config, manifest, compiled, proof }: Inspected): string[] {
  const files = count(manifestPaths(manifest).length, 'managed file');
  const rules = count(compiled.sources.rules.length, 'rule');
  const layer = `consumers/${config.project}/`;
  const { projectTree, groupTrees } = compiled.pinned.snapshot;
  const groups = [...groupTrees.keys()].map((name) => `${groupRoot(name)}/`);
  const link = [
    projectTree ? `${layer} belongs to the pin` : `the pin has no ${layer}`,
    ...(groups.length > 0 ? [`the pin has this ${groups.join(', ')}`] : []),
  ].join(' and that ');
  return [
    `PASS: ${files} match ${proof.rendered ? 'the pin' : 'the manifest for'} ${shortId(config.commit)}, delivering ${rules} to ${config.agents.join(', ')}.`,
    '  The shared sources are proved by their hashes from the pin.',
    proof.projectLink
      ? `  The platform confirms that ${link}.`
      : `  NOT RUN: confirming that ${link}, which needs the platform.`,
    ...(proof.rendered
      ? []
      : [
          `  NOT RUN: a fresh render, as another build (${config.build}) made these files. \`node ${WIRED.cli} check\` does it.`,
        ]),
    ...(proof.ignoreRules
      ? []
      : ['  NOT RUN: looking for managed files that git ignores, as git cannot read this folder as a repo.']),
  ];
}

export default defineCommand({
  summary: 'Fail unless this repo matches its pin (the parity gate; never writes)',
  agentsMayRun: true,
  examples: ['valox check', 'valox check -C ../shop --json'],
  run({ cwd, computer, valox }) {
    const { findings, repo } = checkParity(openDisk(interruptedRoot(cwd) ?? requireWiredRoot(cwd)), computer);
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    const annotations =
      computer.env.GITHUB_ACTIONS === 'true' ? findings.map((finding) => githubAnnotation(finding, valox)) : [];
    return {
      findings,
      lines: [
        ...annotations,
        ...(repo && errors === 0
          ? passLines(repo)
          : [`FAIL: ${count(errors, 'problem')} between this repo and its pin.`]),
      ],
      data: repo && {
        commit: repo.config.commit,
        project: repo.config.project,
        proof: repo.proof,
        deliveries: repo.deliveries,
      },
    };
  },
});
