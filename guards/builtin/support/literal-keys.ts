import { containsSecret } from '../../../core/redact.ts';
import type { Run } from '../../effects/model.ts';
import { isSecretVariable } from './secret-names.ts';

const PLACEHOLDER = /example|placeholder|your|dummy|test|change_?me|x{8}|^[./]/i;

/** Long, with letters and digits: not a word such as the `postgres` of a local database. */
function looksGenerated(value: string, shortest: number): boolean {
  return (
    value.length >= shortest &&
    /^[\w+/=.!-]+$/.test(value) &&
    /\d/.test(value) &&
    /[a-z]/i.test(value) &&
    !PLACEHOLDER.test(value)
  );
}

/** A value that is a key by its place: a login header, or a variable or option with a credential's name. */
function isLabelledKey(text: string): boolean {
  const [, label = '', value = ''] =
    /^-{0,2}([\w-]{3,60})(?:=|: *(?:(?:bearer|basic|token) +)?)([\w+/=.-]{20,500})$/i.exec(text) ?? [];
  if (/^authorization$/i.test(label)) return !PLACEHOLDER.test(value);
  return looksGenerated(value, 20) && isSecretVariable(label.replaceAll('-', '_'));
}

/** `scheme://user:password@host`, where the host is a real one and not a local service. */
function isLoginAddress(text: string): boolean {
  const password = /^(?:\w{1,60}=)?[a-z+]{2,20}:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})@[\w-]{1,63}\.[\w.-]*[a-z]/i.exec(
    text,
  )?.[1];
  return password !== undefined && looksGenerated(password, 10);
}

export function holdsKey(text: string): boolean {
  if (text.includes('sk-') && /(^|[\s=])sk-(proj-|ant-)?[A-Za-z]{24}/.test(text) && !PLACEHOLDER.test(text))
    return true;
  return text.length >= 20 && (containsSecret(text) || isLabelledKey(text) || isLoginAddress(text));
}

/** Whether a key is written out in a run's arguments, variables or input. */
export function carriesKey({ program, args, stdin = '', env }: Run): boolean {
  const login = program === 'curl' ? args.find((_, at) => /^(-u|--user)$/.test(args[at - 1] ?? '')) : undefined;
  if (looksGenerated(login?.split(':')[1] ?? '', 10)) return true;
  return [...args, ...Object.entries(env).map(([name, value]) => `${name}=${value}`), stdin].some(holdsKey);
}
