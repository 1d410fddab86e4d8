import { AGENTS } from '../../core/agents.ts';
import { driftLine } from '../../core/findings.ts';
import { diagnose } from '../../doctor/diagnose.ts';
import { subfolderGap } from '../../marketplace/subfolder-gap.ts';
import { readRepoConfig, requireWiredRoot } from '../../wiring/repo/config.ts';
import { interruptedRoot } from '../../wiring/transaction.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  summary: 'Report drift, one line each with its fix (silent when there is none)',
  details: 'Beyond parity, it looks at what only this machine can tell. Agents run it at the start of each session.',
  agentsMayRun: true,
  examples: ['valox doctor', 'valox doctor --json'],
  async run({ cwd, computer, valox, json, interactive }) {
    const root = interruptedRoot(cwd) ?? requireWiredRoot(cwd);
    const { findings } = await diagnose({ root, computer });
    if (findings.length === 0) {
      // It is no drift, so a script's doctor stays silent.
      const { agents } = readRepoConfig(root);
      const gap = subfolderGap(computer, agents);
      const notes = gap ? [`note: ${gap} \`${valox} marketplace install\` covers that.`] : [];
      for (const { name, lostInSubfolder: lost } of agents.map((agent) => AGENTS[agent]))
        if (lost) notes.push(`note: ${name} has no ${lost} when it starts in a subfolder. Start it in ${root}.`);
      return { lines: interactive ? ['No drift.', ...notes] : [], data: { notes } };
    }
    return {
      findings: json ? findings : [],
      lines: findings.map((finding) => `${finding.severity}: ${driftLine(finding, valox)}`),
      // What a person loosened on purpose is shown, and is not drift.
      exitCode: findings.every(({ code }) => code === 'machine-loosens') ? 0 : 1,
    };
  },
});
