import { start } from './start.ts';

/** Runs a program in this process's place: it gets our streams and signals. Gives its exit code. */
export function relayTo(program: string, args: readonly string[], cwd: string): Promise<number> {
  const child = start(program, args, { cwd, stdio: 'inherit', keepPath: true });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (code) => resolve(code ?? 1));
  });
}
