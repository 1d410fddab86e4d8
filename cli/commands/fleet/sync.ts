import { hasErrors, runnableFix } from '../../../core/findings.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { count } from '../../../core/text.ts';
import { exists } from '../../../host/files.ts';
import { findWiredRepos } from '../../../wiring/fleet/find.ts';
import { thrownFindings, type FleetRow } from '../../../wiring/fleet/jobs.ts';
import { platformsNamedBy, useCommand } from '../../../wiring/platform/named.ts';
import { defaultPlatform, expandPath, rememberRepo } from '../../../wiring/platform/registry.ts';
import type { WriteOptions } from '../../../wiring/repo/converge.ts';
import { syncRepo } from '../../../wiring/repo/sync.ts';
import { defineCommand } from '../../command.ts';
import { repoFindings, repoLabels, totalsLine, withWarningsFolded } from '../../reports/fleet.ts';
import { table } from '../../reports/table.ts';

interface SyncRow extends FleetRow {
  /** What was written: the number of managed files, and each part of the clone's own set-up. */
  changed: string[];
}

async function syncOne(root: string, options: WriteOptions): Promise<SyncRow> {
  try {
    const { config, steps, cloneChanges, savedCopies, findings } = await syncRepo(root, options);
    if (!options.dryRun) rememberRepo(root, options.computer);
    const changed = [...(steps.length > 0 ? [count(steps.length, 'file')] : []), ...cloneChanges];
    const result = hasErrors(findings) ? 'drifted' : changed.length > 0 ? 'synced' : 'current';
    return { root, result, project: config.project, pin: config.commit, changed, savedCopies, findings };
  } catch (thrown) {
    return { root, result: 'skipped', changed: [], findings: thrownFindings(thrown) };
  }
}

export default defineCommand({
  summary: 'Run `valox sync` in every wired repo, which sets up its git hooks and machine rules',
  details: 'It needs no platform or network, and moves no pin. The other fleet commands know these repos from then on.',
  args: { '[roots...]': 'repos, or folders that hold them (default: the repos that this computer has wired)' },
  options: { force: { help: 'undo hand edits to managed files, saving a copy of each' } },
  writes: true,
  examples: ['valox fleet sync ~/work', 'valox fleet sync --dry-run'],
  async run({ args, options: { force }, cwd, computer, dryRun, json, valox }) {
    const repos = findWiredRepos(
      args.map((root) => expandPath(root, cwd, computer)),
      computer,
    );
    const labels = repoLabels(repos);
    const rows: SyncRow[] = [];
    for (const root of repos) rows.push(await syncOne(root, { computer, dryRun, force }));
    const findings = rows.flatMap((row, index) => repoFindings(row, labels[index] ?? row.root));
    const cells = rows.map(({ result, pin = '', changed }, index) => [
      labels[index] ?? '',
      dryRun && result === 'synced' ? 'to sync' : result,
      shortId(pin),
      changed.join('; '),
    ]);
    const [named] = exists(defaultPlatform(computer)) ? [] : platformsNamedBy(repos, computer);
    return {
      findings: json ? findings : withWarningsFolded(findings),
      lines: [
        ...table([['REPO', 'RESULT', 'PIN', 'CHANGES'], ...cells]),
        ...rows.flatMap(({ savedCopies = [] }) => savedCopies.map((path) => `Saved a copy: ${path}`)),
        totalsLine(rows, dryRun),
        ...(named
          ? [runnableFix(`You have no default platform yet. Set it with \`${useCommand(named)}\`.`, valox)]
          : []),
      ],
      data: { dryRun, repos: rows },
    };
  },
});
