import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_IDS } from '../../core/agents.ts';
import { machineRecordPath } from '../../wiring/clone/machine-record.ts';
import { CAN_LINK } from '../support/abilities.ts';
import { send, tryCommand } from '../support/hooks.ts';
import { createWorld, writeFiles } from '../support/world.ts';

const PLATFORM = { 'shared/rules/scope.md': 'Stay in scope.\n' };
const MACHINE = {
  'rules/mine.md': 'HUSH-HUSH for all projects.\n',
  'rules/template.md.example': 'Not a rule.\n',
  'projects/shop/rules/here.md': 'HUSH-HUSH for the shop.\n',
  'projects/other/rules/there.md': 'HUSH for another project.\n',
  'profile.json': '{}',
};

function setUp(options) {
  const world = createWorld();
  const { repo } = world.wired(PLATFORM, options);
  const writeMachine = (files) => writeFiles(join(world.valoxHome, 'machine'), files);
  writeMachine(MACHINE);
  const holding = (text) =>
    Object.entries(repo.tree())
      .filter(([, content]) => content.includes(text))
      .map(([path]) => path);
  const told = (agent, event = { name: 'session-start' }) => send(repo, agent, event).context ?? '';
  return { world, repo, writeMachine, holding, told };
}

test('machine rules become ignored files, follow an edit, and go on uninstall', () => {
  const files = { '.gitignore': '!.claude/**\n!.grok/**\n' };
  const { repo, writeMachine, holding } = setUp({ files, install: ['--agents', AGENT_IDS.join(',')] });
  expect(repo.vendored('sync', '--dry-run').status).toBe(0);
  expect(holding('HUSH-HUSH')).toEqual([]);

  expect(repo.vendored('sync').status).toBe(0);
  expect(holding('HUSH-HUSH for the shop')).toEqual([
    '.agents/rules/valox-machine.here.md',
    '.claude/rules/valox-machine/here.md',
    '.cursor/rules/valox-machine/here.mdc',
    '.grok/rules/valox-machine.here.md',
  ]);
  expect([...holding('HUSH for another'), ...holding('Not a rule')]).toEqual([]);
  repo.git('add', '-A');
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.vendored('check', '--json').json().findings).toEqual([]);

  writeMachine({ 'rules/mine.md': 'HUSH-HUSH and edited.\n', 'projects/shop': null });
  expect(repo.vendored('doctor').output).toMatch(/behind your machine layer.*sync/);
  repo.vendored('sync');
  expect(repo.vendored('doctor', '--json').json().findings).toEqual([]);
  expect(holding('HUSH-HUSH')).toEqual(holding('HUSH-HUSH and edited'));
  expect(holding('HUSH-HUSH')).toHaveLength(4);

  expect(repo.valox('uninstall').status).toBe(0);
  expect(repo.tree()).toEqual(files);
  expect(readdirSync(repo.path).sort()).toEqual(['.git', '.gitignore']);
});

test('the hook brings an agent only the rules that no file does', () => {
  const { repo, writeMachine, told } = setUp();
  expect(told('claude')).toContain('HUSH-HUSH for the shop');

  repo.vendored('sync');
  writeMachine({ 'rules/new.md': 'Added since.\n', 'rules/grok.md': '---\nagents: [grok]\n---\nFor Grok.\n' });
  expect(told('claude')).toContain('Added since');
  expect(told('claude')).not.toMatch(/HUSH-HUSH|For Grok/);
  expect(told('codex').match(/HUSH-HUSH/g)).toHaveLength(2);
  expect(told('codex', { name: 'session-start', source: 'resume' })).not.toContain('HUSH-HUSH');

  repo.git('clean', '-fdxq');
  expect(told('claude')).toContain('HUSH-HUSH for the shop');
});

test('a scoped machine rule is an index line to a file that the guard lets Codex read', () => {
  const { repo, writeMachine, told } = setUp();
  writeMachine({ 'rules/sql.md': '---\nglobs: db/**\n---\nMind the locks.\n' });
  const [, path] = /`db\/\*\*`, read `(.*?)`/.exec(told('codex'));
  expect(readFileSync(path, 'utf8')).toContain('Mind the locks');
  expect(tryCommand(repo, 'codex', `cat "${path}"`).outcome).toBe('allow');
});

test("machine skills and subagents are private too, and never replace the user's files", () => {
  const mine = { '.grok/rules/.gitignore': 'notes.md\n', '.claude/agents/helper.md': 'Mine.\n' };
  const { repo, writeMachine, holding } = setUp({ files: mine });
  writeMachine({
    'skills/notes/SKILL.md': '---\nname: notes\ndescription: Use for notes\n---\nHUSH-HUSH skill.\n',
    'agents/helper.md': '---\ndescription: Helps\n---\nHUSH-HUSH helper.\n',
  });
  const { findings } = repo.vendored('sync', '--json').json();
  expect(findings).toMatchObject([{ code: 'shadowed', path: '.claude/agents/helper.md' }]);
  expect(holding('HUSH-HUSH skill')).toEqual(['.agents/skills/notes/SKILL.md', '.claude/skills/notes/SKILL.md']);
  expect(repo.tree()).toMatchObject(mine);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a private file that was forced into git is an error, and gets no new text', () => {
  const { repo, writeMachine } = setUp();
  const path = '.claude/rules/valox-machine/mine.md';
  repo.vendored('sync');
  repo.git('add', '-f', path);
  writeMachine({ 'rules/mine.md': 'A new secret.\n' });
  expect(repo.vendored('sync', '--json').json().findings).toMatchObject([{ code: 'machine-file-tracked', path }]);
  expect(repo.read(path)).not.toContain('A new secret');
});

test('a broken or misplaced machine rule is reported, and the others still arrive', () => {
  const { repo, writeMachine, holding } = setUp();
  writeMachine({
    'rules/broken.md': '---\nglobs: [\n---\nText.\n',
    'rule/lost.md': 'Lost.\n',
    'rules/scope.md': 'Mine.\n',
  });
  const { output } = repo.vendored('sync');
  expect(output).toMatch(/rules\/broken\.md/);
  expect(output).toMatch(/"rule\/"/);
  expect(output).toMatch(/machine rule scope has the name of the pinned rule/);
  expect(holding('HUSH-HUSH for all')).not.toEqual([]);
});

test.runIf(CAN_LINK)('nothing private is written through a link that leaves the repo', () => {
  const { world, repo } = setUp();
  const outside = join(world.root, 'outside');
  mkdirSync(outside);
  symlinkSync(outside, join(repo.path, '.claude/rules/valox-machine'));
  repo.vendored('sync');
  expect(readdirSync(outside)).toEqual([]);
});

test.runIf(CAN_LINK)('a link that leads nowhere is named', () => {
  const { world, repo } = setUp();
  symlinkSync('gone', join(world.valoxHome, 'machine/rules/lost.md'));
  expect(repo.valox('sync').output).toMatch(/lost\.md.*a link that leads nowhere/);
});

test('a clone whose own set-up fails is still synced, and told so', () => {
  const { repo } = setUp();
  mkdirSync(machineRecordPath(repo.path), { recursive: true });
  expect(repo.valox('sync', '--json').json()).toMatchObject({ ok: true, findings: [{ code: 'clone-setup' }] });
});
