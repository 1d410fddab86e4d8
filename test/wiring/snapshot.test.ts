import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ValoxError } from '../../core/findings.ts';
import { formatSnapshot, openSnapshot } from '../../core/snapshot/format.ts';
import { objectId } from '../../core/snapshot/objects.ts';
import { assertSafeUrl, isUrl, urlIdentity, withoutCredentials } from '../../core/repo/source-address.ts';
import { readPlatform } from '../../wiring/platform/read.ts';
import { createWorld } from '../support/world.ts';
import { SOURCES } from './sources.ts';

const platform = createWorld().repo('platform', {
  ...SOURCES,
  'shared/skills/release/logo.png': Buffer.from([0, 255, 13, 10]),
});
const pinned = readPlatform(platform.path).pin(platform.git('rev-parse', 'HEAD'), 'shop');
const stored = formatSnapshot(pinned.snapshot);
const filesOf = ({ layers }) =>
  layers.flatMap(({ root, files }) =>
    files.map(({ path, bytes, executable }) => [root, path, bytes.toString('hex'), executable]),
  );

test('it gives back every file, also from a CRLF checkout, and nothing of other projects', () => {
  expect(filesOf(openSnapshot(Buffer.from(stored.replaceAll('\n', '\r\n'))).value)).toEqual(filesOf(pinned));
  const everything = Buffer.concat([...pinned.snapshot.objects.values()].map(({ bytes }) => bytes)).toString();
  expect(everything).toContain('whole cents');
  expect(everything).not.toMatch(/secret-merger|private rule/);
});

test('no damage makes it crash, or yield other shared sources', () => {
  const shared = (opened) => filesOf(opened).filter(([root]) => root === 'shared');
  fc.assert(
    fc.property(fc.nat(stored.length), fc.nat(30), fc.string({ maxLength: 4 }), (at, cut, insert) => {
      try {
        const { value, findings } = openSnapshot(Buffer.from(stored.slice(0, at) + insert + stored.slice(at + cut)));
        if (value) expect(shared(value)).toEqual(shared(pinned));
        else expect(findings.length).toBeGreaterThan(0);
      } catch (thrown) {
        if (!(thrown instanceof ValoxError)) throw thrown;
        expect(thrown.message).toContain('format version');
      }
    }),
    { numRuns: 1500 },
  );
});

function forge(sharedTree) {
  const objects = new Map();
  const add = (type, bytes) => {
    objects.set(objectId({ type, bytes }), { type, bytes });
    return objectId({ type, bytes });
  };
  const tree = (entries) =>
    add(
      'tree',
      Buffer.concat(entries.flatMap(([mode, name, id]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(id, 'hex')])),
    );
  const commit = add(
    'commit',
    Buffer.from(`tree ${tree([['40000', 'shared', sharedTree({ add, tree })]])}\n\nForged\n`),
  );
  const snapshot = { version: 1, commit, project: 'p', projectTree: null, groupTrees: new Map(), objects };
  return openSnapshot(Buffer.from(formatSnapshot(snapshot)));
}

test('a well-hashed tree of any bytes is read or refused', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 80 }), (bytes) => {
      const { value, findings } = forge(({ add }) => add('tree', Buffer.from(bytes)));
      expect(value?.layers[0].files.length === 0 || findings[0].code === 'snapshot-damaged').toBe(true);
    }),
  );
});

test('trees that expand to billions of paths are refused', () => {
  const { findings } = forge(({ add, tree }) => {
    let id = tree([['100644', 'f', add('blob', Buffer.from('x'))]]);
    for (let level = 0; level < 10; level += 1) id = tree([...'abcdefghij'].map((name) => ['40000', name, id]));
    return id;
  });
  expect(findings[0].message).toContain('more than 20000');
});

test.each([
  ['https://me:token@example.com/a/b.git', 'https://example.com/a/b.git'],
  ['https://token@example.com/a/b.git?private_token=x', 'https://example.com/a/b.git'],
  ['ssh://git:secret@example.com/a/b', 'ssh://git@example.com/a/b'],
  ['git@example.com:a/b.git', 'git@example.com:a/b.git'],
])('%s is recorded as %s', (url, recorded) => {
  expect(withoutCredentials(url)).toBe(recorded);
  expect(urlIdentity(url)).toBe('example.com/a/b');
});

test.each(['C:\\rules', 'c:/rules', '../rules', '\\\\server\\share', '/a/b:c'])('%s is a path', (path) => {
  expect(isUrl(path)).toBe(false);
});

test.each([
  'ext::sh -c id',
  '--upload-pack=id:x',
  'ssh://-oProxyCommand=id/x',
  'git@-oProxyCommand=id:x',
  'helper://x',
  'fd::3',
])('%s is refused', (url) => {
  expect(() => assertSafeUrl(url)).toThrow('not a git URL');
});
