import { ValoxError } from '../../../core/findings.ts';
import { asList } from '../../../core/sources/document.ts';

export const PART_OPTIONS = {
  only: { value: 'LIST', repeats: true, help: 'take only these: names, or kinds such as skills, with commas between' },
  except: { value: 'LIST', repeats: true, help: 'leave these out' },
} as const;

/** Undefined when the option was not given. */
export function listOption(option: string, values: readonly string[]): string[] | undefined {
  const names = values.flatMap(asList);
  if (values.length > 0 && names.length === 0)
    throw new ValoxError(`--${option} names nothing.`, 'Give names with commas between them.');
  return names.length > 0 ? names : undefined;
}
