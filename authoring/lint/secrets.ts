import { error, type Finding } from '../../core/findings.ts';
import { containsSecret } from '../../core/secrets/redact.ts';
import { findSecrets } from '../../core/secrets/scan.ts';

/** secretlint's findings, and the tokens of issuers that it does not know, such as Stripe and Google. */
export async function secretFindings(text: string, path: string): Promise<Finding[]> {
  const known = await findSecrets(text, path);
  if (known.length > 0 || !containsSecret(text)) return known;
  const line = text.split('\n').findIndex(containsSecret) + 1 || undefined;
  const fix = 'Remove it, and revoke it if it was ever committed or shared.';
  return [error('secret', 'This looks like a secret (an API key or token).', { path, line, fix })];
}
