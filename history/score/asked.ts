import { readText } from '../../host/files.ts';
import { logPaths, parseEntry } from '../../session/log/format.ts';

/**
 * Whether the decision log shows that a guard put its question to a person in a session. A call of that guard's
 * which then ran was approved, which the transcript alone cannot tell.
 */
export function askedInLog(valoxHome: string): (session: string, guard: string) => boolean {
  const { older, current } = logPaths(valoxHome);
  const lines = [older, current].flatMap((path) => readText(path)?.split('\n') ?? []);
  const entries = lines
    .filter((line) => /"code":|"decision":"ask"/.test(line))
    .flatMap((line) => parseEntry(line) ?? []);
  const asked = new Set(entries.map(({ session, guard }) => `${session} ${guard}`));
  return (session, guard) => asked.has(`${session} ${guard}`);
}
