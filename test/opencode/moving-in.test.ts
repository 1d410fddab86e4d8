import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';

const server = (name) => ({ mcp: { [name]: { type: 'local', command: ['npx', name], enabled: true } } });
const OWN = {
  'opencode.json': JSON.stringify({ ...server('db'), instructions: ['.opencode/rules/*.md'] }),
  '.opencode/opencode.jsonc': `// Ours\n${JSON.stringify(server('docs'))}`,
  '.opencode/rules/style.md': 'Use tabs.\n',
  '.opencode/agents/bare.md': '# Bare\n\nIt has no front matter.\n',
  '.opencode/agents/lead.md': '---\nmode: primary\n---\nLead.\n',
  '.opencode/agent/review.md': '---\ndescription: Reviews\nmode: subagent\ntools:\n  write: false\n---\nReview.\n',
  '.opencode/command/ship.md': '---\ndescription: Ships\n---\nShip $ARGUMENTS.\n',
};

test('its own files are imported, stand in until they are removed, and then come back from the platform', () => {
  const world = createWorld();
  const platform = world.repo('platform', { 'shared/rules/scope.md': 'Stay in scope.\n' });
  const repo = world.repo('shop', OWN);
  const succeed = (...args) => {
    const { status, output } = repo.valox(...args, '--source', platform.path);
    expect(status, output).toBe(0);
    return output;
  };
  expect(succeed('import', '--project', 'shop')).toContain('primary agent');
  platform.commit();
  succeed('install', '--agents', 'opencode');
  repo.commit();
  succeed('import', '--project', 'shop', '--remove-originals');

  const own = Object.keys(repo.tree()).filter((path) => path.startsWith('.opencode/') && path.endsWith('.md'));
  expect(own).toEqual(['bare', 'lead', 'review'].map((name) => `.opencode/agents/${name}.md`));
  expect(repo.read('.opencode/agents/bare.md')).toContain('mode: all');
  expect(Object.keys(JSON.parse(repo.read('opencode.json')).mcp).sort()).toEqual(['db', 'docs']);
  expect(repo.read('.opencode/opencode.jsonc')).not.toContain('docs');
  expect([repo.read('AGENTS.md').includes('Use tabs.'), repo.has('.agents/skills/ship/SKILL.md')]).toEqual([
    true,
    true,
  ]);
  expect(
    repo
      .valox('check', '--json')
      .json()
      .findings.map(({ code }) => code),
  ).toEqual(['skill-not-manual']);
});
