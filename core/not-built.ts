import { ValoxError } from './findings.ts';

export function notBuilt(...unused: unknown[]): never {
  throw new ValoxError(`This part is not built yet (${unused.length}).`);
}
