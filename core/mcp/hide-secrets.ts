import { MASK, redactSecrets } from '../secrets/redact.ts';
import { findLiteralSecrets } from './literal-secrets.ts';
import { isLocal, type Connection } from './model.ts';
import { REFERENCE, referencedNames, referenceTo } from './references.ts';

type Keys = (string | number)[];

function replaceAt(connection: Connection, [key = '', inner]: Keys, change: (text: string) => string): Connection {
  const copy = structuredClone(connection);
  const holder = inner === undefined ? copy : Reflect.get(copy, key);
  holder[inner ?? key] = change(holder[inner ?? key]);
  return copy;
}

function variableName(server: string, connection: Connection, [key, inner]: Keys): string {
  if (key === 'env' && /^[A-Za-z_]\w*$/.test(String(inner))) return String(inner);
  const [before = '', own = ''] =
    typeof inner === 'number' && isLocal(connection) ? [connection.args[inner - 1], connection.args[inner]] : [];
  const flag = /^-*([\w-]{1,40})=/.exec(own)?.[1] ?? /^--([\w-]{1,40})$/.exec(before)?.[1];
  const label = typeof inner === 'string' && !/^authorization$/i.test(inner) ? inner : (flag ?? 'token');
  return `${server}_${label}`.toUpperCase().replace(/\W+/g, '_');
}

/** The connection with a `${VAR}` in place of each secret that it spells out, and the variables that must now be set. */
export function withoutSecrets(server: string, written: Connection): { connection: Connection; variables: string[] } {
  let connection = written;
  const variables: string[] = [];
  for (const keys of findLiteralSecrets(written)) {
    const stem = variableName(server, written, keys);
    let names: string[] = [];
    const fresh = (): string => {
      let name = stem;
      for (let number = 2; [...variables, ...names].includes(name); number++) name = `${stem}_${number}`;
      names.push(name);
      return referenceTo(name);
    };
    const dropDefaults = (text: string): string => {
      names = referencedNames(text);
      return text.replace(REFERENCE, (_all, name: string) => referenceTo(name));
    };
    const secretAlone = (text: string): string => redactSecrets(text).replaceAll(MASK, fresh);
    const afterLabel = (text: string): string =>
      (/^(--?[\w-]+=|(Bearer|Basic|Token) )/i.exec(text)?.[0] ?? '') + fresh();
    // As little as will do is replaced. A variable's value is replaced whole, since it keeps its name.
    for (const change of [dropDefaults, ...(keys[0] === 'env' ? [] : [secretAlone, afterLabel]), fresh]) {
      names = [];
      const changed = replaceAt(connection, keys, change);
      if (findLiteralSecrets(changed).some((each) => each.join() === keys.join())) continue;
      connection = changed;
      variables.push(...names);
      break;
    }
  }
  return { connection, variables };
}
