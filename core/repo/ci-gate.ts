// A CI file is the user's to tune. All that Valox asks is that the parity gate still runs, and can fail it.
import { isRecord, type Fields } from '../formats/records.ts';
import { parse } from 'yaml';
import { decodeText } from '../text.ts';
import { WIRED } from './outputs.ts';

/** Options may follow, and `&&`. After a pipe, `;` or `||`, the status would be another command's. */
const GATE =
  /^(?:.*&&)?\s*node\s+["']?(?:\.\/)?\.valox\/valox\.cjs["']?\s+check(?:\s+(?:--json|-C\s+\S+))*\s*(?:>\s*\S+\s*)?(?:&&[^|;]*|#.*)?$/;
const ENDS_EARLY = /^\s*(exit(\s+0)?|set\s+\+e)\s*$/;

export const asList = (value: unknown): unknown[] => [value ?? []].flat(5);
const records = (value: unknown): Fields[] => (isRecord(value) ? Object.values(value) : asList(value)).filter(isRecord);
const says = (value: unknown, word: string): boolean => String(value).replace(/[${}\s]/g, '') === word;

/** Empty where it does not parse. CI files use anchors and tags, which the reader of Valox's own YAML refuses. */
export function readCiFile(bytes: Uint8Array | undefined): Fields {
  try {
    const value: unknown = parse(decodeText(bytes ?? Buffer.alloc(0)), { merge: true, logLevel: 'error' });
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function callsGate(script: unknown): boolean {
  const lines = asList(script).flatMap((each) => String(each).split('\n'));
  const at = lines.findIndex((line) => GATE.test(line) && !/^\s*#/.test(line));
  return at >= 0 && !lines.slice(0, at).some((line) => ENDS_EARLY.test(line));
}

function runsOnGithub({ on, jobs }: Fields): boolean {
  const counts = (part: Fields): boolean => !says(part.if, 'false') && !says(part['continue-on-error'], 'true');
  const triggers = isRecord(on) ? Object.keys(on) : asList(on);
  const steps = records(jobs).flatMap((job) => (counts(job) ? records(job.steps) : []));
  return (
    triggers.some((name) => name !== 'workflow_dispatch') && steps.some((step) => counts(step) && callsGate(step.run))
  );
}

function runsOnGitlab(file: Fields): boolean {
  const isAutomatic = ({ when, allow_failure }: Fields): boolean =>
    when !== 'manual' && when !== 'never' && !allow_failure;
  return Object.entries(file).some(
    ([name, job]) =>
      !name.startsWith('.') &&
      isRecord(job) &&
      isAutomatic(job) &&
      (job.rules === undefined || records(job.rules).some(isAutomatic)) &&
      callsGate(job.script),
  );
}

export const isCiFile = (path: string): boolean => path === WIRED.workflow || path === WIRED.gitlabCi;

/** False for any path that is not one of Valox's CI files. */
export function runsGate(path: string, bytes: Uint8Array | undefined): boolean {
  return isCiFile(path) && (path === WIRED.workflow ? runsOnGithub : runsOnGitlab)(readCiFile(bytes));
}

/** Whether a tuned workflow holds nothing else that the user would miss. */
export function runsOnlyGate(path: string, bytes: Uint8Array | undefined): boolean {
  if (path !== WIRED.workflow) return runsGate(path, bytes);
  const jobs = records(readCiFile(bytes).jobs);
  return (
    jobs.length === 1 &&
    records(jobs[0]!.steps).filter(({ run }) => run !== undefined).length === 1 &&
    runsGate(path, bytes)
  );
}
