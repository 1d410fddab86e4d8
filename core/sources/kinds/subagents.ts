import { readDocument } from '../document.ts';
import type { Subagent } from '../model.ts';
import { markdownStem } from '../names.ts';
import { parseSubagent } from '../subagent.ts';
import type { Kind } from './model.ts';

export const subagents: Kind<Subagent> = {
  noun: 'agent',
  folder: 'agents',
  shape: { each: 'file', ending: '.md', stem: markdownStem },
  parse: (name, origin, [file]) => parseSubagent(name, origin, readDocument(file.bytes, origin.path)),
  name: ({ name }) => name,
  fingerprint: (subagent) => ({ ...subagent, origin: undefined }),
  cost: ({ name, description }) => Buffer.byteLength(`${name} ${description}`),
  when: () => 'on request',
  details: ({ description }) => ({ description }),
  document: ({ description, tools, readOnly, model, body }) => ({
    fields: { description, tools, 'read-only': readOnly, model },
    body,
  }),
  proposed: true,
};
