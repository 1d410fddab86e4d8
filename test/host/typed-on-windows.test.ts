// What a person types or pastes on Windows, and the other names that Windows has for a path.
import { win32 } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ALL_COMMANDS } from '../../cli/all-commands.ts';
import { withPathsExpanded } from '../../cli/options/wildcards.ts';
import { quoteArgument } from '../../core/text.ts';
import { resolvePath } from '../../guards/effects/paths.ts';

it.each([
  ['C:\\src\\shop', 'C:/src/shop'],
  ["C:\\Users\\Jo O'Neil\\R&D (old)\\", '"C:/Users/Jo O\'Neil/R&D (old)/"'],
  ['\\\\wsl$\\Debian\\home', '"//wsl$/Debian/home"'],
  ['..\\my shop', '"../my shop"'],
  ['src\\my shop', '"src\\my shop"'],
  ['D:\\100% done!', '"D:/100% done!"'],
  ['$HOME', "'$HOME'"],
  ['%PATH%', "'%PATH%'"],
  ['a\\', "'a\\'"],
  ['a!b', "'a!b'"],
])('a printed command spells %s as %s', (argument, printed) => {
  expect(quoteArgument(argument)).toBe(printed);
});

describe('wildcards', () => {
  const folders = ['C:\\src', 'C:\\src\\Hub', 'C:\\src\\home (1)', 'C:\\src\\.hidden', 'C:\\src\\shop'];
  const paths = [...folders, 'C:\\src\\help.md', 'C:\\src\\shop\\CLAUDE.md'];
  const disk = {
    list: (folder) => paths.filter((path) => win32.dirname(path) === folder).map((path) => win32.basename(path)),
    isFolder: (path) => folders.includes(path),
    exists: (path) => paths.includes(path),
  };
  async function expanded(name, args, options = {}, os = 'windows') {
    const [top, below] = name.split(' ');
    const { default: found } = await ALL_COMMANDS[top]();
    const line = { command: below ? found.commands[below] : found, args, options };
    return withPathsExpanded(line, 'C:\\src', { os, home: 'C:\\src' }, disk);
  }

  it.each([
    ['fleet status', 'h*', ['Hub', 'home (1)']],
    ['fleet install', '*', ['Hub', 'home (1)', 'shop']],
    ['fleet eject', 'C:/src/s???', ['C:\\src\\shop']],
    ['fleet sync', '~\\*(1)', ['C:\\src\\home (1)']],
    ['fleet update', 'C:\\my repos"', ['C:\\my repos']],
    ['adopt', '..\\*\\shop', ['..\\src\\shop']],
    ['adopt', 'nothing*', ['nothing*']],
    ['import', '*/CLAUDE.md', ['shop\\CLAUDE.md']],
    ['import', '*.md', ['help.md']],
    ['guard explain', '*', ['*']],
  ])('%s %s', async (name, typed, expected) => {
    expect((await expanded(name, [typed])).args).toEqual(expected);
  });

  it('are expanded in a list of folders given by option, and nowhere on other systems', async () => {
    expect((await expanded('score', [], { transcripts: ['s*'] })).options.transcripts).toEqual(['shop']);
    expect((await expanded('adopt', ['h*'], {}, 'posix')).args).toEqual(['h*']);
  });
});

describe('a guard sees one path', () => {
  const place = { os: 'windows', cwd: 'C:\\shop', home: 'C:\\Users\\dev' };

  it.each([
    'VALOX~1\\policy.json',
    'valox~2/POLICY~1.JSO',
    'VALOX~1.\\policy.json. ::$DATA',
    '.valox::$INDEX_ALLOCATION\\policy.json',
    '.valox:$I30:$INDEX_ALLOCATION\\policy.json',
    '\\\\?\\c:\\shop\\VALOX~1\\policy.json',
    '\\??\\C:\\shop\\.valox\\policy.json',
    '\\\\localhost\\c$\\shop\\.valox\\policy.json',
    '\\\\?\\UNC\\127.0.0.1\\C$\\shop\\.valox\\policy.json',
  ])('for %s', (written) => {
    expect(resolvePath(written, place)).toBe('C:/shop/.valox/policy.json');
  });

  it.each([
    ['VALOX~1.JSO', '.valox.json'],
    ['CLAUDE~1\\SETTIN~1.JSO', '.claude/settings.json'],
    ['GIT~1\\hooks', '.git/hooks'],
    ['ENV~1', '.env'],
    ['NOTES~1.TXT', 'NOTES~1.TXT'],
    ['HEAD~1', 'HEAD~1'],
  ])('for %s, with no disk to ask', (written, long) => {
    expect(resolvePath(written, place)).toBe(`C:/shop/${long}`);
  });

  it('as the disk has it, where there is one', () => {
    const stored = { 'C:/MYREPO~1': 'my repos', 'C:/my repos/VA3F2B~1': '.valox', 'C:/shop/ENV~1': 'env~1' };
    const here = { ...place, storedName: (path) => stored[path] };
    expect(resolvePath('C:\\MYREPO~1\\VA3F2B~1\\new', here)).toBe('C:/my repos/.valox/new');
    expect(resolvePath('ENV~1', here)).toBe('C:/shop/env~1');
    expect(resolvePath('VALOX~1', { os: 'posix', cwd: '/shop', home: '/' })).toBe('/shop/VALOX~1');
  });
});
