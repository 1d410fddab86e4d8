import { hasErrors } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { syncRepo } from '../../wiring/repo/sync.ts';
import { defineCommand } from '../command.ts';
import { writtenData, writtenLines } from '../reports/written.ts';

export default defineCommand({
  summary: 'Render this repo again at its pin',
  details:
    "It needs no platform or network, and also sets up the git hooks and machine rules of this clone. In a merge or rebase it settles the conflicts in Valox's files.",
  options: {
    force: { personOnly: true, help: 'undo hand edits to managed files, saving a copy of each' },
    pin: { personOnly: true, value: 'COMMIT', help: 'in a merge of two unrelated pins, the one to keep' },
  },
  writes: true,
  agentsMayRun: true,
  examples: ['valox sync', 'valox sync --force'],
  async run({ options, cwd, computer, dryRun }) {
    const result = await syncRepo(cwd, { force: options.force, pin: options.pin, computer, dryRun });
    const { config, findings, steps, deliveries } = result;
    const pin = shortId(config.commit);
    const inSync =
      steps.length === 0 ? `Already in sync with ${pin}.` : dryRun ? `Not in sync with ${pin}.` : `Synced to ${pin}.`;
    return {
      findings,
      lines: [
        hasErrors(findings) ? `Everything else ${dryRun ? 'can be synced' : 'is in sync'} with ${pin}.` : inSync,
        ...writtenLines(result, dryRun),
      ],
      data: { commit: config.commit, deliveries, ...writtenData(result, dryRun) },
    };
  },
});
