import { reads, runs, spawns, toolTable } from '../common/tool-calls.ts';

// Hooks call the shell tool `Bash` on Windows too; transcripts have its real names.
export const codexToolCall = toolTable(
  { Bash: runs, exec_command: runs, shell: runs, shell_command: runs, local_shell: runs, view_image: reads },
  (tool, input, os) => (tool.endsWith('spawn_agent') ? spawns(tool, input, os) : undefined),
);
