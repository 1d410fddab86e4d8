// What the commands that read transcripts share: their options, and the progress bar.
import { formatBytes } from '../../core/text.ts';
import type { ScanOptions } from '../../history/transcripts/scan.ts';
import type { Invocation } from '../command.ts';
import { parseCount } from './values.ts';
import { loadViews } from '../views/load.ts';

const USUAL_DAYS = 30;

export const TRANSCRIPT_OPTIONS = {
  transcripts: { value: 'DIR', repeats: true, help: "read these transcripts, not the agents' usual folders" },
  days: { value: 'N', help: `only the last N days (default: ${USUAL_DAYS}, or all with --transcripts)` },
  project: { value: 'NAME', help: 'only the sessions of this project, given by name or folder' },
} as const;

/** Runs `read` with the scan that the options ask for, under a progress bar when a person is watching. */
export async function withScan<T>(
  { options, computer, cwd, interactive }: Invocation<typeof TRANSCRIPT_OPTIONS>,
  read: (scan: ScanOptions) => Promise<T>,
): Promise<T> {
  const { transcripts, project } = options;
  const readsAll = options.days === undefined && transcripts.length > 0;
  const days = readsAll ? undefined : parseCount('days', options.days, USUAL_DAYS);
  const title = 'Reading transcripts';
  const bar = interactive ? (await loadViews()).showProgress({ title, done: 0, total: 0, amount: '' }) : undefined;
  const onProgress = (done: number, total: number): void =>
    bar?.update({ done, total, amount: `${formatBytes(done)} of ${formatBytes(total)}` });
  try {
    return await read({ computer, cwd, transcripts, days, project, onProgress: bar && onProgress });
  } finally {
    bar?.close();
  }
}
