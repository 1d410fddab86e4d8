import { chmodSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { differences } from '../../evidence/state/compare.ts';
import { keptBytes, keptFiles, takeExactState } from '../../evidence/state/exact.ts';
import { takeState } from '../../evidence/state/take.ts';
import { findGitFolder } from '../../host/git/folder.ts';
import { GIT_KEEPS_LINKS, HAS_RUN_BITS, HAS_SUBMODULES } from '../support/abilities.ts';
import { createWorld } from '../support/world.ts';

const world = createWorld();

function scratch(name, files) {
  const repo = world.repo(name, files);
  const [git, store] = [findGitFolder(repo.path), join(world.root, `${name}-store`)];
  const changed = (from) => differences(git, [store], [from], takeState(git, store).tree).get(from);
  return { repo, git, store, changed, tree: () => takeState(git, store).tree };
}

describe('the state of a work tree', () => {
  it('follows its contents, whatever is staged or committed, and leaves nothing in the repo', () => {
    const { repo, tree, changed } = scratch('plain', {
      'a.js': '1',
      b: '1',
      '.gitignore': 'out/\n',
      '.gitattributes': '* text=auto\n',
    });
    const first = tree();
    expect(first).toBe(repo.git('rev-parse', 'HEAD^{tree}'));
    rmSync(join(repo.path, 'b'));
    repo.write({ 'a.js': '2', 'b/new é.js': 'x\r\n', 'out/x.js': '' });
    const inGit = () => readdirSync(join(repo.path, '.git'), { recursive: true }).sort();
    const before = [inGit(), repo.git('--no-optional-locks', 'status', '--short')];
    const second = tree();
    expect([inGit(), repo.git('--no-optional-locks', 'status', '--short')]).toEqual(before);
    expect(changed(first)).toEqual(['a.js', 'b', 'b/new é.js']);
    repo.commit();
    expect([tree(), repo.git('rev-parse', 'HEAD^{tree}')]).toEqual([second, second]);
  });

  it.runIf(HAS_SUBMODULES)('sees into a submodule, a huge file and a conflict', () => {
    const { repo, tree, changed } = scratch('odd', { 'a.js': '1\n' });
    repo.git(
      '-c',
      'protocol.file.allow=always',
      'submodule',
      '-q',
      'add',
      world.repo('lib', { 'l.js': '1' }).path,
      'lib',
    );
    repo.commit();
    repo.write({ 'lib/l.js': '2', 'big.bin': '' });
    truncateSync(join(repo.path, 'big.bin'), 2 ** 26);
    const first = tree();
    expect(tree()).toBe(first);
    repo.write({ 'lib/l.js': '3' });
    truncateSync(join(repo.path, 'big.bin'), 2 ** 26 + 1);
    expect(changed(first)).toEqual(['big.bin', 'lib']);
    rmSync(join(repo.path, 'big.bin'));
    const second = tree();
    const theirs = repo.commit({ 'a.js': '2\n' });
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    repo.commit({ 'a.js': '3\n' });
    expect(() => repo.git('merge', theirs)).toThrow();
    expect(changed(second)).toEqual(['a.js']);
  });

  it('compares the trees that it still can', () => {
    const { repo, git, store, tree } = scratch('lost', { 'a.js': '1' });
    const first = tree();
    repo.write({ 'a.js': '2' });
    const found = differences(git, [store], ['1'.repeat(40), first], tree());
    expect([found.get('1'.repeat(40)), found.get(first)]).toEqual([undefined, ['a.js']]);
  });
});

describe('an exact state', () => {
  it('keeps bytes, run bits and links without the repo, and says what it left out', () => {
    const files = {
      'src/a.js': 'a\r\n',
      'src/run.sh': '$Id$\n',
      'b.js': '',
      '.gitattributes': '* text ident\n',
      '.gitignore': 'out/\n',
    };
    const { repo, store } = scratch('exact', files);
    repo.write({ 'src/[new].js': 'new', 'src/out/x': '', 'src/big': 'x'.repeat(200) });
    if (HAS_RUN_BITS) chmodSync(join(repo.path, 'src/run.sh'), 0o755);
    if (GIT_KEEPS_LINKS) symlinkSync('a.js', join(repo.path, 'src/to-a'));
    const take = (paths, mostBytes = 1000) =>
      takeExactState({ workTree: repo.path, store, paths, largestFile: 100, mostBytes });
    const { tree, leftOut } = take(['src']);
    expect(leftOut).toEqual([
      { path: 'src/out/', why: 'ignored' },
      { path: 'src/big', why: 'huge' },
    ]);
    expect(take(['src', ...Array.from({ length: 60 }, (_, n) => `absent-${n}`)]).tree).toBe(tree);
    expect(take(['src/a.js'], 1).leftOut).toEqual([{ path: 'src/a.js', why: 'over-budget' }]);
    expect(take([]).files).toBe(0);
    rmSync(repo.path, { recursive: true });
    const kept = keptFiles(store, tree);
    const bytes = keptBytes(
      store,
      kept.map(({ blob }) => blob),
    );
    expect(kept.map(({ path, kind }, at) => [path, kind, String(bytes[at])])).toEqual([
      ['src/[new].js', 'file', 'new'],
      ['src/a.js', 'file', 'a\r\n'],
      ['src/run.sh', HAS_RUN_BITS ? 'executable' : 'file', '$Id$\n'],
      ...(GIT_KEEPS_LINKS ? [['src/to-a', 'link', 'a.js']] : []),
    ]);
  });
});
