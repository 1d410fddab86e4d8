// Tells a value that only stands for a credential from one that may open something.

/** A variable, or a gap to fill in. */
const STAND_IN = /^["'`]?(?:\$[\w{(]|%[\w(]|<|\{|\[|#\{|\*{3}|\.{3}|…|process\.env|os\.environ)|\$\{|\{\{/;

const MARKS = 'example|placeholder|your|dummy|fake|sample|redacted|changeme|replace';
/** In one case throughout, so that a real token does not hold one by chance. */
const MARKED = new RegExp(`${MARKS}|${MARKS.toUpperCase()}|Example|Your|x{8}|X{8}|0{16}|^[sr]k_test_`);

const STOCK_WORD = new RegExp(
  `${MARKS}|passw(?:or)?d|pass|pwd?|secret|change|this|here|me|my|some|the|a|db|database|user(?:name)?|admin|root|guest|` +
    'test(?:ing)?|dev(?:elopment)?|local|demo|default|postgres(?:ql)?|mysql|mongo(?:db)?|token|key|api|foo|bar|todo|x{3,}|[-_.]',
  'g',
);

/** This computer, a container beside it, or a name that is kept for examples. */
const NO_REAL_HOST =
  /^(?:[\w-]+|127(?:\.\d+){3}|0\.0\.0\.0|host\.docker\.internal|(?:.*\.)?(?:example(?:\.\w+)?|test|localhost|invalid))$/i;

const LOGIN = /:\/\/([^\s:/]*):([^\s@/]+)@([\w.-]*)/;

function isPlaceholderLogin(user: string, password: string, host: string): boolean {
  if (password === user || STAND_IN.test(password)) return true;
  if (/^(?:123\d{0,3})?$/.test(password.toLowerCase().replace(STOCK_WORD, ''))) return true;
  // A strong password was chosen to protect something, wherever it is used.
  const isStrong = password.length >= 12 && !/^[a-z_-]+\d{0,4}$/i.test(password);
  return NO_REAL_HOST.test(host) && !isStrong;
}

/** The tokens in tutorials say so in their claims. */
function isSampleWebToken(value: string): boolean {
  const claims = /^eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1];
  return /John Doe|"joe"|example\.|-demo"|"1234567890"/.test(Buffer.from(claims ?? '', 'base64url').toString());
}

export function isPlaceholder(value: string): boolean {
  if (value.includes('PRIVATE KEY')) return !/[A-Za-z0-9+/]{40}/.test(value) || /[xX]{40}/.test(value);
  const [, user, password, host = ''] = LOGIN.exec(value) ?? [];
  if (user !== undefined && password) return isPlaceholderLogin(user, password, host);
  return STAND_IN.test(value) || MARKED.test(value) || isSampleWebToken(value);
}
