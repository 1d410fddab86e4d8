import { stringify } from 'yaml';
import { AGENT_IDS } from '../../core/agents.ts';
import { hasErrors } from '../../core/findings.ts';
import { readDocument } from '../../core/sources/document.ts';
import { RENDERERS } from '../../renderers/all.ts';
import { callableFolders } from './callables.ts';

/** A subagent's file as a source, which for most agents it is already. Text says why it cannot be one. */
export function asSubagentSource(path: string, bytes: Uint8Array): Uint8Array | string {
  const owner = AGENT_IDS.find((agent) =>
    callableFolders(agent, 'subagents').some((folder) => `/${path}`.includes(`/${folder}/`)),
  );
  const renderer = owner && RENDERERS[owner];
  const document = renderer?.subagentSource && readDocument(bytes, path, { lenient: true });
  const header = document && !hasErrors(document.findings) && renderer.subagentSource?.(document);
  if (!header) return bytes;
  return typeof header === 'string'
    ? header
    : Buffer.from(`---\n${stringify(header, { lineWidth: 0 })}---\n\n${document.body}`);
}
