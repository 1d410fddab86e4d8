import { createPlatform } from '../../authoring/init.ts';
import { count, quoteArgument } from '../../core/text.ts';
import { realPath } from '../../host/files.ts';
import { expandPath, rememberPlatform } from '../../wiring/platform/registry.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  summary: 'Create a platform: the git repo that holds your rules',
  args: { '<dir>': 'a new or empty folder' },
  options: { empty: { help: 'leave out the starter content' } },
  writes: true,
  agentsMayRun: true,
  examples: ['valox init ~/agent-rules', 'valox init team-rules --empty'],
  async run({ args: [typed = ''], options: { empty }, cwd, dryRun, computer, valox }) {
    const folder = expandPath(typed, cwd, computer);
    const files = await createPlatform(folder, { empty, dryRun });
    const data = { platform: folder, files, dryRun };
    if (dryRun) return { data, lines: [`Would create a platform at ${folder}:`, ...files.map((path) => `  ${path}`)] };

    const isDefault = rememberPlatform(realPath(folder) ?? folder, computer);
    const source = isDefault ? '' : ` --source ${quoteArgument(folder)}`;
    const lines = [
      `Created a platform at ${folder} and committed ${count(files.length, 'file')}.${isDefault ? ' It is now your default.' : ''}`,
      '',
      `Bring in rules you have:  ${valox} import REPO --project NAME${source}`,
      `Wire a repo:              ${valox} install REPO${source}`,
    ];
    return { data: { ...data, default: isDefault }, lines };
  },
});
