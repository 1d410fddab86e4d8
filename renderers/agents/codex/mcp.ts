// Codex fills in no variable, and hands a server none of its own. It has keys that pass one on by name instead.
import { fields } from '../../../core/formats/records.ts';
import { isLocal, type LocalServer, type RemoteServer } from '../../../core/mcp/model.ts';
import { referenceTo, soleReference } from '../../../core/mcp/references.ts';
import type { Json } from '../../../core/repo/outputs.ts';
import { plainEntry, readCommon, readTable } from '../../mcp/common-form.ts';
import type { Limit, McpForm, WrittenServer } from '../../mcp/model.ts';
import { cannotFillIn, holdsReference, referencesInLaunch, withoutReferences } from '../../mcp/unexpanded.ts';

function writeLocal(server: LocalServer): WrittenServer {
  const referring = Object.entries(server.env).filter(([, text]) => holdsReference(text));
  const passed = referring.filter(([name, text]) => soleReference(text) === name).map(([name]) => name);
  return {
    entry: {
      ...plainEntry({ ...server, env: withoutReferences(server.env) }),
      ...(passed.length > 0 && { env_vars: passed }),
    },
    limits: referring
      .filter(([name]) => !passed.includes(name))
      .map(([name, text]) =>
        cannotFillIn(text, name, `It passes a variable only under its own name: write ${name}: ${referenceTo(name)}.`),
      ),
  };
}

function writeRemote({ url, headers, type }: RemoteServer): WrittenServer {
  if (type === 'sse') return { limits: [{ cannot: 'connect over SSE', fix: "Use the server's HTTP address." }] };
  const entry: Record<string, Json> = { url };
  const limits: Limit[] = [];
  const add = (key: string, name: string, value: string): void => {
    entry[key] = { ...(fields(entry[key]) as Record<string, string>), [name]: value };
  };
  for (const [name, text] of Object.entries(headers)) {
    const whole = soleReference(text);
    const bearer = /^authorization$/i.test(name) && soleReference(text.replace(/^bearer +/i, ''));
    if (!holdsReference(text)) add('http_headers', name, text);
    else if (whole) add('env_http_headers', name, whole);
    else if (bearer) entry.bearer_token_env_var = bearer;
    else limits.push(cannotFillIn(text, `the header ${name}`, 'Put the whole value in one variable.'));
  }
  return { entry, limits };
}

export const codexMcp: McpForm = {
  key: 'mcp_servers',
  takesCwd: true,
  write(connection) {
    const fatal = referencesInLaunch(connection, 'Pass it in "env" or "headers".');
    if (fatal.length > 0) return { limits: fatal };
    return isLocal(connection) ? writeLocal(connection) : writeRemote(connection);
  },
  read({ env_vars, http_headers, env_http_headers, bearer_token_env_var: bearer, ...entry }) {
    const passed = [env_vars].flat().filter((name) => typeof name === 'string');
    const named = Object.entries(readTable(env_http_headers));
    return readCommon({
      ...entry,
      env: { ...fields(entry.env), ...Object.fromEntries(passed.map((name) => [name, referenceTo(name)])) },
      headers: {
        ...fields(http_headers),
        ...Object.fromEntries(named.map(([header, name]) => [header, referenceTo(name)])),
        ...(typeof bearer === 'string' && { Authorization: `Bearer ${referenceTo(bearer)}` }),
      },
    });
  },
};
