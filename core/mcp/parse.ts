import { error } from '../findings.ts';
import { fields, isRecord } from '../formats/records.ts';
import { newerFormat } from '../formats/yaml-result.ts';
import { parseYaml } from '../formats/yaml.ts';
import validate from '../schemas/generated/mcp.cjs';
import { placeIn, schemaFindings } from '../schemas/validate.ts';
import type { Parsed } from '../sources/document.ts';
import type { McpServer, Origin } from '../sources/model.ts';
import { decodeText } from '../text.ts';
import type { Connection } from './model.ts';
import { serverProblems } from './problems.ts';

const FORMAT_VERSION = 1;
const SHAPE = 'A server has "command", with "args" and "env"; or "url", with "headers".';

type Scalar = string | number | boolean;

interface Written {
  description?: string;
  type?: string;
  command: string;
  args?: Scalar[];
  env?: Record<string, Scalar>;
  cwd?: string;
  url?: string;
  headers?: Record<string, Scalar>;
}

/** One `mcp/<name>.yaml`. A server with any error is not delivered, so that a secret in it goes no further. */
export function parseServer(name: string, origin: Origin, bytes: Uint8Array): Parsed<McpServer> {
  const { path } = origin;
  const { value, findings, lineOf, plainAt } = parseYaml(decodeText(bytes), path);
  if (findings.length > 0) {
    const hint = 'Inside [ ] or { }, put "${VAR}" in quotes.';
    const isInFlow = (line: number = 0): boolean =>
      /[[{].*(?<!["'])\$\{/.test(decodeText(bytes).split('\n')[line - 1] ?? '');
    return { findings: findings.map((each) => (isInFlow(each.line) ? { ...each, fix: hint } : each)) };
  }
  const newer = newerFormat(value, FORMAT_VERSION, path);
  if (newer) return { findings: [newer] };
  const filled = isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
    : (value ?? {});
  const broken = schemaFindings(validate, filled, path);
  if (broken.length > 0) {
    const fix = 'mcpServers' in fields(value) ? `Give each server a file of its own. ${SHAPE}` : SHAPE;
    return { findings: broken.map((each) => ({ ...each, line: lineOf(placeIn(each).keys), fix })) };
  }

  // A version such as 3.10 stays as it was typed.
  const asTyped = (each: Scalar, ...keys: (string | number)[]): string =>
    typeof each === 'string' ? each : (plainAt(keys)?.text ?? String(each));
  const table = (key: string, given: Record<string, Scalar> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(given).map(([inner, each]) => [inner, asTyped(each, key, inner)]));
  const { description, type, command, args = [], env, cwd, url, headers } = filled as Written;
  const connection: Connection =
    url === undefined
      ? { command, args: args.map((arg, at) => asTyped(arg, 'args', at)), env: table('env', env), cwd }
      : { url, headers: table('headers', headers), type: type === 'sse' ? type : undefined };
  const problems = serverProblems(name, connection).map(({ code, message, keys, fix }) =>
    error(code, message, { path, line: lineOf(keys), fix }),
  );
  return problems.length > 0
    ? { findings: problems }
    : { value: { name, origin, description, connection }, findings: [] };
}
