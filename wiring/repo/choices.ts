// The decisions that depend on the user's own files, as a sync would make them now.
import type { AgentId } from '../../core/agents.ts';
import { ownView } from '../../core/plan/plan.ts';
import type { RepoConfig } from '../../core/repo/config.ts';
import type { Layout } from '../../core/repo/layout.ts';
import type { Choices, Manifest } from '../../core/repo/manifest.ts';
import type { Output, RepoView } from '../../core/repo/outputs.ts';
import { chooseIgnoreFiles } from '../../renderers/guest/index.ts';
import { chooseLayout } from '../../renderers/index.ts';
import { detectCiHost, noGateFinding } from './ci-host.ts';
import { renderPin, wantedOutputs, type Compiled } from './compile.ts';
import type { RepoDisk } from './disk.ts';
import { incidentallyIgnored, tracksOwnFile, viewWithout, type InstructionFiles } from './git-view.ts';
import { privateLayout, privateOutputs } from './private/index.ts';
import type { Runtime } from './runtime.ts';

interface Situation {
  disk: RepoDisk;
  last: Manifest;
  compiled: Compiled;
  config: RepoConfig;
  instructions: InstructionFiles;
  runtime: Runtime;
}

/** `own` shows the repo with everything of Valox's taken out. */
export function chooseLayoutFor(own: RepoView, agents: readonly AgentId[], { personal }: InstructionFiles): Layout {
  return chooseLayout(viewWithout(own, personal), agents);
}

export function chooseToolFiles(root: string, own: RepoView, outputs: readonly Output[]): string[] {
  // Where the manifest was lost, `own` still shows Valox's scripts.
  const others = viewWithout(
    own,
    outputs.map(({ path }) => path),
  );
  return chooseIgnoreFiles(own, outputs, (glob) => tracksOwnFile(root, others, glob));
}

export function chooseAndRender(situation: Situation): { choices: Choices; wanted: ReturnType<typeof wantedOutputs> } {
  const { disk, last, compiled, config, instructions, runtime } = situation;
  const own = ownView(disk, last);
  const layout = chooseLayoutFor(own, config.agents, instructions);
  const draft = compiled.draftOver && true;
  if (config.private) {
    const hidden = privateLayout(disk.root, layout, config.agents);
    const rendered = renderPin(compiled, config.agents, hidden, runtime);
    const wanted = privateOutputs(rendered, config.agents, hidden, disk, last);
    return { choices: { layout: hidden, ci: 'none', draft, ignoreFiles: [] }, wanted };
  }
  const pin = renderPin(compiled, config.agents, layout, runtime);
  const setCi = config.ci ?? compiled.platformConfig.ci;
  const ci = setCi ?? detectCiHost(disk.root, own, last);
  if (!setCi && ci === 'none' && last.ci !== 'none') pin.findings.push(noGateFinding());

  const choices: Choices = { layout, ci, draft, ignoreFiles: chooseToolFiles(disk.root, own, pin.outputs) };
  const wanted = wantedOutputs(pin, choices, disk, last);
  const unignored = incidentallyIgnored(
    disk,
    wanted.outputs.map(({ path }) => path),
    last.unignored ?? [],
  );
  if (unignored.length === 0) return { choices, wanted };
  return { choices: { ...choices, unignored }, wanted: wantedOutputs(pin, { ...choices, unignored }, disk, last) };
}
