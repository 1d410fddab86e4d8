// What `lint` checks in scenarios.
import { cachedWeakly } from '../../core/cached.ts';
import { error, type Finding } from '../../core/findings.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import type { Resolved } from '../../core/sources/resolve.ts';
import { didYouMean } from '../../core/suggest.ts';
import { namesakeFindings, parseScenario, scenarioName } from './parse.ts';

const parseOnce = cachedWeakly(({ bytes, origin }: LayeredFile) => parseScenario(bytes, origin.path));

export function scenarioFindings({ sources: { evals, rules }, excluded }: Resolved): Finding[] {
  const known = [...rules, ...excluded.filter(({ kind }) => kind.list === 'rules').map(({ source }) => source)].map(
    ({ name }) => name,
  );
  return evals
    .filter(({ path }) => scenarioName(path))
    .flatMap((file) => {
      const { value, findings } = parseOnce(file);
      const unknown =
        value?.rules.filter((name) => !known.includes(name) && !value.sources?.[`rules/${name}.md`]) ?? [];
      const fix = 'Correct the name, or keep the scenario in the same layer as its rule.';
      return [
        ...findings,
        ...unknown.map((name) =>
          error('unknown-rule', `The scenario proves "${name}", which is not a rule here.${didYouMean(name, known)}`, {
            path: file.origin.path,
            fix,
          }),
        ),
      ];
    })
    .concat(namesakeFindings(evals));
}
