// A platform's address, as typed after --source or recorded in .valox.json.
import { ValoxError } from '../findings.ts';

const URL_FORM = /^[a-z][a-z0-9+.-]+:\/\//i;
// `host:path`, where a single letter before the colon would be a Windows drive.
const SCP_FORM = /^[^/\\:]{2,}:/;

export function isUrl(source: string): boolean {
  return URL_FORM.test(source) || SCP_FORM.test(source);
}

/** Refuses an address that git would read as an option, or as a program to run. */
export function assertSafeUrl(url: string): void {
  const fine = URL_FORM.test(url)
    ? /^(https?|ssh|git|file|git\+ssh|ssh\+git):\/\/(?!([^/]*@)?-)/i.test(url)
    : !/^([^:]*@)?-|^[^:]*::/.test(url);
  if (!fine || /[\x00-\x1f]/.test(url)) {
    throw new ValoxError(
      `"${withoutCredentials(url)}" is not a git URL that Valox will use.`,
      'Give an https, ssh, git or file URL, or a folder.',
    );
  }
}

/** An ssh user name stays, as it is part of the address; anything that could be a token goes. */
export function withoutCredentials(url: string): string {
  if (/^https?:/i.test(url)) return url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/[?#].*$/, '');
  return url.replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, '$1@');
}

/** Equal for the https and ssh spellings of one repo. */
export function urlIdentity(url: string): string {
  return withoutCredentials(url)
    .replace(URL_FORM, '')
    .replace(/^[^/]*@/, '')
    .replace(/:\/*/, '/')
    .replace(/(\.git)?\/*$/, '');
}
