import { usesNetwork } from './support/areas.ts';
import { matchesCommandTable, named } from './support/commands.ts';
import { defineGuard, others } from './support/guard.ts';
import { hostName, isAllowedHost } from './support/hosts.ts';
import { shown } from './support/places.ts';

/** What these print is the project's files or data, though they name no file. */
const PRINTS_LOCAL_DATA = ['git diff|show|archive|bundle|format-patch', 'pg_dump|pg_dumpall|mysqldump|mongodump'];

export default defineGuard({
  id: 'upload',
  standard: 'deny',
  rank: 140,
  area: usesNetwork,
  advice: 'If the host is meant to get it, ask the user to add it to "allow-hosts" in policy.yaml.',
  upload: ({ host, path }, scene) => !isAllowedHost(host, scene) && `sends ${shown(path, scene)} to ${hostName(host)}`,
  run(run, scene) {
    if (run.output !== 'network' || !matchesCommandTable(run, PRINTS_LOCAL_DATA)) return false;
    const hosts = others(scene).flatMap((effect) => (effect.kind === 'connect' ? [effect.host] : []));
    const host = hosts.find((candidate) => !isAllowedHost(candidate, scene));
    return host !== undefined && `sends the output of ${named(run)} to ${hostName(host)}`;
  },
});
