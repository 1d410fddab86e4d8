import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

const MOST_THREADS = 8;
// A thread takes about as long to start as a few jobs take to run.
const JOBS_WORTH_A_THREAD = 4;

export interface Pool<Job, Result> {
  /** The module that calls `serveJobs` with the same `work`. */
  script: string;
  work: (job: Job) => Promise<Result>;
  onResult?: (result: Result, index: number) => void;
}

/** Runs the jobs on this thread and on one more for each spare core. Results keep the order of the jobs. */
export async function runInParallel<Job, Result>(
  jobs: readonly Job[],
  { script, work, onResult }: Pool<Job, Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // Each thread takes its next job from a shared counter, so that none waits for this one, which is busy too.
  const next = new Int32Array(new SharedArrayBuffer(4));
  const spare = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(jobs.length / JOBS_WORTH_A_THREAD)) - 1;
  const workers = Array.from({ length: Math.max(0, spare) }, () => new Worker(script, { argv: process.argv.slice(2) }));
  let left = jobs.length;
  await new Promise<void>((resolve, reject) => {
    const record = (result: Result, index: number): void => {
      results[index] = result;
      onResult?.(result, index);
      left -= 1;
      if (left === 0) resolve();
    };
    for (const worker of workers) {
      worker.on('message', ([result, index]: [Result, number]) => record(result, index)).on('error', reject);
      worker.postMessage({ jobs, next });
    }
    takeJobs(jobs, next, work, record).catch(reject);
    if (left === 0) resolve();
  }).finally(() => Promise.all(workers.map((worker) => worker.terminate())));
  return results;
}

async function takeJobs<Job, Result>(
  jobs: readonly Job[],
  next: Int32Array,
  work: (job: Job) => Promise<Result>,
  report: (result: Result, index: number) => void,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < jobs.length; index = Atomics.add(next, 0, 1)) {
    report(await work(jobs[index] as Job), index);
    // Lets other threads' results in, and a live view draw.
    await new Promise(setImmediate);
  }
}

export function serveJobs<Job, Result>(work: (job: Job) => Promise<Result>): void {
  parentPort?.once('message', ({ jobs, next }: { jobs: Job[]; next: Int32Array }) => {
    void takeJobs(jobs, next, work, (result, index) => parentPort?.postMessage([result, index]));
  });
}
