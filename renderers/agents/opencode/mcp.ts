import { warning } from '../../../core/findings.ts';
import { fields } from '../../../core/formats/records.ts';
import { isLocal, type Connection } from '../../../core/mcp/model.ts';
import { REFERENCE } from '../../../core/mcp/references.ts';
import type { Json } from '../../../core/repo/outputs.ts';
import { readCommon } from '../../mcp/common-form.ts';
import type { Limit, McpForm } from '../../mcp/model.ts';
import { readSettings } from '../../reading/settings.ts';
import { SETTINGS_FILES } from './instructions.ts';

const key = 'mcp';
const OTHER_FILES = SETTINGS_FILES.slice(1);
const FILE_REFERENCE = /\{file:[^}]+\}/;

function entryFor(connection: Connection): Json {
  const unlessEmpty = (name: string, table: object): object => (Object.keys(table).length > 0 ? { [name]: table } : {});
  // It tries HTTP and then SSE by itself.
  if (!isLocal(connection))
    return { type: 'remote', url: connection.url, ...unlessEmpty('headers', connection.headers) };
  const { command, args, env } = connection;
  return { type: 'local', command: [command, ...args], ...unlessEmpty('environment', env) };
}

export const opencodeMcp: McpForm = {
  key,
  commandIsList: true,
  takesCwd: true,
  otherFiles: OTHER_FILES.map((file) => ({ file, key })),
  write(connection) {
    const limits: Limit[] = [];
    const respell = (whole: string, name: string, fallback: string | undefined): string => {
      const fix = `Set ${name} where OpenCode starts, or write the value itself.`;
      if (fallback) limits.push({ cannot: `fall back on the default in ${whole}`, fix });
      return `{env:${name}}`;
    };
    const text = JSON.stringify(entryFor(connection));
    // It would put that file's text there, and not start at all if there is no such file.
    const [file] = FILE_REFERENCE.exec(text) ?? [];
    if (file) return { limits: [{ cannot: `take ${file} as text`, fix: 'Pass it in a variable.' }] };
    const entry = JSON.parse(text, (_key, value: unknown) =>
      typeof value === 'string' ? value.replace(REFERENCE, respell) : value,
    ) as Json;
    return { entry, limits };
  },
  read(entry) {
    const { type: _type, command, environment: env, enabled = true, ...rest } = entry;
    const [program, ...args] = [command].flat();
    const read = readCommon({ command: program, args, env, ...rest });
    if (enabled !== true) read?.unread.push('enabled');
    if (FILE_REFERENCE.test(JSON.stringify(entry))) read?.unread.push('{file:...}');
    return read;
  },
  blockers: (repo, names) =>
    OTHER_FILES.flatMap((path) => {
      const twins = names.filter((name) => Object.hasOwn(fields(readSettings(repo, path)[key]), name));
      const message = `OpenCode merges this file's ${twins.join(', ')} into the pinned MCP server of the same name.`;
      return twins.length > 0 ? [warning('shadowed', message, { path, fix: 'Remove or rename yours.' })] : [];
    }),
};
