/**
 * The median time of each contender, in milliseconds. A contender runs its program once, throws if the result is wrong,
 * and returns `{ ms }`. They take turns, so that a busy spell slows them all; a first round, not timed, proves each.
 */
export function race(contenders, rounds) {
  const entries = Object.entries(contenders).map(([name, contender]) => ({ name, contender, times: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { contender, times } of round % 2 ? entries : entries.toReversed()) {
      const { ms } = contender(round);
      if (round > 0) times.push(ms);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[rounds >> 1]]));
}

export const duration = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`);

/** A row of the report. Without a `limit`, it is there for comparison. */
export function ratioRow(job, ms, baseMs, limit) {
  const ratio = ms / baseMs;
  const row = { job, measured: `${ratio.toFixed(2)}x (${duration(ms)} against ${duration(baseMs)})` };
  return limit ? { ...row, target: `at most ${limit}x`, met: ratio <= limit } : row;
}

export const notRun = (job, reason) => ({ job, measured: `NOT RUN: ${reason}` });
