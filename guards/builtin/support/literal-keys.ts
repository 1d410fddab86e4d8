import { containsSecret } from '../../../core/secrets/redact.ts';
import type { Run } from '../../effects/model.ts';
import { isSecretVariable } from './secret-names.ts';

const PLACEHOLDER = /example|placeholder|your|dummy|test|insecure|change[_-]?me|x{8}|^[./]/i;

/** What people make up for a local service: `dev-secret-key-123`, `rootpassword1`. */
const MADE_UP = /^([a-z]{2,12}[-_]){2,}[a-z]{0,12}\d*$|^[a-z_]*(pass(word)?|secret|admin|root|postgres)\d*$/;

/** The option by which each client takes a password. Any program's `--password` counts too. */
const PASSWORD_OPTION =
  /^((mysql\w*|mariadb[\w-]*|sshpass|mongo\w*|(docker|podman|az|oc) login) -p|(sqlcmd|osql|bcp) -P|(redis|valkey)-cli -a)$/;

const KEY_OPTION = /^--((api|auth|access)-)?token$|^--(api-key|client-secret)$/;

const isStandIn = (value: string): boolean => PLACEHOLDER.test(value) || MADE_UP.test(value);

/** Letters and digits, and no stand-in. */
function looksGenerated(value: string, shortest: number): boolean {
  return value.length >= shortest && /\d/.test(value) && /[a-z]/i.test(value) && !isStandIn(value);
}

/** Where only a password can stand, anything but a plain word, such as the `postgres` of a local database, is one. */
function isRealPassword(value: string = ''): boolean {
  const isPlainWord = /^([A-Z]?[a-z_-]{0,14}|[A-Z_]+)$/.test(value);
  return /^[\w+/=.!@#][\w+/=.!@#$%^&*?~-]{5,500}$/.test(value) && !isPlainWord && !isStandIn(value);
}

/** A value that is a key by its place: a login header, or a variable or option with a credential's name. */
function isLabelledKey(text: string): boolean {
  const [, label = '', value = ''] =
    /^-{0,2}([\w-]{3,60})(?:=|: *(?:(?:bearer|basic|token) +)?)([\w+/=.-]{20,500})$/i.exec(text) ?? [];
  if (/^authorization$/i.test(label)) return !isStandIn(value);
  return looksGenerated(value, 20) && isSecretVariable(label.replaceAll('-', '_'));
}

/** `scheme://user:password@host`, where the host is a real one and not a local service. */
function isLoginAddress(text: string): boolean {
  const password = /^(?:\w{1,60}=)?[a-z+]{2,20}:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})@[\w-]{1,63}\.[\w.-]*[a-z]/i.exec(
    text,
  )?.[1];
  return password !== undefined && /^[\w+=.!#-]+$/.test(password) && looksGenerated(password, 10);
}

/** The `name=value` pairs in the query of an address, or in a PowerShell table such as `-Headers @{ ... }`. */
function pairsIn(text: string): string[] {
  if (text.startsWith('@{'))
    return text
      .slice(2, -1)
      .split('; ')
      .map((pair) => pair.replace('=', ': '));
  return /^https?:\/\//.test(text) ? text.split(/[?&]/).slice(1) : [];
}

/** A name and its value given as two arguments: `--token VALUE`, `setx NAME VALUE`, `npm config set NAME VALUE`. */
function splitPairs({ program, args }: Run): string[] {
  return args.slice(1).flatMap((value, at) => {
    const name = args[at]!;
    const isSetting = at === 0 ? /^(setx|set-variable)$/.test(program) : args[at - 1] === 'set';
    const isKeyOption = KEY_OPTION.test(name) && /^[\w-]+$/.test(value);
    return isSetting || isKeyOption ? [`${name.slice(name.lastIndexOf(':') + 1)}=${value}`] : [];
  });
}

export function holdsKey(text: string): boolean {
  if (text.includes('sk-') && /(^|[\s=])sk-(proj-|ant-)?[A-Za-z]{24}/.test(text) && !PLACEHOLDER.test(text))
    return true;
  if (text.length < 20) return false;
  return containsSecret(text) || isLoginAddress(text) || [text, ...pairsIn(text)].some(isLabelledKey);
}

function givenPasswords({ program, args, env }: Run): (string | undefined)[] {
  const client = args[0] === 'login' ? `${program} login` : program;
  const given = args.map((arg, at) => {
    if (/^--password(=|$)/.test(arg)) return arg.slice(11) || args[at + 1];
    if (program === 'curl' && /^(-u|--user)$/.test(arg)) return args[at + 1]?.split(':')[1];
    if (program === 'net' && args[0] === 'use' && at > 1) return /^[/\\]/.test(arg) ? undefined : arg;
    if (arg[0] !== '-' || !PASSWORD_OPTION.test(`${client} ${arg.slice(0, 2)}`)) return undefined;
    // After a bare `-p`, mysql prompts, and the next word is the database.
    return arg.slice(2) || (/^(mysql|maria)/.test(program) ? undefined : args[at + 1]);
  });
  return /^(echo|printf|git|e?grep|rg)$/.test(program) ? [] : [...given, env.PGPASSWORD, env.MYSQL_PWD, env.SSHPASS];
}

/** Whether a key is written out in a run's arguments, variables or input. */
export function carriesKey(run: Run): boolean {
  const { args, stdin = '', env } = run;
  if (givenPasswords(run).some(isRealPassword) || splitPairs(run).some(isLabelledKey)) return true;
  return [...args, ...Object.entries(env).map(([name, value]) => `${name}=${value}`), stdin].some(holdsKey);
}
