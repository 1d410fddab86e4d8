// The one secret scan, of `lint` and of the pre-commit hook.
import { createHash } from 'node:crypto';
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import ignore from 'ignore';
import { error, type Finding } from '../findings.ts';
import { isPlaceholder } from './placeholders.ts';
import { credentialsIn } from './redact.ts';

export const IGNORE_FILE = '.secretlintignore';

const COMMENT_FILTER = '@secretlint/secretlint-rule-filter-comments';

// Off by default. It finds AWS key ids, and also account numbers, which are not secret.
const OPTIONS: Record<string, object> = { '@secretlint/secretlint-rule-aws': { enableIDScanRule: true } };

interface Match {
  what: string;
  value: string;
  start: number;
}

export interface Secret {
  value: string;
  /** It never holds the value. */
  finding: Finding;
}

/** What a person has said is no secret. */
export interface Exceptions {
  ids: readonly string[];
  coversFile: (path: string) => boolean;
}

export const NO_EXCEPTIONS: Exceptions = { ids: [], coversFile: () => false };

/** `ignoreFile` is the text of a .secretlintignore. */
export function exceptionsFrom(ids: readonly string[] = [], ignoreFile: string = ''): Exceptions {
  const ignored = ignore({ allowRelativePaths: true }).add(ignoreFile);
  return { ids, coversFile: (path) => ignored.ignores(path) };
}

async function secretlintMatches(text: string, path: string): Promise<Match[]> {
  const scanners = rules
    .filter(({ meta }) => meta.id !== COMMENT_FILTER)
    .map((rule) => ({ id: rule.meta.id, rule, options: OPTIONS[rule.meta.id] }));
  const { messages } = await lintSource({
    source: { content: text, filePath: path, ext: /\.\w+$/.exec(path)?.[0], contentType: 'text' },
    options: { config: { rules: scanners }, maskSecrets: false, noPhysicFilePath: true },
  });
  return messages
    .filter(({ messageId }) => messageId !== 'AWSAccountID')
    .map(({ message, range: [start, end], data = {} }) => {
      // Some rules give a range that misses the value's end, and some name the file in place of the value.
      const [, quoted] = Object.entries<string>(data).find(([key]) => key !== 'FILE_NAME' && key !== 'typeName') ?? [];
      const value = quoted && text.includes(quoted, start) ? quoted : text.slice(start, end);
      return {
        what: message
          .replace(value, '')
          .replace(/^found |:[^]*/g, '')
          .trim(),
        value,
        start,
      };
    });
}

/** secretlint's findings, and the tokens of issuers that it does not know. No comment in the text can silence one. */
export async function findSecrets(text: string, path: string, exceptions: Exceptions): Promise<Secret[]> {
  if (exceptions.coversFile(path)) return [];
  const known = (await secretlintMatches(text, path)).filter(({ value }) => !isPlaceholder(value));
  const others = credentialsIn(text)
    .filter(
      (match) =>
        !isPlaceholder(match[0]) && !known.some(({ value }) => value.includes(match[0]) || match[0].includes(value)),
    )
    .map((match): Match => ({ what: 'an API key or token', value: match[0], start: match.index }));
  return [...known, ...others].flatMap(({ what, value, start }) => {
    const id = `sha256:${createHash('sha256').update(value).digest('hex').slice(0, 12)}`;
    if (exceptions.ids.includes(id)) return [];
    const line = text.slice(0, start).split('\n').length;
    const fix =
      'Remove it, and revoke it if it was ever committed or shared. If it is no secret, a person can add ' +
      `\`- secret: ${id}\` under "allow" in policy.yaml, or name the file in ${IGNORE_FILE}.`;
    return [{ value, finding: error('secret', `This looks like a secret (${what}).`, { path, line, fix }) }];
  });
}
