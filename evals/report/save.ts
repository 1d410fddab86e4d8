// Keeps each run in a folder of its own under $VALOX_HOME/reports, or where the person asks.
import { join } from 'node:path';
import { formatJson } from '../../core/formats/json.ts';
import type { Computer } from '../../core/computer.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { printable } from '../../core/text.ts';
import { listFolder, removeFolder, writeFile } from '../../host/files.ts';
import { junitXml } from './junit.ts';
import type { Attachments, Report } from './model.ts';
import { agentLabel, resultLines, summaryLine } from './text.ts';

const REPORTS_KEPT = 100;

/** A live agent's words end up in the details, and may hold a secret. */
export function redacted<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_key, inner: unknown) =>
    typeof inner === 'string' ? redactSecrets(inner) : inner,
  ) as T;
}

function reportText({ command, mode, subject, startedAt, agents, results }: Report): string {
  const lines = [
    `valox ${command} (${mode}) of ${subject}, ${startedAt}`,
    ...agents.map((agent) => `${agentLabel(agent)}: ${agent.path ?? 'not run'}`),
    '',
    ...results.flatMap(resultLines),
    '',
    summaryLine(results),
  ];
  return `${printable(lines.join('\n'))}\n`;
}

function prune(parent: string, command: string): void {
  const ours = new RegExp(`^${command}-\\d{4}-\\d\\d-\\d\\dT[\\d-]+Z$`);
  const names = listFolder(parent).flatMap(({ name }) => (ours.test(name) ? [name] : []));
  for (const name of names.sort().slice(0, -REPORTS_KEPT)) removeFolder(join(parent, name));
}

/** Gives the folder that it made, below `parent` if there is one. */
export function saveReport(report: Report, attachments: Attachments, computer: Computer, parent?: string): string {
  const usual = join(computer.valoxHome, 'reports');
  const folder = join(parent ?? usual, `${report.command}-${report.startedAt.replace(/[:.]/g, '-')}`);
  const save = (path: string, text: string): void => writeFile(join(folder, path), text, 0o600);
  save('report.json', formatJson(report));
  save('report.txt', reportText(report));
  save('junit.xml', junitXml(report));
  for (const [path, text] of attachments) save(path, printable(text));
  if (parent === undefined) prune(usual, report.command);
  return folder;
}
