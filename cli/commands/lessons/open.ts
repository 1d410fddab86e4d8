import { locatePlatform } from '../../../authoring/platform.ts';
import { openCases, type CaseStore } from '../../../evals/lessons/cases.ts';
import { readCatalogue, type Catalogue } from '../../../evals/lessons/catalogue.ts';
import type { Invocation } from '../../command.ts';
import type { SOURCE_OPTION } from '../../options/platform.ts';

export function openLessons({ cwd, options, machine }: Invocation<{ source: typeof SOURCE_OPTION }>): {
  catalogue: Catalogue;
  store: CaseStore;
} {
  const catalogue = readCatalogue(locatePlatform(cwd, options.source, machine), machine);
  return { catalogue, store: openCases(catalogue, machine) };
}
