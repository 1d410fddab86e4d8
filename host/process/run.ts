// Runs a long-lived program, and leaves none of its children behind.
import { errorMessage } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { quietly } from '../../core/quietly.ts';
import { start, type ChildProcessWithoutNullStreams, type StartOptions } from './start.ts';
import { killTree } from './tree.ts';
import { killWindowsOrphans } from './windows-orphans.ts';

export interface ProcessOptions extends StartOptions {
  cwd: string;
  env: Computer['env'];
  input?: string;
  timeoutMs: number;
  /** Lets what it started in the background go on after it exits. */
  keepChildren?: boolean;
  /** It is likely to leave children running, so they are worth a slow search where that is needed. */
  leavesChildren?: boolean;
  /** Sees each line of standard output; true ends the process. */
  stopAt?: (line: string) => boolean;
}

export interface ProcessResult {
  /** Undefined when it never started, or a signal ended it. */
  status?: number;
  stdout: string;
  stderr: string;
  /** Why it never started. */
  startError?: string;
  stoppedBy?: 'timeout' | 'caller' | 'output-limit';
}

const OUTPUT_LIMIT = 64 * 1024 * 1024;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanUps = new Set<() => void>();

function stopListening(): void {
  for (const name of SIGNALS) process.off(name, interrupted);
}

function interrupted(signal: NodeJS.Signals): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
  stopListening();
  process.kill(process.pid, signal);
}

/** Runs `cleanUp` if this process is interrupted before the returned function is called. Newest first. */
export function onInterrupt(cleanUp: () => void): () => void {
  for (const name of SIGNALS) if (!process.listeners(name).includes(interrupted)) process.on(name, interrupted);
  cleanUps.add(cleanUp);
  return () => {
    cleanUps.delete(cleanUp);
    // A signal that came during synchronous work is heard in the next whole turn of the event loop, or never.
    setImmediate(() => setImmediate(() => cleanUps.size === 0 && stopListening()));
  };
}

export function runProcess(command: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const result: ProcessResult = { stdout: '', stderr: '' };
  const { cwd, env, shell, keepPath, stopAt } = options;
  const from = Date.now();
  let child;
  try {
    const detached = process.platform !== 'win32';
    child = start(command, args, { cwd, env, shell, keepPath, detached }) as ChildProcessWithoutNullStreams;
  } catch (thrown) {
    return Promise.resolve({ ...result, startError: errorMessage(thrown) });
  }
  const stop = (reason: ProcessResult['stoppedBy']): void => {
    result.stoppedBy ??= reason;
    killTree(child);
  };
  const release = onInterrupt(() => killTree(child));
  const timer = setTimeout(() => stop('timeout'), options.timeoutMs);
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      if (result[stream].length > OUTPUT_LIMIT) stop('output-limit');
      else result[stream] += text;
    });
  }
  if (stopAt) {
    let partial = '';
    child.stdout.on('data', (text: string) => {
      const lines = (partial + text).split('\n');
      partial = lines.pop() ?? '';
      if (lines.some(stopAt)) stop('caller');
    });
  }
  child.stdin.on('error', () => {}).end(options.input);
  child.on('error', (thrown) => (result.startError = thrown.message));
  child.on('exit', (status) => {
    result.status = status ?? undefined;
    if (!options.keepChildren) killTree(child);
    if (options.leavesChildren && process.platform === 'win32')
      quietly(() => killWindowsOrphans({ id: child.pid ?? -1, from, to: Date.now() }));
    // A daemon that it left running may hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 2000).unref();
  });
  return new Promise((resolve) => {
    child.on('close', () => {
      clearTimeout(timer);
      release();
      resolve(result);
    });
  });
}
