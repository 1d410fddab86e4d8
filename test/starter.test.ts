import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseFrontMatter } from '../core/formats/front-matter.ts';
import { tryCommand } from './support/hooks.ts';
import { createWorld, PROJECT_ROOT, readTree, writeFiles } from './support/world.ts';

const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
const namesIn = (folder) => readdirSync(join(PROJECT_ROOT, folder)).sort();

describe('the starter content', () => {
  const world = createWorld();
  const platform = world.folder('platform');
  world.valox('init', platform.path);

  it('has 12 always-on rules, evidence first, each with its why, under 10 KB together', () => {
    const names = namesIn('shared/rules');
    const texts = names.map((name) => read(`shared/rules/${name}`));
    expect([names.length, names[0]]).toEqual([12, 'evidence-before-claims.md']);
    expect(Buffer.byteLength(texts.join(''))).toBeLessThan(10_000);
    for (const text of texts) {
      const { why, globs } = parseFrontMatter(text, 'rule.md').data;
      expect({ why, globs }).toEqual({ why: expect.any(String), globs: undefined });
    }
  });

  it('passes lint with no finding', () => {
    expect(platform.valox('lint', '--json').json()).toMatchObject({ ok: true, findings: [] });
  });

  it('has nine skills, which name only commands and options that exist', () => {
    const skills = namesIn('shared/skills');
    expect(skills).toHaveLength(9);
    const text = skills.map((name) => read(`shared/skills/${name}/SKILL.md`)).join('\n');
    const uses = [...text.matchAll(/(?:`valox|valox\.cjs) ([a-z]+(?: [a-z]+\b)?)([^`\n]*)/g)];
    for (const command of new Set(uses.map((use) => use[1]))) {
      const options = uses.filter((use) => use[1] === command).flatMap((use) => use[2].match(/--[a-z-]+/g) ?? []);
      const { stdout } = world.valox(...command.split(' '), '--help');
      for (const part of [`Usage: valox ${command}`, ...options]) expect(stdout).toContain(part);
    }
  });

  it("wires the example project, whose policy and the machine layer's templates are live", () => {
    const repo = world.repo('example', { 'README.md': '# Example\n' });
    const templates = Object.entries(readTree(join(PROJECT_ROOT, 'machine')));
    writeFiles(
      join(world.valoxHome, 'machine'),
      Object.fromEntries(templates.map(([path, text]) => [path.replace(/\.example$/, ''), text])),
    );
    expect(repo.valox('install', '--source', platform.path).status).toBe(0);
    expect(tryCommand(repo, 'claude', 'npm run ship').reason).toContain('"deploy" is not armed');
    expect(tryCommand(repo, 'claude', 'trade buy ACME 1').reason).toContain('"live-trading" is not armed');
  });
});
