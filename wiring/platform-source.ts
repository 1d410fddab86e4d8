// From what --source or .valox.json says to a git repo on this machine and the commit to pin.
import { join, relative } from 'node:path';
import { messageOf, ValoxError, warning, type Finding } from '../core/findings.ts';
import type { Machine } from '../core/machine.ts';
import { shortId } from '../core/snapshot/objects.ts';
import { assertSafeUrl, isUrl, urlIdentity, withoutCredentials } from '../core/source-address.ts';
import { count } from '../core/text.ts';
import { exists, isFolder, makeFolder, realPath } from '../host/files.ts';
import { askPlatform, isAncestor } from '../host/git-objects.ts';
import { git } from '../host/git.ts';
import { withLock } from '../host/lock.ts';
import { resolveRef, type ResolvedRef } from './platform-ref.ts';
import { expandPath, localPlatformOf, shortKey } from './registry.ts';

const FETCH_SILENCE_MS = 120_000;
const OPTIONAL_FETCH_SILENCE_MS = 10_000;

/** Plain data, so that it can be handed to another thread. */
export interface PinTarget extends ResolvedRef {
  /** The git repo to read objects from. */
  folder: string;
  /** What .valox.json records. */
  source: string;
  /** The user's own checkout, when that is what was named. */
  checkout?: string;
  findings: Finding[];
}

const fetches = new Map<string, Promise<string>>();

/** Each URL is fetched once a run, however many repos and refs ask for it. */
function fetched(url: string, machine: Machine, silenceMs: number): Promise<string> {
  const key = `${machine.valoxHome} ${urlIdentity(url)}`;
  const fetch = fetches.get(key) ?? fetchToCache(url, machine, silenceMs);
  fetches.set(key, fetch);
  return fetch;
}

async function fetchToCache(url: string, machine: Machine, silenceMs: number): Promise<string> {
  assertSafeUrl(url);
  const folder = join(machine.valoxHome, 'cache', 'platforms', `${shortKey(urlIdentity(url))}.git`);
  const { fetchInto } = await import('../host/git-fetch.ts');
  makeFolder(folder);
  await withLock(folder, async () => {
    if (!exists(join(folder, 'refs')))
      git(folder, ['init', '--quiet', '--bare', '--template=', '--initial-branch=valox-none']);
    await fetchInto(folder, url, silenceMs);
  });
  return folder;
}

/** A path under the home folder is recorded from `~`, which keeps the user's name out of the repo. */
function recordedPath(folder: string, machine: Machine): string {
  const fromHome = relative(realPath(machine.home) ?? machine.home, folder);
  const path = fromHome.startsWith('..') || fromHome.includes(':') ? folder : `~/${fromHome}`;
  return machine.os === 'windows' ? path.replaceAll('\\', '/') : path;
}

function remoteOf(folder: string, machine: Machine): string | undefined {
  const remotes = (askPlatform(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`]) ?? '').split('\n');
  const url = (remotes.find((line) => line.startsWith('remote.origin.')) ?? remotes[0])?.replace(/^\S*\s?/, '');
  if (!url) return undefined;
  return isUrl(url) ? withoutCredentials(url) : recordedPath(expandPath(url, folder, machine), machine);
}

/** `git status` runs the filters that a checkout's settings name, and a platform may come as an archive with its .git. */
function statusWithoutFilters(folder: string): string | undefined {
  const keys = (askPlatform(folder, ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`]) ?? '')
    .split('\0')
    .filter(Boolean);
  if (keys.some((key) => /[^\w.-]/.test(key))) return undefined;
  const status = ['status', '--porcelain', '--untracked-files=all', '--ignore-submodules=all'];
  return askPlatform(folder, [
    ...keys.flatMap((key) => ['-c', `${key}=`]),
    ...status,
    '--',
    'shared',
    'consumers',
    'valox.yaml',
  ]);
}

function uncommittedWarning(folder: string): Finding[] {
  const changes = statusWithoutFilters(folder);
  if (!changes) return [];
  const paths = changes.split('\n').map((line) => line.slice(3));
  const listed = paths.slice(0, 3).join(', ') + (paths.length > 3 ? ', ...' : '');
  const message = `The platform at ${folder} has ${count(paths.length, 'uncommitted change')} (${listed}); only committed sources are used.`;
  return [warning('platform-uncommitted', message, { fix: 'Commit there, then run `valox update`.' })];
}

function fromFolder(typed: string, ref: string | undefined, machine: Machine): PinTarget {
  const folder = realPath(typed);
  if (!folder || !isFolder(folder)) {
    throw new ValoxError(
      `There is no platform at ${typed}.`,
      'Give --source its folder or URL, or create one with `valox init DIR`.',
    );
  }
  const isBare = exists(join(folder, 'HEAD')) && isFolder(join(folder, 'objects'));
  if (!isBare && !exists(join(folder, '.git'))) {
    throw new ValoxError(
      `${folder} is not the root of a git repo, and a platform is one.`,
      'Give --source the root, or run `git init` and commit there.',
    );
  }
  const resolved = resolveRef(folder, ref, `at ${folder}`);
  const remote = remoteOf(folder, machine);
  const findings = isBare ? [] : uncommittedWarning(folder);
  const pushed = (): boolean =>
    Boolean(askPlatform(folder, ['for-each-ref', '--count=1', '--contains', resolved.commit, 'refs/remotes']));
  if (remote && !isBare && !pushed()) {
    const message = `Commit ${shortId(resolved.commit)} is not known to be on ${remote}, so colleagues cannot get it from there.`;
    findings.push(warning('platform-unpushed', message, { fix: `Run \`git push\` in ${folder}.` }));
  }
  return { ...resolved, folder, source: remote ?? recordedPath(folder, machine), checkout: folder, findings };
}

/** The platform that a person named. */
export async function targetAt(
  source: string,
  ref: string | undefined,
  base: string,
  machine: Machine,
): Promise<PinTarget> {
  if (!isUrl(source)) return fromFolder(expandPath(source, base, machine), ref, machine);
  const folder = await fetched(source, machine, FETCH_SILENCE_MS);
  const address = withoutCredentials(source);
  return { ...resolveRef(folder, ref, address), folder, source: address, findings: [] };
}

/** The platform that a repo records: this machine's checkout of it, unless the remote has moved past that. */
export async function recordedTarget(
  source: string,
  ref: string | undefined,
  root: string,
  machine: Machine,
): Promise<PinTarget> {
  const checkout = localPlatformOf(root, { source }, machine);
  if (!checkout && isUrl(source)) return targetAt(source, ref, root, machine);
  if (!checkout) {
    throw new ValoxError(
      `This repo's platform, ${source}, is not on this machine.`,
      'Point the repo at it with `valox update --source PATH|URL`.',
    );
  }
  const path = isUrl(source) ? undefined : realPath(expandPath(source, root, machine));
  if (path === realPath(checkout)) return fromFolder(checkout, ref, machine);

  const fromRemote = async (): Promise<PinTarget> => {
    const folder = path ?? (await fetched(source, machine, OPTIONAL_FETCH_SILENCE_MS));
    return { ...resolveRef(folder, ref, source), folder, source, findings: [] };
  };
  let local: PinTarget;
  try {
    local = { ...fromFolder(checkout, ref, machine), source };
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
        warning('remote-unread', `Only the checkout at ${checkout} was read. ${messageOf(thrown)}`),
      ],
    };
  }
}
