import { connects } from './support/areas.ts';
import { matchesCommandTable, toolWords } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';

const SENDERS = [
  'git send-email',
  'aws ses|sesv2 send-*',
  'send-mailmessage|send-mgusermail',
  'mail|mailx|mutt|neomutt|s-nail ... *@*',
  'sendmail|msmtp|ssmtp|swaks|blat !-bp',
];

const SENDS = 'sends email';

export default defineGuard({
  id: 'email',
  standard: 'off',
  rank: 320,
  area: connects('mail'),
  advice: 'It cannot be taken back, so check the recipients and the text, or write a draft.',
  connect: ({ protocol }) => protocol === 'mail' && SENDS,
  run: (run) => matchesCommandTable(run, SENDERS) && SENDS,
  mcp({ server, name }) {
    const words = toolWords(name);
    return /(^|_)(send|reply|forward)(_|$)/.test(words) && /mail|outlook|smtp/.test(toolWords(server) + words) && SENDS;
  },
});
