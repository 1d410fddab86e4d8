import { locatePlatform } from '../../../authoring/platform.ts';
import { openCases, type CaseStore } from '../../../history/lessons/cases.ts';
import { readCatalogue, type Catalogue } from '../../../history/lessons/catalogue.ts';
import type { Invocation } from '../../command.ts';
import type { SOURCE_OPTION } from '../../options/platform.ts';

export function openLessons({ cwd, options, computer }: Invocation<{ source: typeof SOURCE_OPTION }>): {
  catalogue: Catalogue;
  store: CaseStore;
} {
  const catalogue = readCatalogue(locatePlatform(cwd, options.source, computer), computer);
  return { catalogue, store: openCases(catalogue, computer) };
}
