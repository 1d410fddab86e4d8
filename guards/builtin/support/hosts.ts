import { UNKNOWN } from '../../effects/model.ts';
import type { Scene } from './guard.ts';
import { hostListed } from './wildcard.ts';

const LOOPBACK = /^(([\w-]+\.)*localhost\.?|127(\.\d+){1,3}|0\.0\.0\.0|::1?|host\.docker\.internal)$/;

/** This computer, or a host on the policy's allow list. */
export function isAllowedHost(host: string, { policy }: Scene): boolean {
  return !host.includes(UNKNOWN) && (LOOPBACK.test(host) || hostListed(policy.allowHosts, host));
}

export function hostName(host: string): string {
  return host === '' || host.includes(UNKNOWN) ? 'a host that is chosen as it runs' : host;
}
