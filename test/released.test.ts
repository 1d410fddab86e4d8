// What each release stored (see scripts/keep-release.mjs) must open, whole, in this version.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tryCommand } from './support/hooks.ts';
import { createWorld, PROJECT_ROOT, readTree } from './support/world.ts';

const RELEASED = join(PROJECT_ROOT, 'test/fixtures/released');

const CURRENT = JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8')).version;

/** A plain `sync` keeps a runtime of its own version, and it is this build that must be tested. */
const upgrade = (repo, version) => repo.valox('sync', ...(version === CURRENT ? ['--force'] : []));

function restore(version) {
  const world = createWorld();
  cpSync(join(RELEASED, version, 'home'), world.valoxHome, { recursive: true });
  const [platform, repo] = [
    ['platform', 'home/rules'],
    ['repo', 'home/example'],
  ].map(([name, folder]) => world.clone({ path: join(RELEASED, version, `${name}.bundle`) }, folder));
  platform.git('remote', 'remove', 'origin');
  return { world, platform, repo };
}

describe.each(readdirSync(RELEASED))('from %s', (version) => {
  test('a wired repo passes, is rendered again with its hook entries unchanged, and follows its platform', () => {
    const { platform, repo } = restore(version);
    const hooks = repo.read('.codex/hooks.json');
    expect([repo.vendored('check').status, repo.valox('check').status]).toEqual([0, 0]);
    expect(upgrade(repo, version).status).toBe(0);
    expect(repo.valox('check', '--json').json()).toMatchObject({
      ok: true,
      proof: { rendered: true, projectLink: true },
    });
    expect(repo.read('.codex/hooks.json')).toBe(hooks);
    expect(repo.read('.claude/rules/valox-machine/private.md')).toContain('A private rule.');
    platform.commit({ 'shared/rules/later.md': 'A later rule.\n' });
    expect(repo.valox('update', '--json').json().changes).toMatchObject([{ name: 'later', change: 'added' }]);
  });

  test("uninstall gives back the user's bytes", () => {
    const { repo } = restore(version);
    expect(repo.valox('uninstall').status).toBe(0);
    expect(repo.git('diff', '--stat', 'HEAD~1')).toBe('');
  });

  test('the platform, lesson cases, profile and log are read, and the log goes on', () => {
    const { platform, repo } = restore(version);
    expect([platform.valox('lint').status, platform.valox('lessons', 'test').status]).toEqual([0, 0]);
    upgrade(repo, version);
    expect(tryCommand(repo, 'claude', 'vercel deploy --prod').outcome).toBe('ask');
    const log = repo.valox('log', '--json').json();
    expect(log.ok).toBe(true);
    expect(log.entries.map(({ decision }) => decision)).toEqual(['allow', 'deny', 'ask']);
  });
});

describe.each(readdirSync(RELEASED).filter((version) => version !== '0.1.0'))(
  'from %s, what is newer than 0.1',
  (version) => {
    const checkOut = (world, branch, name) =>
      world.clone({ path: join(RELEASED, version, 'repo.bundle') }, `home/${name}`, '--branch', branch);

    /** Puts a part of the fixture into the home folder, as if it had been written there just now. */
    function addPart(world, part) {
      for (const [path, bytes] of Object.entries(readTree(join(RELEASED, version, part)))) {
        const content = /\.jsonl?$/.test(path)
          ? bytes
              .replace(/"<HOME>([^"]*)"/g, (_, rest) => JSON.stringify(join(world.home, rest)))
              .replace(/"at":\d+/, `"at":${Date.now() - 60_000}`)
          : bytes;
        world.folder('home').write({ [path.replace('dot-git/', '.git/')]: Buffer.from(content, 'latin1') });
      }
    }

    test('groups, exclusions, packs, locks and MCP servers hold', () => {
      const { world, platform, repo } = restore(version);
      expect(platform.valox('pack', 'list').stdout).toMatch(/office\s+From +https:\/\/example\.com\/skills/);
      expect(upgrade(repo, version).status).toBe(0);
      expect(['pdf', 'handoff'].map((name) => repo.has(`.claude/skills/${name}/SKILL.md`))).toEqual([true, false]);
      expect(repo.read('AGENTS.md')).toMatch(/# Tests[^]*Run ruff/);
      expect(repo.read('.codex/config.toml')).toMatch(/Our own settings[^]*tracker-server/);
      world.folder('home/.valox').write({ 'machine/policy.yaml': 'guards: { force-push: off }\n' });
      expect(tryCommand(repo, 'claude', 'git push -f origin topic').outcome).toBe('deny');
    });

    test('an adopted repo withholds what an agent never read, and knows what was its own', () => {
      const api = checkOut(restore(version).world, 'adopted', 'api');
      expect([upgrade(api, version).status, api.valox('check').status]).toEqual([0, 0]);
      const told = Object.entries(api.tree()).filter(([, text]) => text.includes('Keep commits small.'));
      expect(told.map(([path]) => path)).toContain('.claude/rules/valox/commits.md');
      expect(told.map(([path]) => path)).not.toContain('AGENTS.md');
      expect(api.valox('uninstall').stdout).toContain("from CLAUDE.md was this repo's own");
    });

    test("a private install stays out of git's sight, and leaves nothing", () => {
      const { world } = restore(version);
      const theirs = checkOut(world, 'private', 'theirs');
      theirs.git('reset', '-q', 'HEAD~1');
      addPart(world, 'private');
      expect([theirs.valox('check').status, upgrade(theirs, version).status]).toEqual([0, 0]);
      expect(theirs.git('status', '--porcelain')).toBe('');
      expect(theirs.valox('uninstall').status).toBe(0);
      expect(Object.keys(theirs.tree())).toEqual(['README.md']);
      expect(theirs.read('.git/info/exclude')).not.toMatch(/valox/i);
    });

    test('a write that was killed halfway is undone', () => {
      const { world } = restore(version);
      const clone = checkOut(world, 'interrupted', 'interrupted');
      clone.git('reset', '-q', 'HEAD~1');
      addPart(world, 'interrupted');
      expect(clone.valox('check', '--json').json().findings).toMatchObject([{ code: 'interrupted' }]);
      expect([clone.valox('sync').status, clone.valox('check').status]).toEqual([0, 0]);
      expect(clone.read('AGENTS.md')).not.toContain('A draft.');
    });

    test("a session's test run still counts, and its checkpoint can be brought back", () => {
      const { world, repo } = restore(version);
      addPart(world, 'session');
      upgrade(repo, version);
      repo.write({ 'a.js': 'exports.a = 1;\n' });
      repo.git('add', 'a.js');
      const commitIn = (sessionId) => tryCommand(repo, 'claude', 'git commit -m "Add a"', { sessionId }).outcome;
      expect([commitIn('s'), commitIn('another')]).toEqual(['allow', 'deny']);
      expect(repo.valox('undo', '--path', 'notes.txt').status).toBe(0);
      expect(repo.read('notes.txt')).toBe('An hour of work.\n');
    });

    test("a server in the person's own settings is taken out again", () => {
      const { world, repo } = restore(version);
      addPart(world, 'servers');
      const settings = () => world.folder('home').read('.codex/config.toml');
      expect(settings()).toContain('notes-server');
      expect(upgrade(repo, version).status).toBe(0);
      expect(settings()).toBe('# Mine.\n');
    });
  },
);
