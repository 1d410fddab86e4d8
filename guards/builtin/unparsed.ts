import type { Guard } from './support/guard.ts';

export const unparsed: Guard = {
  id: 'unparsed',
  advice: 'Correct it, split it into simpler commands, or put it in a script file.',
  unparsed: ({ reason }) => `cannot be checked: ${reason.replace(/\.$/, '')}`,
};
