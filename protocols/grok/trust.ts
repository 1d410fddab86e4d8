import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { warning, type Finding } from '../../core/findings.ts';
import { fields } from '../../core/formats/records.ts';
import { comparablePath, showsUse, type TrustQuestion } from '../trust.ts';

export function grokTrust({ computer, roots, readText }: TrustQuestion): Finding[] {
  const home = computer.env.GROK_HOME ?? join(computer.home, '.grok');
  const trusted = readText(join(home, 'trusted_folders.toml'));
  if (trusted === undefined && !showsUse(readText(join(home, 'config.toml')))) return [];
  const folders = Object.entries(fields(parseToml(trusted ?? '').folders))
    .filter(([, state]) => fields(state).trusted === true)
    .map(([folder]) => comparablePath(folder, computer).replace(/\/?$/, '/'));
  if (roots.some((root) => folders.some((folder) => `${comparablePath(root, computer)}/`.startsWith(folder))))
    return [];
  return [
    warning('repo-untrusted', 'Grok does not trust this repo yet, so it loads no rules or hooks here.', {
      fix: 'Run `grok --trust` here once.',
    }),
  ];
}
