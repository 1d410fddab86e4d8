// A platform in a folder on this machine: the commit to pin, the address to record, and what is not yet shared.
import { join, relative } from 'node:path';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { isUrl, withoutCredentials } from '../../core/repo/source-address.ts';
import { count } from '../../core/text.ts';
import { exists, isFolder, realPath } from '../../host/files.ts';
import { askPlatform } from '../../host/git/objects.ts';
import { resolveRef, type PinTarget } from './ref.ts';
import { expandPath } from './registry.ts';

/** All of a platform that can reach a repo. */
export const SOURCE_PATHS = ['shared', 'groups', 'consumers', 'valox.yaml'];

/** A path under the home folder is recorded from `~`, which keeps the user's name out of the repo. */
export function recordedPath(folder: string, computer: Computer): string {
  const fromHome = relative(realPath(computer.home) ?? computer.home, folder);
  const path = fromHome.startsWith('..') || fromHome.includes(':') ? folder : `~/${fromHome}`;
  return computer.os === 'windows' ? path.replaceAll('\\', '/') : path;
}

function platformRemote(folder: string, computer: Computer): string | undefined {
  const remotes = (askPlatform(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`]) ?? '').split('\n');
  const url = (remotes.find((line) => line.startsWith('remote.origin.')) ?? remotes[0])?.replace(/^\S*\s?/, '');
  if (!url) return undefined;
  return isUrl(url) ? withoutCredentials(url) : recordedPath(expandPath(url, folder, computer), computer);
}

/** `git status` runs the filters that a checkout's settings name, and a platform may come as an archive with its .git. */
function statusWithoutFilters(folder: string): string | undefined {
  const keys = (askPlatform(folder, ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`]) ?? '')
    .split('\0')
    .filter(Boolean);
  if (keys.some((key) => /[^\w.-]/.test(key))) return undefined;
  const status = ['status', '--porcelain', '--untracked-files=all', '--ignore-submodules=all'];
  return askPlatform(folder, [...keys.flatMap((key) => ['-c', `${key}=`]), ...status, '--', ...SOURCE_PATHS]);
}

function uncommittedWarning(folder: string): Finding[] {
  const changes = statusWithoutFilters(folder);
  if (!changes) return [];
  const paths = changes.split('\n').map((line) => line.slice(3));
  const listed = paths.slice(0, 3).join(', ') + (paths.length > 3 ? ', ...' : '');
  const message = `The platform at ${folder} has ${count(paths.length, 'uncommitted change')} (${listed}); only committed sources are used.`;
  return [warning('platform-uncommitted', message, { fix: 'Commit there, then run `valox update`.' })];
}

export function targetInFolder(typed: string, ref: string | undefined, computer: Computer): PinTarget {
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
  const remote = platformRemote(folder, computer);
  const findings = isBare ? [] : uncommittedWarning(folder);
  const pushed = (): boolean =>
    Boolean(askPlatform(folder, ['for-each-ref', '--count=1', '--contains', resolved.commit, 'refs/remotes']));
  if (remote && !isBare && !pushed()) {
    const message = `Commit ${shortId(resolved.commit)} is not known to be on ${remote}, so colleagues cannot get it from there.`;
    findings.push(warning('platform-unpushed', message, { fix: `Run \`git push\` in ${folder}.` }));
  }
  return { ...resolved, folder, source: remote ?? recordedPath(folder, computer), checkout: folder, findings };
}
