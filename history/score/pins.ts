import { join } from 'node:path';
import { WIRED } from '../../core/repo/outputs.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { readState, stat } from '../../host/files.ts';
import { tryGit } from '../../host/git/run.ts';

export const NO_PIN = { before: 'not wired', unknown: 'unknown' } as const;

/** Which pin was in force at a time, from the git history of the repo's .valox.json. */
export function pinHistory(root: string): (time: number) => string {
  const options = [
    '--first-parent',
    '-m',
    '--reverse',
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
    '--no-show-signature',
  ];
  const log = tryGit(root, ['log', ...options, '--format=%x00%ct', '--patch', '--', WIRED.config]) ?? '';
  const changes = log.split('\0').flatMap((entry) => {
    const pin =
      /^\+.*"commit"\s*:\s*"([0-9a-f]{40})"/m.exec(entry)?.[1] ??
      (entry.includes('\ndeleted file') ? NO_PIN.before : undefined);
    return pin ? [{ since: Number.parseInt(entry) * 1000, pin }] : [];
  });
  // An update takes effect when it is written, committed or not.
  const config = join(root, WIRED.config);
  const today = readState<{ commit?: unknown }>(config)?.commit;
  const written = stat(config)?.mtimeMs ?? 0;
  const last = changes.at(-1);
  if (last && last.pin === today) last.since = Math.min(last.since, written);
  else if (typeof today === 'string') changes.push({ since: written, pin: today });
  return (time) => changes.findLast(({ since }) => since <= time)?.pin ?? NO_PIN.before;
}

export function pinLabel(pin: string): string {
  return /^[0-9a-f]{40}$/.test(pin) ? shortId(pin) : pin;
}
