import type { CommandGroup } from '../command.ts';
import { add, cases, forget, mark } from './lessons/edit-cases.ts';
import { generate, test } from './lessons/regression.ts';
import { crossref, report } from './lessons/reports.ts';

export default {
  summary: 'Test and tune on-demand lessons against real transcripts',
  commands: { generate, test, report, crossref, cases, mark, add, forget },
} satisfies CommandGroup;
