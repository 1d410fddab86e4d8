import { error, errorMessage, warning, type Finding } from '../core/findings.ts';
import { formatJson, parseJson } from '../core/formats/json.ts';
import { WIRED, type FileOutput } from '../core/repo/outputs.ts';
import validate from '../core/schemas/generated/hooks.cjs';
import { schemaFindings } from '../core/schemas/validate.ts';
import type { LayeredFile } from '../core/sources/model.ts';
import { didYouMean } from '../core/suggest.ts';
import { decodeText } from '../core/text.ts';
import { asDelivered } from '../core/sources/scripts.ts';
import { CLAUDE_EVENTS } from './common/envelope.ts';
import { matcherPattern, USER_HOOKS_FILE, type UserHook } from './user-hook-calls.ts';

const LIST = 'hooks.json';

interface Written {
  hooks: Record<string, { matcher?: string; hooks: Omit<UserHook, 'event' | 'matcher'>[] }[]>;
}

/** One layer's `hooks/hooks.json`. */
export function parseUserHooks(bytes: Uint8Array, path: string): { hooks: UserHook[]; findings: Finding[] } {
  const { value, problem } = parseJson(decodeText(bytes), path);
  const findings = problem ? [problem] : schemaFindings(validate, value, path);
  if (findings.length > 0) return { hooks: [], findings };
  const events = [...Object.values(CLAUDE_EVENTS), 'PostToolUseFailure'];
  const hooks = Object.entries((value as Written).hooks).flatMap(([event, groups]) => {
    if (!events.includes(event)) {
      const message = `Valox does not wire the event "${event}", so its hooks never run.${didYouMean(event, events)}`;
      findings.push(warning('hook-event', message, { path, fix: `Use one of: ${events.join(', ')}.` }));
      return [];
    }
    return groups.flatMap(({ matcher, hooks: entries }) => {
      try {
        matcherPattern(matcher);
      } catch (thrown) {
        findings.push(
          error('hook-matcher', `A matcher of ${event} cannot be used. ${errorMessage(thrown)}.`, { path }),
        );
        return [];
      }
      return entries.map(({ command, args, shell, root, timeout, onFailure }) => ({
        event,
        matcher,
        command,
        args,
        shell,
        root,
        timeout,
        onFailure,
      }));
    });
  });
  return { hooks, findings };
}

/** The files under `.valox/` that carry the user's own hooks and tell hook.cjs when to run them. */
export function compileUserHooks(files: readonly LayeredFile[]): {
  outputs: FileOutput[];
  findings: Finding[];
  hooks: UserHook[];
} {
  const lists = files
    .filter(({ path }) => path === LIST)
    .map(({ bytes, origin }) => parseUserHooks(bytes, origin.path));
  const hooks = lists.flatMap((list) => list.hooks);
  const outputs = files
    .filter(({ path }) => path !== LIST)
    .map((file): FileOutput => ({
      kind: 'file',
      path: `${WIRED.userHooks}/${file.path}`,
      ...asDelivered(file),
    }));
  if (hooks.length > 0) {
    outputs.push({
      kind: 'file',
      path: `${WIRED.folder}/${USER_HOOKS_FILE}`,
      content: formatJson({ version: 1, hooks }),
    });
  }
  return { outputs, hooks, findings: lists.flatMap((list) => list.findings) };
}
