// Tells a Slack-compatible webhook that a run failed. The address is a secret, so it is never printed.
import { join } from 'node:path';
import { errorMessage, warning, type Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { printable } from '../../core/text.ts';
import { readText } from '../../host/files.ts';
import { postJson } from '../../host/http.ts';

export const ALERT_OPTION = {
  'no-alert': { help: 'do not tell the webhook in $VALOX_HOME/machine/webhook about a failure' },
} as const;

const TIMEOUT_MS = 10_000;
const MOST = { lines: 20, lineLength: 300 };

/** Slack reads `<!channel>` as a mention and `<url|text>` as a link. */
function asText(line: string): string {
  const safe = printable(redactSecrets(line)).slice(0, MOST.lineLength);
  return safe.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Sends `lines` if this machine has a webhook. Gives a warning when it has one that could not be told. */
export async function sendAlert(computer: Computer, lines: readonly string[]): Promise<Finding[]> {
  const path = join(computer.valoxHome, 'machine', 'webhook');
  const address = readText(path)
    ?.match(/^\s*[^#\s].*/m)?.[0]
    .replace(/^[\s"'“‘]+|[\s"'”’]+$/g, '');
  if (!address) return [];
  const unsent = (why: string): Finding[] => [
    warning('alert-not-sent', `The alert was not sent: ${why}.`, { path, fix: 'Check the address in that file.' }),
  ];
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    return unsent('the file does not hold an http(s) address');
  const more = lines.length > MOST.lines ? [`and ${lines.length - MOST.lines} more`] : [];
  const text = [...lines.slice(0, MOST.lines), ...more].map(asText).join('\n');
  try {
    const status = await postJson(address, { text }, TIMEOUT_MS);
    return status >= 200 && status < 300 ? [] : unsent(`the webhook answered with status ${status}`);
  } catch (thrown) {
    return unsent(errorMessage((thrown as Error).cause ?? thrown).replaceAll(address, 'the address'));
  }
}
