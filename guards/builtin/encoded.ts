import { anyCommand } from './support/areas.ts';
import { defineGuard } from './support/guard.ts';

export default defineGuard({
  id: 'encoded',
  standard: 'deny',
  rank: 110,
  area: anyCommand,
  advice: 'Write the command in plain text, or put it in a script file.',
  execute: ({ origin }) => origin === 'decoded' && 'runs encoded code, which nobody can review',
});
