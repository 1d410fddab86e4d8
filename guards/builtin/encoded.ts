import type { Guard } from './support/guard.ts';

export const encoded: Guard = {
  id: 'encoded',
  advice: 'Write the command in plain text, or put it in a script file.',
  execute: ({ origin }) => origin === 'decoded' && 'runs encoded code, which nobody can review',
};
