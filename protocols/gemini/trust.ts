import { join } from 'node:path';
import { AGENTS } from '../../core/agents.ts';
import { warning, type Finding } from '../../core/findings.ts';
import { parseJson } from '../../core/formats/json.ts';
import { fields, valueAt, type Fields } from '../../core/formats/records.ts';
import { comparablePath, type TrustQuestion } from '../trust.ts';
import { settingThatStopsHooks } from './settings.ts';

/** The rule with the longest path decides. A worktree inherits nothing. */
function isTrusted(rules: Fields, { computer, roots: [root = ''] }: TrustQuestion): boolean {
  const covers = ([folder, level]: [string, unknown]): boolean => {
    const path = comparablePath(folder, computer).replace(/\/$/, '');
    const covered = level === 'TRUST_PARENT' ? path.replace(/[^/]*$/, '') : `${path}/`;
    return `${comparablePath(root, computer)}/`.startsWith(covered);
  };
  const [rule] = Object.entries(rules)
    .filter(covers)
    .toSorted(([a], [b]) => b.length - a.length);
  return rule !== undefined && rule[1] !== 'DO_NOT_TRUST';
}

/** Gemini CLI no longer reads `contextFileName`, and does not say so. */
function formerSettingFindings(path: string, settings: Fields): Finding[] {
  const lost = [settings.contextFileName]
    .flat()
    .flatMap((name) => (typeof name === 'string' && name !== 'GEMINI.md' ? name : []));
  if (lost.length === 0 || valueAt(settings, ['context', 'fileName'])) return [];
  return [
    warning('setting-ignored', `Gemini CLI ignores "contextFileName", so that does not load ${lost.join(', ')}.`, {
      path,
      fix: 'Remove it, or write it as "context": { "fileName": ... } and run `valox sync`.',
    }),
  ];
}

export function geminiTrust(question: TrustQuestion): Finding[] {
  const { computer, readText, manifest, roots } = question;
  const read = (file: string): Fields => fields(parseJson(readText(file) ?? '{}', file).value);
  const folder = join(computer.env.GEMINI_CLI_HOME || computer.home, '.gemini');
  const path = join(folder, 'settings.json');
  const settings = read(path);
  // Valox alone may have put MCP servers there.
  if (Object.keys(settings).every((key) => key === 'mcpServers')) return [];

  const findings: Finding[] = [];
  const stopper = settingThatStopsHooks(settings);
  if (stopper)
    findings.push(
      warning('hooks-disabled', `${stopper} stops Gemini CLI from running Valox's hooks for you.`, {
        path,
        fix: 'Remove it.',
      }),
    );
  const asksForTrust =
    computer.env.GEMINI_CLI_TRUST_WORKSPACE !== 'true' &&
    valueAt(settings, ['security', 'folderTrust', 'enabled']) !== false;
  if (asksForTrust && !isTrusted(read(join(folder, 'trustedFolders.json')), question))
    findings.push(
      warning('repo-untrusted', 'Gemini CLI does not trust this repo yet, so it loads no rules or hooks here.', {
        fix: 'Run `gemini` here once, and trust the folder.',
      }),
    );
  const { block, readers } = manifest.layout;
  const { hooksFile } = AGENTS.gemini;
  const repoSettings = read(join(roots[0] ?? '', hooksFile));
  findings.push(...formerSettingFindings(hooksFile, repoSettings));
  const fileNames = [repoSettings, settings].map((each) => valueAt(each, ['context', 'fileName']));
  if (block && !readers.includes('gemini') && [fileNames.find(Boolean)].flat().includes(block))
    findings.push(
      warning('duplicate-delivery', `"context.fileName" adds ${block}, so Gemini CLI gets the rules twice.`, {
        path,
        fix: `Put the same setting in the repo's ${hooksFile}, and run \`valox sync\`.`,
      }),
    );
  return findings;
}
