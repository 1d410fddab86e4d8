// A platform as it grows from 50 projects and 5 groups to 500 and 50.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { duration, race, ratioRow } from './measure.mjs';
import { ruleFiles } from './rule-data.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

/** As `ruleFiles`, under names that no other layer has. */
function ownRules(layer, name, amount) {
  const files = Object.entries(ruleFiles('', amount));
  return files.map(([path, text]) => [`${layer}/rules/${name}-${path.slice(1)}`, `${text}\nThis is for ${name}.\n`]);
}

/** The starter content; five rules and a policy a group; two groups, an exclusion and two rules a project. */
function platformWith(projects, { root, valox, write, remove, commit, wire }) {
  const platform = `platform-${projects}`;
  const groups = projects / 10;
  valox(['init', join(root, platform)]);
  remove(`${platform}/consumers`);
  for (let index = 0; index < groups; index++) {
    const layer = `${platform}/groups/g${index}`;
    write(
      Object.fromEntries([...ownRules(layer, `g${index}`, 5), [`${layer}/policy.yaml`, 'guards: { push: ask }\n']]),
    );
  }
  for (let index = 0; index < projects; index++) {
    const name = `p${projects}-${index}`;
    const layer = `${platform}/consumers/${name}`;
    const config = `groups: [g${index % groups}, g${(index * 7 + 1) % groups}]\nexclude: [rules/scope]\n`;
    write(Object.fromEntries([...ownRules(layer, name, 2), [`${layer}/project.yaml`, config]]));
  }
  commit(platform);
  const repo = `p${projects}-0`;
  wire(repo, platform);
  write({ [`${platform}/groups/g0/rules/new.md`]: 'This is not committed yet.\n' });
  const expecting = (pattern, args, cwd) => () => {
    const result = valox(args, { cwd });
    assert.match(result.stdout, pattern);
    return result;
  };
  return {
    lint: expecting(new RegExp(`^PASS .* ${groups} groups and ${projects} projects`, 'm'), ['lint'], platform),
    impact: expecting(
      new RegExp(`^[1-9]\\d* of ${projects} projects would change`, 'm'),
      ['fleet', 'impact'],
      platform,
    ),
    check: expecting(/^PASS[^]*confirms .*groups\/g0/, ['check'], repo),
  };
}

export function benchGroups({ quick }) {
  return withScratchMachine((machine) => {
    const [few, many] = [50, 500].map((projects) => platformWith(projects, machine));
    return Object.entries({ lint: '`lint`', impact: '`fleet impact`', check: '`check` in one repo' }).flatMap(
      ([job, label]) => {
        const times = race({ few: few[job], many: many[job] }, quick ? 3 : 7);
        const growth = ratioRow(`${label}, 500 projects and 50 groups against 50 and 5`, times.many, times.few, 10);
        const time = {
          job: '`lint`, 500 projects',
          measured: duration(times.many),
          target: 'under 4 s',
          met: times.many < 4000,
        };
        return job === 'lint' ? [growth, time] : [growth];
      },
    );
  });
}
