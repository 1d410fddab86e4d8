import { describe, expect, it } from 'vitest';
import { findSecrets, NO_EXCEPTIONS } from '../../core/secrets/scan.ts';
import { createWorld } from '../support/world.ts';

// Made up, and joined here so that no scanner finds them in this file.
const RANDOM = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6';
const [GITHUB, STRIPE] = [`ghp_${RANDOM}`, `sk_live_${RANDOM}`];
const login = (scheme, rest) => `${scheme}://${rest}`;
const webToken = (claims) =>
  `eyJhbGciOiJIUzI1NiJ9.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.${RANDOM}`;
const scan = (text) => findSecrets(`a\n${text}\n`, 'a.txt', NO_EXCEPTIONS);

it.each([
  login('postgres', 'shop:shop@db:5432/shop'),
  login('postgresql', 'shop:changeme@localhost:5432/shop'),
  login('mongodb', 'root:example@localhost:27017/'),
  login('mysql', 'app:hunter2@127.0.0.1/app'),
  login('postgres', 'admin:<password>@db.acme.io/shop'),
  login('postgres', 'admin:${DB_PASSWORD:-local}@db.acme.io/shop'),
  login('mongodb+srv', 'me:YOUR_PASSWORD_HERE@cluster0.mongodb.net/shop'),
  login('https', 'alice:wonderland@example.com/'),
  `ghp_${'x'.repeat(36)}`,
  'xoxb-your-bot-token',
  'AKIAIOSFODNN7EXAMPLE',
  `sk_test_${RANDOM}`,
  webToken({ sub: '1234567890', name: 'John Doe' }),
  '-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----',
])('passes %s', async (text) => expect(await scan(text)).toEqual([]));

it.each([
  GITHUB,
  STRIPE,
  `AIza${RANDOM}`,
  `aws_secret_access_key = "${RANDOM}k9Lm"`,
  login('postgres', 'shop:hunter2@db.acme.io/shop'),
  login('postgres', `shop:${RANDOM}@localhost/shop`),
  login('https', `deploy:${RANDOM}@git.acme.io/shop`),
  webToken({ role: 'service', ref: 'acme' }),
  `-----BEGIN RSA PRIVATE KEY-----\nMII${RANDOM.repeat(4)}\n-----END RSA PRIVATE KEY-----`,
])('finds %s once, and does not print it', async (text) => {
  const found = (await scan(text)).map(({ finding }) => finding);
  expect(found).toMatchObject([{ line: 2 }]);
  expect(JSON.stringify(found)).not.toMatch(/aB3dE6|hunter2/);
});

describe('in a commit', () => {
  const { platform, repo } = createWorld().wired({ 'shared/rules/a.md': '# A\n' });
  const fixture = `${'filler\n'.repeat(50)}key = '${GITHUB}'\n`;
  function commit(files) {
    repo.write(files);
    repo.git('add', '-A');
    const result = repo.tryGit('commit', '-m', 'Change it');
    if (result.status !== 0) repo.git('reset', '-q', '--hard');
    return result;
  }

  it('what is committed passes when it is moved, copied, merged or squashed, and a new key beside it does not', () => {
    repo.git('switch', '-qc', 'theirs');
    repo.commit({ 'a.js': fixture });
    expect(commit({ 'a.js': null, 'b.js': `  ${fixture.replaceAll("'", '"')}more\n` }).status).toBe(0);
    expect(commit({ 'copy.js': repo.read('b.js') }).status).toBe(0);
    expect(commit({ 'b.js': `${fixture}${STRIPE}\n` }).stderr.match(/b\.js:\d+/g)).toEqual(['b.js:52']);
    for (const how of ['--no-ff', '--squash']) {
      repo.git('switch', '-qc', `ours${how}`, 'main');
      repo.git('merge', how, '--no-commit', 'theirs');
      expect(commit({}).status, how).toBe(0);
    }
  });

  it('an ignore file or an allow entry lifts one finding, in lint too', () => {
    repo.git('switch', '-qc', 'work', 'main');
    expect(commit({ '.secretlintignore': '\uFEFFfixtures/\r\n', 'fixtures/a.js': GITHUB }).status).toBe(0);
    const [entry] = /- secret: [\w:]+/.exec(commit({ 'key.js': STRIPE }).stderr);
    platform.commit({ 'shared/rules/a.md': `# A\n${STRIPE}\n` });
    expect(platform.valox('lint').output).toContain(entry);
    expect(repo.valox('update', '--dry-run').output).toMatch(/fails lint here.*secret/);

    platform.commit({ 'shared/policy.yaml': `allow:\n  ${entry}\n  - path: samples\n    guards: git-secrets\n` });
    expect([platform.valox('lint').status, repo.valox('update').output.includes('fails lint')]).toEqual([0, false]);
    expect(commit({ 'key.js': STRIPE, 'samples/a.js': `AIza${RANDOM}` }).status).toBe(0);
    expect(commit({ 'other.js': `ghs_${RANDOM}` }).status).toBe(1);
    expect(JSON.parse(repo.read('.valox/policy.json')).version).toBe(2);
  });
});
