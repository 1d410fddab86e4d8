// A light net for text that Valox stores or sends on, cheap enough for every tool call. Every pattern starts at a
// fixed word and repeats within bounds or consumes what it scans, so the time is linear.
import { isPlaceholder } from './placeholders.ts';

export const MASK = '[redacted]';

/** Values that are secrets wherever they stand, by their issuer's prefix. */
const TOKEN = new RegExp(
  // An escaped line break, as in JSON, also starts a word.
  String.raw`(?:(?<![\w-])|(?<=\\[nrt]))(?:${[
    String.raw`gh[pousr]_[A-Za-z0-9]{20,}`,
    String.raw`github_pat_\w{20,}`,
    String.raw`glpat-[\w-]{16,}`,
    String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`(?:sk|xai)-(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Za-z0-9]{12})[\w-]{20,}`,
    String.raw`(?:[sr]k_(?:live|test)|whsec|shpat|gsk)_[A-Za-z0-9]{16,}`,
    String.raw`(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}`,
    String.raw`AIza[\w-]{30,}`,
    String.raw`ya29\.[\w-]{20,}`,
    String.raw`(?:npm|hf|dop_v1)_[A-Za-z0-9]{30,}`,
    String.raw`pypi-AgE[\w-]{20,}`,
    String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
    String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*`,
  ].join('|')})`,
  'g',
);

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g;

const NAME = String.raw`(?:passw(?:or)?d|passphrase|[_-]pass|[_-]pwd|secret|token|credentials?|(?:api|access|account|private|secret|signing|encryption|master|auth)[_-]?key)`;
const VALUE = String.raw`\\?"[^"\n]{1,4000}"|'[^'\n]{1,4000}'|["']?[^\s"'&;|,)}]+`;

/** Values that are secrets by where they stand. The first group is the label, which stays. */
const LABELLED = [
  String.raw`(${NAME}\\?["']?[ \t]{0,8}[=:](?![=:])[ \t]{0,8})(${VALUE})`,
  String.raw`((?:(?<![\w-])-[\w-]{0,30}${NAME}|\b(?:setx|set) [\w.:/-]{0,60}${NAME})[ \t]{1,8}(?![-=]))(${VALUE})`,
  String.raw`(authorization["']?[ \t]{0,8}[:=][ \t]{0,8}["']?(?:(?:bearer|basic|token)[ \t]{1,8})?|\bbearer[ \t]{1,8}(?=\S{0,20}\d))([^\s"']+)`,
  String.raw`(\bcookie:[ \t]{0,8})([^"'\n]+)`,
  String.raw`(:\/\/[^\s:/@]{0,200}:)([^\s/]{1,400})(?=@)`,
  String.raw`(https?:\/\/)([\w-]{20,400})(?=@)`,
  String.raw`(\bcurl\b[^\n|;&]{0,300}?[ \t](?:-u[ \t]?|--user[ =])["']?[^\s:]{0,100}:)([^\s"']+)`,
  String.raw`(\b(?:mysql\w{0,5}|mariadb)\b[^\n|;&]{0,200}?[ \t]-p|\b(?:sshpass|(?:docker|podman|az) login|mongo\w{0,7}|sqlcmd)\b[^\n|;&]{0,200}?[ \t]-p[ \t]?|\bredis-cli\b[^\n|;&]{0,200}?[ \t]-a[ \t])(${VALUE})`,
  String.raw`(ConvertTo-SecureString[ \t]{1,8}(?:-String[ \t]{1,8})?(?!-))(${VALUE})`,
  String.raw`([?&](?:key|sig|signature|x-amz-signature)=|hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)([^\s"'&]+)`,
];

/** Compiling the patterns takes longer than a whole everyday call, so text without any of these words skips them. */
const HINTS =
  /pass|pwd|secret|token|credential|key|authorization|bearer|cookie|@|curl|sql|mariadb|mongo|redis|login|securestring|sig|hooks/i;
const TOKEN_HINT = /[\w-]{16}/;

/** A variable or a placeholder, which only stands for a secret. */
const STAND_IN = /^\\?["']?(?:\$[A-Za-z_{(]|%\w+%|<|\{\{|\[redacted|\*{3}|process\.env|os\.environ)/;

export function redactSecrets(text: string): string {
  const withoutKeys = text.includes('PRIVATE KEY') ? text.replace(PRIVATE_KEY, MASK) : text;
  const withoutTokens = TOKEN_HINT.test(withoutKeys) ? withoutKeys.replace(TOKEN, MASK) : withoutKeys;
  if (!HINTS.test(withoutTokens)) return withoutTokens;
  return LABELLED.reduce(
    (rest, pattern) =>
      rest.replace(new RegExp(pattern, 'gi'), (whole, label: string, value: string) => {
        if (STAND_IN.test(value)) return whole;
        const [open = '', close = ''] = [/^\\?["']/.exec(value)?.[0], /\\?["']$/.exec(value)?.[0]];
        return label + open + MASK + close;
      }),
    withoutTokens,
  );
}

/** Private keys, and tokens that are known by their issuer's prefix. */
export function credentialsIn(text: string): RegExpExecArray[] {
  const keys = text.includes('PRIVATE KEY') ? [...text.matchAll(PRIVATE_KEY)] : [];
  return [...keys, ...(TOKEN_HINT.test(text) ? text.matchAll(TOKEN) : [])];
}

/** Whether text holds what is certainly a credential. Far narrower than `redactSecrets`, which may mask too much. */
export function containsSecret(text: string): boolean {
  return credentialsIn(text).some(([value]) => !isPlaceholder(value));
}
