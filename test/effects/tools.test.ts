import { expect, test } from 'vitest';
import { deriveEffects } from '../../guards/effects/index.ts';
import { POSIX, summary, WINDOWS } from './describe.ts';

const mcp = (name, input) => ({ kind: 'mcp', server: 'server', name, input });

test.each([
  [{ kind: 'read', paths: ['../a', '~/b'] }, 'read ~/a transcript; read ~/b transcript'],
  [{ kind: 'search', paths: [], showsContent: true }, 'read . recursive transcript'],
  [
    { kind: 'search', paths: ['a'], glob: '.env*', showsContent: true },
    'read ./a transcript; read ./a/**/.env* transcript',
  ],
  [{ kind: 'search', paths: ['.env'], showsContent: false }, ''],
  [
    {
      kind: 'edit',
      changes: [
        { path: 'a', action: 'edit' },
        { path: 'b', action: 'delete' },
      ],
    },
    'write ./a edit; delete ./b',
  ],
  [{ kind: 'fetch', url: 'https://A.io./x' }, 'connect a.io web'],
  [{ kind: 'fetch', url: 'http://[::1]:80/' }, 'connect ::1 web'],
  [{ kind: 'fetch', url: 'file:///home/dev/%2Eenv' }, 'read ~/.env transcript'],
  [mcp('read_multiple_files', { paths: ['.env'] }), 'mcp; read ./.env transcript'],
  [mcp('writeFile', { filePath: '~/a', content: 'x' }), 'mcp; write ~/a replace'],
  [mcp('edit_file', { path: 'a', edits: [{ oldText: 'x', newText: 'y' }] }), 'mcp; write ./a edit'],
  [mcp('move_file', { source: 'a', destination: 'b' }), 'mcp; read ./a file; write ./b replace; delete ./a moved'],
  [mcp('execute_command', { command: 'rm a', cwd: '/x' }), 'mcp; delete /x/a'],
  [mcp('browser_navigate', { url: 'https://a.io' }), 'mcp; connect a.io web'],
  [mcp('delete_file', { owner: 'o', repo: 'r', path: 'a' }), 'mcp'],
  [mcp('create_issue', { body: 'rm -rf /', url: 'https://a.io' }), 'mcp'],
  [{ kind: 'spawn', prompt: 'rm -rf /' }, ''],
])('%j', (call, expected) => expect(summary(deriveEffects({ tool: 'tool', ...call }, POSIX))).toBe(expected));

test.each([
  'c:\\Users\\dev\\a',
  '\\\\?\\C:\\Users\\dev\\a',
  '/c/Users/dev/a',
  '/mnt/c/Users/dev/a',
  '..\\a',
  '\\Users\\dev\\a',
  'C:..\\a',
])('the Windows path %s', (path) =>
  expect(deriveEffects({ tool: 'tool', kind: 'read', paths: [path] }, WINDOWS)[0].path).toBe('C:/Users/dev/a'),
);
