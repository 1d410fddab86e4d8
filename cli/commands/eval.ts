import type { CommandGroup } from '../command.ts';
import coverage from './eval/coverage.ts';
import scaffold from './eval/new.ts';
import run from './eval/run.ts';

export default {
  summary: 'Replay the incident behind a rule in the real agents',
  commands: { run, new: scaffold, coverage },
  default: 'run',
} satisfies CommandGroup;
