import { ValoxError } from '../../core/findings.ts';
import { count } from '../../core/text.ts';
import { buildMarketplace, describeOrigin, type Build } from '../../marketplace/build.ts';
import { writeMarketplace } from '../../marketplace/folder.ts';
import { installPlugin, uninstallPlugin } from '../../marketplace/install.ts';
import { PLUGIN_ID } from '../../marketplace/registration.ts';
import { expandPath } from '../../wiring/platform/registry.ts';
import { defineCommand, type CommandGroup } from '../command.ts';

const SOURCE_OPTIONS = {
  source: { value: 'PATH|URL', help: 'the platform (default: yours, or the starter content while you have none)' },
  ref: { value: 'REF', help: "a branch, tag, commit or semver range of tags (default: the platform's HEAD)" },
} as const;

function contents(build: Build): string {
  const { skills, subagents } = build.sources;
  return `It holds ${count(skills.length, 'skill')}, ${count(subagents.length, 'subagent')} and the hooks, from ${describeOrigin(build)}.`;
}

function facts({ version, from, sources }: Build): object {
  const names = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
  return { plugin: PLUGIN_ID, version, ...from, skills: names(sources.skills), subagents: names(sources.subagents) };
}

const build = defineCommand({
  summary: 'Build the Claude Code plugin, in a local directory marketplace',
  options: { out: { value: 'DIR', help: 'the folder to build into (required)' }, ...SOURCE_OPTIONS },
  writes: true,
  agentsMayRun: true,
  examples: ['valox marketplace build --out ./marketplace'],
  async run({ options: { out, source, ref }, cwd, computer, dryRun }) {
    if (!out) throw new ValoxError('The build needs a folder.', 'Run `valox marketplace build --out DIR`.');
    const folder = expandPath(out, cwd, computer);
    const built = await buildMarketplace({ cwd, computer, source, ref });
    const changed = await writeMarketplace(folder, built.files, computer, dryRun);
    return {
      lines: [`${dryRun ? 'Would build' : 'Built'} ${PLUGIN_ID} ${built.version} in ${folder}.`, contents(built)],
      findings: built.findings,
      data: { ...facts(built), folder, changed },
    };
  },
});

const install = defineCommand({
  summary: 'Install or refresh the plugin for Claude Code on this machine',
  details:
    "It gives Claude Code the guards in sessions started in a subfolder, where it reads no repo's settings, and in unwired repos.",
  options: { ...SOURCE_OPTIONS, force: { help: 'replace another marketplace named "valox"' } },
  writes: true,
  examples: ['valox marketplace install', 'valox marketplace install --source ~/rules'],
  async run({ options: { source, ref, force }, cwd, computer, dryRun }) {
    const {
      build: built,
      findings,
      ...change
    } = await installPlugin({ cwd, computer, source, ref }, { force, dryRun });
    const name = `${PLUGIN_ID} ${built.version}`;
    const lines = change.changed
      ? [
          `${dryRun ? 'Would install' : 'Installed'} ${name} in ${change.folder}.`,
          contents(built),
          ...change.edited.map((path) => `${dryRun ? 'Would register' : 'Registered'} it in ${path}.`),
          'New Claude Code sessions load it. Run this again after you change the platform or upgrade Valox.',
        ]
      : [`${name} is installed and up to date.`];
    return { lines, findings, data: { ...facts(built), ...change } };
  },
});

const uninstall = defineCommand({
  summary: 'Remove the plugin from Claude Code on this machine',
  writes: true,
  examples: ['valox marketplace uninstall'],
  async run({ computer, dryRun }) {
    const change = await uninstallPlugin(computer, dryRun);
    const verb = dryRun ? 'Would remove' : 'Removed';
    const lines = change.changed
      ? [`${verb} ${PLUGIN_ID}.`, ...change.edited.map((path) => `${verb} its entries from ${path}.`)]
      : [`${PLUGIN_ID} is not installed.`];
    return { lines, data: change };
  },
});

export default {
  summary: 'Build, install or remove the Claude Code plugin',
  commands: { build, install, uninstall },
} satisfies CommandGroup;
