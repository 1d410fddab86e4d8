import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { containsSecret, redactSecrets } from '../../core/secrets/redact.ts';
import { sha256 } from '../../core/sha256.ts';
import { storableText } from '../../session/log/logged-call.ts';

const RANDOM = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const TOKENS = [
  'ghp' + '_',
  'github' + '_pat_',
  'sk' + '-ant-api03-',
  'xox' + 'b-',
  'npm' + '_',
  'AI' + 'za',
  'sk' + '_live_',
].map((prefix) => prefix + RANDOM);

it.each([...TOKENS, 'AK' + 'IA' + 'Q7R8'.repeat(4)])('knows token %# by its form', (token) => {
  expect(redactSecrets(`echo ${token} done`)).toBe('echo [redacted] done');
  expect(redactSecrets(JSON.stringify(`a\n${token}`))).not.toContain(token);
  expect(containsSecret(`x=${token}`)).toBe(true);
});

it.each([
  'PGPASSWORD=@@ psql',
  'export API_KEY="@@ and more"',
  "$env:DB_PASS = '@@'",
  'tool --token @@',
  'tool --client-secret=@@',
  '{"password":"@@"}',
  String.raw`curl -d "{\"apiKey\": \"@@\"}"`,
  'curl -H "Authorization: Bearer @@" x',
  'curl -H "X-Api-Key: @@" x',
  'curl -H "Cookie: id=@@" x',
  'curl -s -u me:@@ x',
  'git clone https://me:@@@example.com/a',
  'git clone https://@@@@@@@example.com/a',
  'mysql -u root -p@@',
  'sshpass -p @@ ssh host',
  'redis-cli -a @@ ping',
  'aws configure set aws_secret_access_key @@',
  'setx DEPLOY_TOKEN @@',
  'ConvertTo-SecureString "@@" -AsPlainText',
  'New-Thing -Password @@',
  'https://example.com/?key=@@&page=1',
  '-----BEGIN RSA PRIVATE' + ' KEY-----\n@@\n',
])('masks the value in %s', (form) => {
  expect(redactSecrets(form.replaceAll('@@', 'hunter2x'))).not.toContain('hunter2x');
});

it.each([
  'git commit -m "Check the token first"',
  'git checkout 0123456789abcdef0123456789abcdef01234567',
  'TOKEN=$(cat file) curl -H "Authorization: Bearer $TOKEN" https://example.com:8080/a@b',
  'mkdir -p task-runner-with-a-very-long-name-2',
  'ssh -p 22 git@example.com',
  'git clone ssh://git@example.com/a',
  'grep -rn password src',
])('leaves %s alone', (text) => {
  expect([redactSecrets(text), containsSecret(text)]).toEqual([text, false]);
});

it('masks a secret that straddles the cut, and finishes on a megabyte of near misses', () => {
  expect(storableText(`${'x '.repeat(1990)}${TOKENS[0]}`)).not.toContain(RANDOM.slice(0, 8));
  for (const bait of ['token="', 'eyJ-', '://a:', 'curl ', 'sk-', '-----BEGIN PRIVATE' + ' KEY-----', '--a']) {
    expect(redactSecrets(bait.repeat(1_000_000 / bait.length))).not.toBe('');
  }
});

it('hashes as node:crypto does', () => {
  const same = (text) => sha256(text) === createHash('sha256').update(text).digest('hex');
  for (let length = 0; length < 200; length++) expect(same('a'.repeat(length))).toBe(true);
  fc.assert(fc.property(fc.string({ unit: 'binary', size: 'large' }), same), { seed: 1 });
});
