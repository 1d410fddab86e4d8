// The last valid verdict in each checkout, and whether it is still about the code that is there.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Computer } from '../../core/computer.ts';
import { ValoxError } from '../../core/findings.ts';
import { safeName } from '../../core/safe-name.ts';
import { count } from '../../core/text.ts';
import { exists, makeTemporaryFolder, readState, removeFolder, writeJson } from '../../host/files.ts';
import { isCode } from '../gates/code-paths.ts';
import { changesTo, inProject, type Checkout } from '../state/checkout.ts';
import { takeState } from '../state/take.ts';
import type { Verdict } from '../verdict/model.ts';
import { shortState } from './messages.ts';

interface KeptVerdict {
  verdict: Verdict['verdict'];
  state: string;
  /** Where that state's folders are stored, until the session is pruned. */
  store: string;
  /** Files that checks left behind. */
  outputs: string[];
}

export interface VerdictStatus {
  verdict: Verdict['verdict'] | null;
  state: string | null;
  current: boolean;
  /** The code that has changed since, where that can still be told. */
  changed: string[];
  /** Code that the verdict covers and no commit holds. */
  uncommitted: string[];
}

function verdictFile({ valoxHome }: Computer, { root }: Checkout): string {
  return join(valoxHome, 'verdicts', `${safeName(root)}.json`);
}

export function keepVerdict(computer: Computer, checkout: Checkout, kept: KeptVerdict): void {
  writeJson(verdictFile(computer, checkout), { version: 1, ...kept, outputs: [...new Set(kept.outputs)] }, 0o600);
}

export function verdictStatus(computer: Computer, checkout: Checkout, ignore: readonly string[] = []): VerdictStatus {
  const file = verdictFile(computer, checkout);
  const kept = readState<KeptVerdict & { version: number }>(file);
  if (!kept) return { verdict: null, state: null, current: false, changed: [], uncommitted: [] };
  if (kept.version !== 1)
    throw new ValoxError(`${file} was written by a newer Valox.`, 'Upgrade Valox, and run `valox sync` in this repo.');
  // An agent's sandbox may not let it write in VALOX_HOME.
  const scratch = makeTemporaryFolder(join(tmpdir(), 'valox-state-'));
  try {
    const { tree, files } = takeState(checkout.repo, scratch);
    const code = (paths: readonly string[]): string[] =>
      paths.filter((path) => isCode(path, ignore) && !kept.outputs.includes(path));
    const changed = changesTo(checkout, [scratch, kept.store].filter(exists), [kept.state], tree).get(kept.state);
    const uncommitted = code(
      inProject(
        checkout,
        files.map(({ path }) => path).filter((path) => !path.endsWith('/')),
      ),
    );
    return {
      verdict: kept.verdict,
      state: kept.state,
      current: changed !== undefined && code(changed).length === 0,
      changed: code(changed ?? []),
      uncommitted,
    };
  } finally {
    removeFolder(scratch);
  }
}

export function describeStatus({ verdict, state, current, changed, uncommitted }: VerdictStatus): string {
  if (state === null) return 'No verdict is on record for this checkout, so the work is not verified.';
  const lead = `The last verdict, ${verdict} on state ${shortState(state)},`;
  const some = (paths: string[]): string =>
    paths.length > 3 ? `${paths[0]} and ${count(paths.length - 1, 'other file')}` : paths.join(', ');
  if (!current) return `${lead} is out of date: ${some(changed) || 'the code'} changed since.`;
  return `${lead} is current.${uncommitted.length > 0 ? ` It includes uncommitted changes to ${some(uncommitted)}.` : ''}`;
}
