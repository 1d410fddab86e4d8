import type { AgentId } from '../../core/agents.ts';
import type { Choices } from '../../core/repo/manifest.ts';
import type { RepoView } from '../../core/repo/outputs.ts';
import { chooseLayout } from '../../renderers/index.ts';
import { chooseIgnoreFiles } from '../../renderers/tool-ignores.ts';
import { viewWithout, type InstructionFiles } from './git-view.ts';

/** What a sync would choose now. `own` shows the repo with everything of Valox's taken out. */
export function chooseFor(own: RepoView, agents: readonly AgentId[], { personal }: InstructionFiles): Choices {
  return { layout: chooseLayout(viewWithout(own, personal), agents), ignoreFiles: chooseIgnoreFiles(own) };
}
