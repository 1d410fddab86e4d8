import { shortId } from '../../../core/snapshot/objects.ts';
import { count } from '../../../core/text.ts';
import { requireBranchName } from '../../../wiring/fleet/commit.ts';
import { findReposToLeave, leaveAndCommit, type LeftRow, type WayOut } from '../../../wiring/fleet/leave.ts';
import { expandPath } from '../../../wiring/platform/registry.ts';
import { defineCommand, type Invocation, type Outcome } from '../../command.ts';
import { repoFindings, repoLabels, totalsLine, withWarningsFolded } from '../../reports/fleet.ts';
import { table } from '../../reports/table.ts';
import { writtenData } from '../../reports/written.ts';

const ROOTS = { '[roots...]': 'repos, or folders that hold them (default: the repos that this computer has wired)' };
const COMMIT_OPTIONS = {
  commit: { help: 'commit the change, and nothing else, in each repo' },
  branch: { value: 'NAME', help: 'switch each repo to this new branch, and commit there' },
} as const;

async function leaveAll(
  way: WayOut,
  { commit, branch, force }: { commit: boolean; branch?: string; force?: boolean },
  { args, cwd, computer, dryRun, json }: Omit<Invocation, 'options'>,
): Promise<Outcome> {
  if (branch !== undefined) requireBranchName(branch, cwd);
  const commitOptions = commit || branch !== undefined ? { branch } : undefined;
  const repos = findReposToLeave(
    args.map((root) => expandPath(root, cwd, computer)),
    computer,
  );
  const rows: LeftRow[] = [];
  for (const root of repos) rows.push(await leaveAndCommit(root, way, { computer, dryRun, force }, commitOptions));
  const labels = repoLabels(repos);
  const findings = rows.flatMap((row, index) => repoFindings(row, labels[index]!));
  const cells = rows.map(({ result, steps, commit: id }, index) => [
    labels[index]!,
    dryRun && result !== 'skipped' ? `to ${way}` : result,
    [steps.length > 0 && count(steps.length, 'file'), id && `committed ${shortId(id)}`].filter(Boolean).join('; '),
  ]);
  return {
    findings: json ? findings : withWarningsFolded(findings),
    lines: [
      ...table([['REPO', 'RESULT', 'CHANGES'], ...cells]),
      ...rows.flatMap(({ savedCopies }) => savedCopies.map((path) => `Saved a copy: ${path}`)),
      totalsLine(rows, dryRun),
    ],
    data: {
      dryRun,
      repos: rows.map((row) => ({ ...row, steps: undefined, ...writtenData(row, dryRun) })),
    },
  };
}

export const eject = defineCommand({
  summary: 'Run `valox eject` in every wired repo, which leaves the rules as plain files',
  args: ROOTS,
  options: COMMIT_OPTIONS,
  writes: true,
  examples: ['valox fleet eject ~/work --dry-run', 'valox fleet eject ~/work --branch without-valox'],
  run: (invocation) => leaveAll('eject', invocation.options, invocation),
});

export const uninstall = defineCommand({
  summary: 'Run `valox uninstall` in every wired repo, which takes the rules out too',
  args: ROOTS,
  options: { force: { help: 'remove hand-edited managed files too, saving a copy of each' }, ...COMMIT_OPTIONS },
  writes: true,
  examples: ['valox fleet uninstall ~/work --dry-run', 'valox fleet uninstall shop blog --commit'],
  run: (invocation) => leaveAll('uninstall', invocation.options, invocation),
});
