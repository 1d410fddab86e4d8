import { runsIn, searches, toolTable } from '../common/tool-calls.ts';

export const claudeToolCall = toolTable({ Grep: searches(false) }, (tool, input, os) =>
  // Monitor can also watch something that is not a command.
  tool === 'Monitor' && input.command !== undefined ? runsIn('bash')(tool, input, os) : undefined,
);

/** A formatter in a hook must finish before the file is read again, and a parent must hear of a bad verdict at once. */
export const AWAITED_TOOLS = ['Edit', 'MultiEdit', 'NotebookEdit', 'Write', 'Agent', 'Task'];
