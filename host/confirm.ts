import { createInterface } from 'node:readline/promises';

/** Asks at the terminal. Anything but a yes is a no, and so is a closed input. */
export async function confirm(question: string): Promise<boolean> {
  // An ink view that has closed leaves the input unreferenced, and Node would exit in place of waiting.
  process.stdin.ref();
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
