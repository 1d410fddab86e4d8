import { expect, test } from 'vitest';
import { ALL_COMMANDS } from '../../cli/all-commands.ts';
import { judge } from './support.ts';

test('an agent is denied exactly the commands that do not say it may run them', async () => {
  const commands = [];
  for (const [name, load] of Object.entries(ALL_COMMANDS)) {
    const command = (await load()).default;
    for (const [verb, each] of Object.entries(command.commands ?? { '': command }))
      commands.push({ line: `valox ${name} ${verb}`.trim(), allowed: each.agentsMayRun === true });
  }
  const denied = commands.filter(({ line }) => judge(line).guards.includes('self-protection'));
  expect(denied).toEqual(commands.filter(({ allowed }) => !allowed));
  expect(denied.map(({ line }) => line.replace('valox ', ''))).toEqual(
    expect.arrayContaining([
      'approve',
      'install',
      'update',
      'uninstall',
      'log clear',
      'fleet install',
      'fleet update',
      'marketplace install',
      'marketplace uninstall',
      'blueprint approve',
      'blueprint revoke',
      ...['init', 'allow', 'disallow', 'arm', 'disarm'].map((verb) => `profile ${verb}`),
    ]),
  );
});
