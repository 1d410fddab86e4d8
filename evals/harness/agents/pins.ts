// Moves the known-good agent versions in a platform's valox.yaml, leaving every other byte as it was.
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { AGENT_NAMES, type AgentId } from '../../../core/agents.ts';
import { hasErrors, ValoxError } from '../../../core/findings.ts';
import { parsePlatformConfig, PLATFORM_CONFIG, type PlatformConfig } from '../../../core/sources/platform-config.ts';
import { editText } from '../../../core/text.ts';
import { readBytes, realPath, writeFile } from '../../../host/files.ts';
import type { Report } from '../../report/model.ts';

export interface PinMove {
  agent: AgentId;
  from?: string;
  to: string;
}

export function readPins(platform: string): PlatformConfig['agents'] {
  const { config, findings } = parsePlatformConfig(readBytes(join(platform, PLATFORM_CONFIG)));
  if (hasErrors(findings))
    throw new ValoxError(`${PLATFORM_CONFIG} has errors, so no pin can move.`, undefined, findings);
  return config.agents;
}

/** The parser reads ranges that are not valid YAML until quoted, so the text is edited, not a document. */
export function withPin(text: string, agent: AgentId, range: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const entry = `${agent}: "${range}"`;
  const section = /^(\uFEFF?agents:)([ \t]*\{[^}]*\}|[ \t]*(?:#.*)?(?:\r?\n(?:[ \t].*|#.*|))*)/m.exec(text);
  if (!section) return `${text}${/(^\uFEFF?|\n)$/.test(text) ? '' : newline}agents:${newline}  ${entry}${newline}`;
  const [whole, , body = ''] = section;
  const existing = new RegExp(`((?:^|[{,])[ \\t]*["']?${agent}["']?:)(?:[ \\t]*[^#,}\\r\\n]*[^#,}\\s])?`, 'm');
  const indent = /\n([ \t]+)[^#\s]/.exec(body)?.[1] ?? '  ';
  let edited: string;
  if (existing.test(body)) edited = body.replace(existing, `$1 "${range}"`);
  else if (/^[ \t]*\{/.test(body))
    edited = body.replace(/\{\s*(\}?)/, (_all, end: string) => `{ ${entry}${end ? ' }' : ', '}`);
  else edited = body.replace(/^.*/, (rest) => `${rest}${newline}${indent}${entry}`);
  const end = section.index + whole.length;
  return text.slice(0, end - body.length) + edited + text.slice(end);
}

/** A pin keeps its `^`, `~` or `>=`. An agent in which no scenario passed keeps its pin. */
export function plannedMoves({ agents, results }: Report, pins: PlatformConfig['agents']): PinMove[] {
  return agents.flatMap(({ id, version }) => {
    if (!results.some(({ agent, status }) => agent === id && status === 'PASS')) return [];
    if (!version) throw new ValoxError(`${AGENT_NAMES[id]} did not print its version, so its pin cannot move.`);
    const from = pins[id];
    if (from !== undefined && satisfies(version, from, { includePrerelease: true })) return [];
    return [{ agent: id, from, to: (/^(\^|~|>=)\s*\S+$/.exec(from ?? '')?.[1] ?? '') + version }];
  });
}

export function movePins(platform: string, moves: readonly PinMove[]): void {
  const path = join(platform, PLATFORM_CONFIG);
  const bytes = readBytes(path) ?? Buffer.alloc(0);
  const edited = editText(bytes, (saved) => moves.reduce((text, { agent, to }) => withPin(text, agent, to), saved));
  const wanted = { ...readPins(platform), ...Object.fromEntries(moves.map(({ agent, to }) => [agent, to])) };
  const { agents } = parsePlatformConfig(edited).config;
  if (Object.entries(wanted).some(([agent, range]) => agents[agent as AgentId] !== range)) {
    const entries = moves.map(({ agent, to }) => `${agent}: "${to}"`).join(', ');
    throw new ValoxError(
      `The run was green, but ${path} could not be edited safely.`,
      `Under "agents:", set ${entries}.`,
    );
  }
  writeFile(realPath(path) ?? path, edited);
}
