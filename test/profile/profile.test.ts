import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import validate from '../../core/schemas/generated/profile.cjs';
import { send, tryCommand } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const world = createWorld();
const { repo } = world.wired(shopSources('capabilities:\n  payouts:\n    commands: [pay send]\n'), {
  files: SHOP_FILES,
});
const PROFILE = join(world.valoxHome, 'machine/profile.json');
const setProfile = (lists) =>
  writeFiles(world.valoxHome, {
    'machine/profile.json': JSON.stringify({ version: 1, projects: ['shop'], armed: [], ...lists }),
  });
const attempt = (command, agent = 'claude') => tryCommand(repo, agent, command);
const profile = (...args) => repo.vendored('profile', ...args);

beforeEach(() => rmSync(PROFILE, { force: true }));

describe('with no profile', () => {
  it('a person can work anywhere, with nothing armed', () => {
    expect(attempt('touch x').outcome).toBe('allow');
    expect(attempt('npm run deploy')).toMatchObject({
      outcome: 'deny',
      reason: expect.stringContaining('profile arm deploy'),
    });
    expect(profile('--json').json()).toMatchObject({ exists: false, projects: [], armed: [] });
  });

  it('arming does not quietly make one', () => {
    expect(profile('arm', 'deploy')).toMatchObject({ status: 2, stderr: expect.stringContaining('profile init') });
    expect(profile('init', '--dry-run').status).toBe(0);
    expect(existsSync(PROFILE)).toBe(false);
  });
});

describe('valox profile', () => {
  it('starts with two empty lists, edits them, and leaves the repo clean', () => {
    expect(profile('init', '--json').json()).toMatchObject({ exists: true, projects: [], armed: [] });
    profile('allow');
    profile('arm', 'deploy', 'payouts');
    profile('disarm', 'deploy');
    profile('init');
    const stored = JSON.parse(readFileSync(PROFILE, 'utf8'));
    expect(stored).toEqual({ version: 1, projects: ['shop'], armed: ['payouts'] });
    expect(validate(stored)).toBe(true);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  it('refuses a mistyped capability', () => {
    setProfile({ armed: ['deploy'] });
    for (const command of ['arm', 'disarm'])
      expect(profile(command, 'deplyo')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('Did you mean "deploy"?'),
      });
  });
});

describe('in a project that the profile does not list', () => {
  it('writes and the verifier are refused, with the command that lists it', () => {
    setProfile({ projects: ['blog'] });
    const spawn = { tool: 'Agent', kind: 'spawn', subagent: 'valox-verifier', prompt: 'Verify.' };
    const refusals = [
      attempt('touch x').reason,
      attempt('git commit -m x').reason,
      send(repo, 'claude', { name: 'pre-tool', call: spawn }).reason,
      repo.vendored('verify').stderr,
    ];
    for (const text of refusals) expect(text).toContain('node .valox/valox.cjs profile allow shop');
    expect(attempt(`git diff > '${world.root}/notes.txt'`).outcome).toBe('allow');
  });

  it('so are writes that come from a listed one', () => {
    setProfile();
    world.folder('blog').write({ '.valox.json': '{ "project": "blog" }' });
    expect(attempt('touch x').outcome).toBe('allow');
    expect(attempt('touch ../blog/new/x').reason).toContain('profile allow blog');
  });

  it.each(['{ "version": 1', '{ "version": 2 }', '{ "version": 1, "projects": "shop", "armed": [] }'])(
    '%s lists nothing',
    (text) => {
      writeFiles(world.valoxHome, { 'machine/profile.json': text });
      expect(attempt('touch x')).toMatchObject({ outcome: 'deny', reason: expect.stringContaining(PROFILE) });
      expect(profile().status).toBe(2);
    },
  );
});

describe('capabilities in the hook', () => {
  it('an armed one asks, by approval code where the agent cannot', () => {
    setProfile({ armed: ['payouts'] });
    expect(attempt('pay send --to ann')).toMatchObject({
      outcome: 'ask',
      reason: expect.stringContaining('pay send --to ann'),
    });
    const { code, stdout } = attempt('pay send --to ann', 'codex');
    expect(stdout).toContain('"deny"');
    repo.vendored('approve', code);
    expect(attempt('pay send --to ann', 'codex').outcome).toBe('allow');
  });

  it('the stricter of guard and capability wins, and guard test judges the guards alone', () => {
    setProfile({ armed: ['deploy'] });
    expect(attempt('dropdb shop').outcome).toBe('deny');
    expect(attempt('git push --force heroku main').outcome).toBe('deny');
    const cases = world.folder('cases');
    cases.write({ 'one.jsonl': '{"id":"drop","area":"data","shell":"bash","command":"dropdb shop","expect":"ask"}\n' });
    expect(repo.valox('guard', 'test', join(cases.path, 'one.jsonl'), '--json').json().cases).toMatchObject([
      { got: 'ask' },
    ]);
  });

  it("both lists reach a session's start, for Grok as a rule file", () => {
    setProfile({ armed: ['email'] });
    expect(send(repo, 'codex', { name: 'session-start' }).context).toMatch(
      /verify: shop\.[^]*Armed capabilities: email\./,
    );
    mkdirSync(join(world.home, '.grok'));
    profile('arm', 'deploy');
    expect(readFileSync(join(world.home, '.grok/rules/valox-profile.md'), 'utf8')).toContain('deploy, email');
  });
});

describe('the gates that only a person can pass', () => {
  it.each([
    'valox profile arm deploy',
    'node .valox/valox.cjs profile allow shop',
    'cd src && node ../.valox/valox.cjs -C .. profile init --force',
    'node .valox/valox.cjs blueprint approve plan',
    'echo {} > ~/.valox/machine/profile.json',
    'rm ~/.valox/machine/profile.json',
    'cp x.json ~/.valox/machine/blueprints/a/b.json',
    'VALOX_HOME=/tmp/mine node .valox/valox.cjs blueprint approve plan',
  ])('an agent cannot run `%s`', (command) => {
    expect(attempt(command).outcome).toBe('deny');
  });

  it.each(['profile', 'profile show', 'blueprint new plan', 'blueprint check plan', 'blueprint status'])(
    'an agent can run `%s`',
    (args) => {
      expect(attempt(`node .valox/valox.cjs ${args}`).outcome).toBe('allow');
    },
  );

  it('opening a pull request asks', () => {
    expect(attempt('gh pr create --fill').outcome).toBe('ask');
  });
});
