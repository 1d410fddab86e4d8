import { ejectRepo } from '../../wiring/repo/eject/index.ts';
import { defineCommand } from '../command.ts';
import { removedLines, writtenData } from '../reports/written.ts';

export default defineCommand({
  summary: 'Remove Valox from this repo, and leave all that its agents are told as plain files',
  details:
    'Rules, skills, subagents, commands and MCP servers stay, with your edits. It needs no platform, and commits nothing.',
  writes: true,
  examples: ['valox eject --dry-run', 'valox eject'],
  async run({ cwd, computer, dryRun }) {
    const result = await ejectRepo(cwd, { computer, dryRun });
    return {
      findings: result.findings,
      lines: [
        `${dryRun ? 'Would remove' : 'Removed'} Valox from ${result.root}`,
        "Its rules, skills, subagents, commands and MCP servers stay, as the repo's own files.",
        ...removedLines(result, dryRun),
      ],
      data: { root: result.root, ...writtenData(result, dryRun) },
    };
  },
});
