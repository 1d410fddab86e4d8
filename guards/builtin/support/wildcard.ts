/** `*` stands for any text. It never backtracks. */
export function wildcardMatches(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return text === pattern;
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether one of the `|`-separated wildcards matches. */
export function matchesAnyWildcard(choices: string, text: string): boolean {
  return choices.split('|').some((choice) => wildcardMatches(choice, text));
}

export function isGlob(text: string): boolean {
  return /[*?[]/.test(text);
}

/** Whether a shell's glob for one name could stand for `name`. `?` and `[...]` are read loosely, as `*`. */
export function globCouldBe(glob: string, name: string): boolean {
  if (!isGlob(glob)) return glob === name;
  if (name.startsWith('.') && !glob.startsWith('.')) return false;
  const single = glob.replace(/\[[^[\]]*\]/g, '?');
  if (!single.includes('*') && single.length !== name.length) return false;
  return wildcardMatches(single.replaceAll('?', '*'), name);
}

export function hostListed(hosts: readonly string[] | undefined, host: string): boolean {
  return hosts?.some((pattern) => wildcardMatches(pattern, host.replace(/\.$/, ''))) ?? false;
}
