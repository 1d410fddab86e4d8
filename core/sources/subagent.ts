import { error, hasErrors, warning } from '../findings.ts';
import type { FrontMatter } from '../formats/front-matter.ts';
import validate from '../schemas/generated/agent.cjs';
import { asFlag, headerFindings, knownFields, asList, oneLine, type Parsed } from './document.ts';
import type { Origin, Subagent } from './model.ts';

const KEYS = ['name', 'description', 'tools', 'read-only', 'model'];
const READING_TOOLS = new Set(['Read', 'Grep', 'Glob', 'LS', 'WebFetch', 'WebSearch']);

export function parseSubagent(name: string, origin: Origin, document: FrontMatter): Parsed<Subagent> {
  const { path } = origin;
  if (hasErrors(document.findings)) return { findings: document.findings };
  const { fields, findings } = knownFields(document, KEYS, path);
  if ('read-only' in fields) fields['read-only'] = asFlag(fields['read-only']);
  findings.push(...headerFindings(validate, fields, document, path));
  if (!document.body)
    findings.push(
      error('empty-source', 'The agent has no instructions.', { path, fix: 'Write them, or delete the file.' }),
    );
  const description = oneLine(fields.description);
  if (!description || hasErrors(findings)) return { findings };

  if (fields.name !== undefined && fields.name !== name) {
    const details = { path, line: document.lines.name, fix: `Write "name: ${name}", or rename the file.` };
    findings.push(warning('name-mismatch', `The agent is delivered under its file's name, "${name}".`, details));
  }
  const tools = fields.tools === undefined ? undefined : asList(fields.tools);
  const readOnly = (fields['read-only'] ?? tools?.every((tool) => READING_TOOLS.has(tool))) === true;
  return {
    value: { name, origin, description, tools, readOnly, model: oneLine(fields.model), body: document.body },
    findings,
  };
}
