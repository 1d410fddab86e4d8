import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { error, type Finding } from '../findings.ts';

const COMMENT_FILTER = '@secretlint/secretlint-rule-filter-comments';

// Off by default. It finds AWS key ids, and also account numbers, which are not secret.
const OPTIONS: Record<string, object> = { '@secretlint/secretlint-rule-aws': { enableIDScanRule: true } };

/** One error for each secret in `text`. No message holds the secret, and no comment in the text can silence one. */
export async function findSecrets(text: string, path: string): Promise<Finding[]> {
  const scanners = rules
    .filter(({ meta }) => meta.id !== COMMENT_FILTER)
    .map((rule) => ({ id: rule.meta.id, rule, options: OPTIONS[rule.meta.id] }));
  const { messages } = await lintSource({
    source: { content: text, filePath: path, ext: /\.\w+$/.exec(path)?.[0], contentType: 'text' },
    options: { config: { rules: scanners }, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages
    .filter(({ messageId }) => messageId !== 'AWSAccountID')
    .map(({ message, loc }) =>
      error('secret', `This looks like a secret (${message.replace(/^found /, '').replace(/:?\s*\*{4}[^]*/, '')}).`, {
        path,
        line: loc.start.line,
        fix: 'Remove it, and revoke it if it was ever committed or shared.',
      }),
    );
}
