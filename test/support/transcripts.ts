// Writes transcripts in Claude Code's format from a short description.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { PROJECT_ROOT } from './world.ts';

export const RECORDED = join(PROJECT_ROOT, 'test/fixtures/transcripts');
export const DAY = 86_400_000;

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/**
 * Each step is `{user}`, `{say}`, `{meta}` or a call: `{run}`, `{write, content?}` or `{read}`, which takes
 * `exit` and `blocked`. A `run` may have further `input`, and any call a `toolUseResult`.
 */
export function claudeSession(
  steps,
  { cwd = '/home/dev/shop', time = Date.now() - 60_000, id = randomUUID(), agentId } = {},
) {
  let clock = time;
  const record = (type, content, extra) => ({
    parentUuid: null,
    isSidechain: Boolean(agentId),
    agentId,
    type,
    message: { role: type, content },
    uuid: randomUUID(),
    timestamp: new Date((clock += 100)).toISOString(),
    cwd,
    sessionId: id,
    gitBranch: 'feature',
    ...extra,
  });
  const records = steps.flatMap(
    ({ user, say, meta, run, write, content = 'x\n', read, exit = 0, blocked, toolUseResult, input: more }) => {
      if (user || meta) return record('user', user ?? meta, meta && { isMeta: true });
      if (say) return record('assistant', [{ type: 'text', text: say }]);
      const file_path = `${cwd}/${write ?? read}`;
      const [name, input] = run
        ? ['Bash', { command: run, ...more }]
        : write
          ? ['Write', { file_path, content }]
          : ['Read', { file_path }];
      const output = blocked ? 'PreToolUse:Bash hook error: Valox: denied' : exit ? `Exit code ${exit}` : 'ok';
      const result = {
        type: 'tool_result',
        tool_use_id: randomUUID(),
        content: output,
        is_error: Boolean(blocked || exit),
      };
      return [
        record('assistant', [{ type: 'tool_use', id: result.tool_use_id, name, input }]),
        record('user', [result], blocked ? { toolDenialKind: 'permission-rule' } : { toolUseResult }),
      ];
    },
  );
  return jsonLines(records);
}

/** A folder of the world that holds one file for each transcript, as the arguments that name it. */
export function history(world, ...transcripts) {
  const folder = world.folder(`history-${randomUUID()}`);
  folder.write(Object.fromEntries(transcripts.map((text, position) => [`${position}.jsonl`, text])));
  return ['--transcripts', folder.path];
}

export const lesson = (match, body = '# Advice\n\nTake care.', extra = '') =>
  `---\n${extra}match: ${JSON.stringify(Array.isArray(match) ? { keywords: match } : match)}\n---\n${body}\n`;

/** One line for each event, for comparing whole sessions. */
export function outline(events) {
  return events.map(({ kind, text, call, outcome, result, subagent }) => {
    const what = call?.command ?? call?.changes?.[0].path.split('/').at(-1) ?? call?.kind;
    const line = call ? `${outcome}${result?.exitCode ? ` ${result.exitCode}` : ''}: ${what}` : `${kind}: ${text}`;
    return subagent ? `  ${line}` : line;
  });
}
