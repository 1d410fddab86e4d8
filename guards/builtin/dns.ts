import { connects } from './support/areas.ts';
import { defineGuard } from './support/guard.ts';
import { hostName, isAllowedHost } from './support/hosts.ts';

export default defineGuard({
  id: 'dns',
  standard: 'off',
  rank: 310,
  area: connects('dns'),
  advice: 'A look-up can carry data out in the name, so check that the name is an ordinary one.',
  connect: ({ host, protocol }, scene) =>
    protocol === 'dns' && !isAllowedHost(host, scene) && `looks up ${hostName(host)}`,
});
