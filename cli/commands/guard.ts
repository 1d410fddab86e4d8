import type { CommandGroup } from '../command.ts';
import { caseCommand } from './guard/case.ts';
import { explainCommand } from './guard/explain.ts';
import { testCommand } from './guard/test.ts';

const guard: CommandGroup = {
  summary: 'See what the guards make of a call, and test them in every dialect',
  commands: { explain: explainCommand, test: testCommand, case: caseCommand },
};
export default guard;
