import { notBuilt } from '../../core/not-built.ts';

export function parseVerdict(text: string): unknown {
  return notBuilt(text);
}
