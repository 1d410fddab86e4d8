import { parseSubagent, subagentName } from '../../subagents/parse.ts';
import { readDocument } from '../document.ts';
import type { Subagent } from '../model.ts';
import type { Kind } from './model.ts';

export const subagents: Kind<Subagent> = {
  noun: 'agent',
  title: 'subagent',
  folder: 'agents',
  shape: { each: 'file', ending: '.md', stem: subagentName },
  parse: (name, origin, [file]) => parseSubagent(name, origin, readDocument(file.bytes, origin.path)),
  name: ({ name }) => name,
  fingerprint: (subagent) => ({ ...subagent, origin: undefined }),
  code: ({ vendor }) =>
    Object.values(vendor)
      .flatMap((keys) => Object.entries(keys).filter(([key]) => /^(hooks|mcp[-_]?servers)$/i.test(key)))
      .map((entry) => JSON.stringify(entry))
      .join(),
  cost: ({ name, description }) => Buffer.byteLength(`${name} ${description}`),
  when: () => 'on request',
  details: ({ description }) => ({ description }),
  document: ({ description, tools, deniedTools, readOnly, vendor, body }) => ({
    fields: { description, tools, disallowedTools: deniedTools, 'read-only': readOnly, ...vendor },
    body,
  }),
  perAgent: true,
  proposed: true,
};
