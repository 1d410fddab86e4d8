import { containsSecret } from '../secrets/redact.ts';
import { connectionTexts, isLocal, type Connection } from './model.ts';
import { REFERENCE } from './references.ts';

const SECRET_LABEL =
  /(token|secret|passw(or)?d|passphrase|credentials?|authorization|cookie|(api|access|secret|private)key)$|(^|[_-])(key|pat|pass|auth|bearer)$/i;
/** Keys that open nothing. */
const HARMLESS_LABEL = /(^|[_-])(public|publishable|project|space|sort|cache|partition|primary|no|use)[_-]/i;
/** A switch, a path, or the name of a way to log in. */
const HARMLESS_VALUE =
  /^(true|false|yes|no|on|off|none|oauth2?|basic|bearer|token|\d{0,3})$|^(~|\.{1,2}|[a-z]:)[\\/]|^\/.*\.\w{2,4}$/i;

/** Stands in for a reference. */
const HOLE = '\0';

function isLiteral(label: string, value: string): boolean {
  if (!SECRET_LABEL.test(label) || HARMLESS_LABEL.test(label)) return false;
  return !value.includes(HOLE) && !HARMLESS_VALUE.test(value.trim());
}

/** A default is written out like any other text, so it is judged in place of its variable. */
const withHoles = (text: string): string =>
  text.replace(REFERENCE, (_all, _name, fallback?: string) => fallback || HOLE);

function holdsLiteral(label: string, text: string): boolean {
  // Such as `--api-key=x`, `?token=x`, `Password=x;`, `Authorization: x` or `"token": "x"`.
  const pairs = text.matchAll(/(?<![\w-])([\w-]{1,80})"?(?:=|: *(?!\/\/))"?(?=([^&;,"]{0,200}))/g);
  const password = /:\/\/[^\s:/@]{0,200}:([^\s/]{1,400})@/.exec(text)?.[1];
  return (
    containsSecret(text) ||
    isLiteral(label, text) ||
    (password !== undefined && !password.includes(HOLE)) ||
    [...pairs].some(([, name = '', value = '']) => !text.startsWith('@') && isLiteral(name, value))
  );
}

/** The keys of each text that spells a secret out, going by its name or its shape. */
export function findLiteralSecrets(connection: Connection): (string | number)[][] {
  const labelFor = ([, inner = '']: (string | number)[], text: string): string => {
    if (typeof inner === 'string') return inner;
    const before = (isLocal(connection) && connection.args[inner - 1]) || '';
    return /^--?[\w-]+$/.test(before) && !text.startsWith('-') ? before : '';
  };
  return connectionTexts(connection)
    .filter(([keys, text]) => holdsLiteral(labelFor(keys, text), withHoles(text)))
    .map(([keys]) => keys);
}
