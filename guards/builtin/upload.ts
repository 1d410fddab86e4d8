import type { Guard } from './support/guard.ts';
import { hostName, isAllowedHost } from './support/hosts.ts';
import { shown } from './support/places.ts';

export const upload: Guard = {
  id: 'upload',
  advice: 'If the host is meant to get it, ask the user to add it to "allow-hosts" in policy.yaml.',
  upload: ({ host, path }, scene) => !isAllowedHost(host, scene) && `sends ${shown(path, scene)} to ${hostName(host)}`,
};
