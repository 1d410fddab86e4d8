import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { moveLinks, relativeLinks } from '../../core/formats/links.ts';
import { render } from '../support/rendering.ts';
import { createWorld } from '../support/world.ts';

test.for([
  ['[a](x.md#top "Title")', '[a](up/x.md#top "Title")'],
  ['[![a](i.png)](x.md)', '[![a](up/i.png)](up/x.md)'],
  ['[a](<my file.md>) [b](my%20file.md)', '[a](<up/my%20file.md>) [b](up/my%20file.md)'],
  ['[a](app/(shop)/x.md)', '[a](up/app/\\(shop\\)/x.md)'],
  ['[a][r]\n\n[r]: x.md', '[a][r]\n\n[r]: up/x.md'],
  ['`[a](x.md)` [b](https://a.b/c) [c](#top) [d](/x.md)\n\n```\n[e](x.md)\n```', undefined],
])('moves only the paths in %j', ([text, moved = text]) => {
  expect(moveLinks(text, (target) => `up/${target}`)).toBe(moved);
});

const OWN = { 'web/STYLE.md': 'Short names.\n', 'docs/my (old) notes.md': 'Notes.\n' };
const LINKS =
  '[skill](../skills/ship/SKILL.md) [side](../skills/ship/ref/a.md) [rule](plain.md) [run](../scripts/go.sh)';

test('each link leads to its file from every place, and the rule still counts as delivered once', () => {
  const layer = {
    'rules/plain.md': 'Plain, with a [subagent](../agents/helper.md).\n',
    'rules/always.md': `Always: ${LINKS}\n`,
    'rules/scoped.md': `---\nglobs: "*.ts"\n---\nScoped: ${LINKS}\n`,
    'rules/web.md': '---\nlinks: repo/web\n---\n[style](./STYLE.md) [notes](<../docs/my (old) notes.md>)\n',
    'rules/old.md': '---\nlinks: repo\n---\n[root](web/STYLE.md), [climbing](../../web/STYLE.md)\n',
    'skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships\n---\nShip.\n',
    'skills/ship/ref/a.md': 'A.\n',
    'agents/helper.md': '---\ndescription: Helps\n---\nHelp.\n',
    'scripts/go.sh': 'true\n',
  };
  for (const agents of [AGENT_IDS, ['claude'], ['cursor', 'copilot']]) {
    const { files, paths, text, findings, measure } = render(layer, agents, OWN);
    const targets = paths
      .filter((path) => /\.mdc?$/.test(path))
      .flatMap((path) => relativeLinks(text(path)).map(({ target }) => posix.join(posix.dirname(path), target)));
    expect(targets.length).toBeGreaterThan(12);
    expect(targets.filter((path) => !(path in files) && path !== '.valox/scripts/go.sh')).toEqual([]);
    expect([...findings, ...measure().findings]).toEqual([]);
  }
});

test('a link to a file that stays in the platform is reported', () => {
  const { findings } = render({ 'rules/a.md': '[why](../../docs/why.md)\n' }, ['claude']);
  expect(findings).toMatchObject([{ code: 'link-not-delivered', message: expect.stringContaining('docs/why.md') }]);
});

test("an imported rule's links keep their folder, and a platform of skills alone installs", () => {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/skills/draw/SKILL.md': '---\ndescription: Draws\n---\nDraw.\n' });
  const repo = world.repo('shop', { ...OWN, 'web/AGENTS.md': 'Follow [the style](./STYLE.md).\n' });
  const run = (...args) => expect(repo.valox(...args)).toMatchObject({ status: 0 });
  run('install', '--source', platform.path);
  run('check');
  run('list');
  run('import', '--source', platform.path, '--project', 'shop');
  platform.commit();
  run('update');
  expect(repo.git('grep', '--untracked', '-h', 'the style', '--', '.valox/rules')).toContain(
    '[the style](../../web/STYLE.md)',
  );
});
