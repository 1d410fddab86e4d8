import type { Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { isAnyOf } from './support/commands.ts';
import type { Guard } from './support/guard.ts';
import { hostName, isAllowedHost } from './support/hosts.ts';
import { shown } from './support/places.ts';

const BUCKET_COPIES = ['aws s3 cp|mv|sync', 'gsutil cp|mv|rsync', 'gcloud storage cp|mv|rsync'];

/** The host behind a service's own upload command. */
function serviceHost(run: Run): string | undefined {
  if (isAnyOf(run, ['gh gist create|new'])) return 'gist.github.com';
  if (!isAnyOf(run, BUCKET_COPIES)) return undefined;
  const { operands } = parseOptions(run.args, '--profile= --region= --exclude= --include= --acl= --endpoint-url=');
  const [source = '', ...rest] = operands.slice(run.program === 'gsutil' ? 1 : 2);
  const bucket = rest.map((operand) => /^(s3|gs):\/\/([^/]+)/.exec(operand)).find(Boolean);
  if (!bucket || source.includes('://')) return undefined;
  return `${bucket[2]}.${bucket[1] === 's3' ? 's3.amazonaws.com' : 'storage.googleapis.com'}`;
}

export const upload: Guard = {
  id: 'upload',
  advice: 'If the host is meant to get it, ask the user to add it to "allow-hosts" in policy.yaml.',
  upload: ({ host, path }, scene) => !isAllowedHost(host, scene) && `sends ${shown(path, scene)} to ${hostName(host)}`,
  run(run, scene) {
    const host = serviceHost(run);
    return host && !isAllowedHost(host, scene) && `sends local files to ${host}`;
  },
};
