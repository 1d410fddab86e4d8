// From what --source or .valox.json says to a git repo on this machine and the commit to pin.
import { join } from 'node:path';
import { errorMessage, ValoxError, warning } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { assertSafeUrl, isUrl, urlIdentity, withoutCredentials } from '../../core/repo/source-address.ts';
import { exists, makeFolder, realPath } from '../../host/files.ts';
import { isAncestor } from '../../host/git/objects.ts';
import { git } from '../../host/git/run.ts';
import { withLock } from '../../host/lock.ts';
import { targetInFolder } from './folder.ts';
import { resolveRef, type PinTarget } from './ref.ts';
import { expandPath, findLocalPlatform, shortKey } from './registry.ts';

const FETCH_SILENCE_MS = 120_000;
const OPTIONAL_FETCH_SILENCE_MS = 10_000;

const fetches = new Map<string, Promise<string>>();

/** Each URL is fetched once a run, however many repos and refs ask for it. */
function fetched(url: string, computer: Computer, silenceMs: number): Promise<string> {
  const key = `${computer.valoxHome} ${urlIdentity(url)}`;
  const fetch = fetches.get(key) ?? fetchToCache(url, computer, silenceMs);
  fetches.set(key, fetch);
  return fetch;
}

async function fetchToCache(url: string, computer: Computer, silenceMs: number): Promise<string> {
  assertSafeUrl(url);
  const folder = join(computer.valoxHome, 'cache', 'platforms', `${shortKey(urlIdentity(url))}.git`);
  const { fetchInto } = await import('../../host/git/fetch.ts');
  makeFolder(folder);
  await withLock(folder, async () => {
    if (!exists(join(folder, 'refs')))
      git(folder, ['init', '--quiet', '--bare', '--template=', '--initial-branch=valox-none']);
    await fetchInto(folder, url, silenceMs);
  });
  return folder;
}

/** The platform that a person named. */
export async function targetAt(
  source: string,
  ref: string | undefined,
  base: string,
  computer: Computer,
): Promise<PinTarget> {
  if (!isUrl(source)) return targetInFolder(expandPath(source, base, computer), ref, computer);
  const folder = await fetched(source, computer, FETCH_SILENCE_MS);
  const address = withoutCredentials(source);
  return { ...resolveRef(folder, ref, address), folder, source: address, findings: [] };
}

/** The platform that a repo records: this machine's checkout of it, unless the remote has moved past that. */
export async function recordedTarget(
  source: string,
  ref: string | undefined,
  root: string,
  computer: Computer,
): Promise<PinTarget> {
  const checkout = findLocalPlatform(root, { source }, computer);
  if (!checkout && isUrl(source)) return targetAt(source, ref, root, computer);
  if (!checkout) {
    throw new ValoxError(
      `This repo's platform, ${source}, is not on this machine.`,
      'Point the repo at it with `valox update --source PATH|URL`.',
    );
  }
  const path = isUrl(source) ? undefined : realPath(expandPath(source, root, computer));
  if (path === realPath(checkout)) return targetInFolder(checkout, ref, computer);

  const fromRemote = async (): Promise<PinTarget> => {
    const folder = path ?? (await fetched(source, computer, OPTIONAL_FETCH_SILENCE_MS));
    return { ...resolveRef(folder, ref, source), folder, source, findings: [] };
  };
  let local: PinTarget;
  try {
    local = { ...targetInFolder(checkout, ref, computer), source };
  } catch (thrown) {
    return fromRemote().catch(() => Promise.reject(thrown));
  }
  try {
    const remote = await fromRemote();
    const remoteIsAhead = remote.commit !== local.commit && isAncestor(remote.folder, local.commit, remote.commit);
    return remoteIsAhead
      ? { ...remote, findings: local.findings.filter(({ code }) => code === 'platform-uncommitted') }
      : local;
  } catch (thrown) {
    return {
      ...local,
      findings: [
        ...local.findings,
        warning('remote-unread', `Only the checkout at ${checkout} was read. ${errorMessage(thrown)}`),
      ],
    };
  }
}
