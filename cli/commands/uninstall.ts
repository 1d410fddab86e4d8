import { uninstallRepo } from '../../wiring/repo/uninstall.ts';
import { defineCommand } from '../command.ts';
import { removedLines, writtenData } from '../reports/written.ts';

export default defineCommand({
  summary: 'Remove Valox from this repo, and give your own files back as they were',
  details: 'The rules, skills, subagents and MCP servers go too. `valox eject` leaves them as plain files.',
  options: { force: { help: 'remove hand-edited managed files too, saving a copy of each' } },
  writes: true,
  examples: ['valox uninstall --dry-run', 'valox uninstall'],
  async run({ options, cwd, computer, dryRun }) {
    const result = await uninstallRepo(cwd, { force: options.force, computer, dryRun });
    return {
      findings: result.findings,
      lines: [`${dryRun ? 'Would remove' : 'Removed'} Valox from ${result.root}`, ...removedLines(result, dryRun)],
      data: { root: result.root, ...writtenData(result, dryRun) },
    };
  },
});
