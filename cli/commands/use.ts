import { basename, join } from 'node:path';
import { enclosingPlatform } from '../../authoring/platform.ts';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { isUrl, urlIdentity, withoutCredentials } from '../../core/repo/source-address.ts';
import { exists, realPath, removeFolder, rename, temporaryPath } from '../../host/files.ts';
import { git } from '../../host/git/run.ts';
import { targetInFolder } from '../../wiring/platform/folder.ts';
import type { PinTarget } from '../../wiring/platform/ref.ts';
import {
  defaultPlatform,
  findLocalPlatform,
  rememberCheckout,
  setDefaultPlatform,
  shortKey,
} from '../../wiring/platform/registry.ts';
import { targetAt } from '../../wiring/platform/source.ts';
import { defineCommand } from '../command.ts';

function requirePlatform(folder: string, typed: string): void {
  if (enclosingPlatform(folder) === folder) return;
  throw new ValoxError(
    `${typed} is not a platform: it has no valox.yaml, and no rules or skills in its layers.`,
    'Name the repo that holds your rules, or start one with `valox init DIR`.',
  );
}

function cloneFolder(address: string, computer: Computer): string {
  const usual = join(computer.valoxHome, 'platform');
  const name = `${basename(urlIdentity(address)).replace(/[^\w-]/g, '-')}-${shortKey(urlIdentity(address))}`;
  return exists(usual) ? join(computer.valoxHome, 'platforms', name) : usual;
}

/** From the copy that is fetched already, so that a token in the URL is stored nowhere. */
function cloneInto(folder: string, { folder: fetched, commit }: PinTarget, address: string, computer: Computer): void {
  const draft = temporaryPath(folder, process.pid);
  const branches = git(fetched, ['branch', '--format=%(refname:short)', '--points-at', commit]).split('\n');
  const branch = branches.find((name) => ['main', 'master'].includes(name)) ?? branches[0];
  try {
    git(computer.home, [
      'clone',
      '--quiet',
      '--origin=origin',
      ...(branch ? [`--branch=${branch}`] : []),
      '--',
      fetched,
      draft,
    ]);
    git(draft, ['remote', 'set-url', '--', 'origin', address]);
    requirePlatform(draft, address);
    rename(draft, folder);
  } finally {
    removeFolder(draft);
  }
}

export default defineCommand({
  summary: 'Make an existing platform your default, as on a second computer',
  details: 'A URL is cloned under ~/.valox, unless this computer has a checkout of it.',
  args: { '<source>': 'a clone of the platform, or its URL' },
  writes: true,
  examples: ['valox use ~/agent-rules', 'valox use https://github.com/acme/rules.git'],
  async run({ args: [typed = ''], cwd, computer, dryRun, valox }) {
    const known = isUrl(typed) ? findLocalPlatform(cwd, { source: typed }, computer) : undefined;
    const target = await targetAt(known ?? typed, undefined, cwd, computer);
    const address = isUrl(typed) ? withoutCredentials(typed) : target.folder;
    const isCheckout = target.checkout !== undefined && exists(join(target.folder, '.git'));
    const place = isCheckout ? target.folder : cloneFolder(address, computer);
    const clones = !exists(place);
    if (!clones) requirePlatform(place, address);
    const before = realPath(defaultPlatform(computer));
    if (clones && !dryRun) cloneInto(place, target, address, computer);
    const folder = realPath(place) ?? place;
    if (!dryRun) {
      setDefaultPlatform(folder, computer);
      rememberCheckout(targetInFolder(folder, undefined, computer).source, folder, computer);
    }
    return {
      data: { platform: folder, cloned: clones, previous: before, dryRun },
      lines: [
        ...(clones ? [`${dryRun ? 'Would clone' : 'Cloned'} ${address}.`] : []),
        `Your default platform ${dryRun ? 'would be' : 'is now'} ${folder}.`,
        ...(before && before !== folder ? [`The one before, ${before}, stays as it is.`] : []),
        `To set up your clones here, run \`${valox} fleet sync ROOT\`.`,
      ],
    };
  },
});
