import { defineGuard } from './support/guard.ts';

export default defineGuard({
  id: 'unparsed',
  standard: 'deny',
  rank: 160,
  area: () => false,
  advice: 'Correct it, split it into simpler commands, or put it in a script file.',
  unparsed: ({ reason }) => `cannot be checked: ${reason.replace(/\.$/, '')}`,
});
