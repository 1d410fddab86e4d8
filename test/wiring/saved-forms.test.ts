// The files that people edit, as editors, PowerShell and web pages save them.
import { expect, test } from 'vitest';
import { compileLayers } from '../../wiring/repo/compile.ts';
import { createWorld } from '../support/world.ts';
import { RULES_ONLY } from './sources.ts';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each(['.valox.json', '.claude/settings.json'])('%s passes, or the cause is named', (path) => {
  const { repo } = createWorld().wired(RULES_ONLY);
  const clean = repo.read(path);
  const check = (content) => {
    repo.write({ [path]: content });
    return repo.valox('check');
  };
  expect(check(`\uFEFF${clean.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`).status).toBe(0);
  expect(check(clean.replace(/"(\w+)"/, '“$1”')).output).toMatch(/PASS|quot/i);
  expect(check(utf16(clean)).output).toMatch(path === '.valox.json' ? /PASS/ : /UTF-16/);
  expect(check(`\`\`\`json\n${clean}\`\`\`\n`)).toMatchObject({ status: 1, output: expect.stringMatching(/fence/) });
});

test.each([
  ['```yaml\npreset: strict\n```\n', 'code fence'],
  ['preset: Strict\n', 'standard, strict (not "Strict")'],
  ['version: "1"\n', '(not "1")'],
  ['gates:\n  test-command:\n', '"gates.test-command" is empty'],
  ['guards:\n\tforce-push: ask\n', 'Tabs'],
])('the policy %j is refused by its cause', (text, cause) => {
  const { findings } = compileLayers([
    { kind: 'shared', root: 'shared', files: [{ path: 'policy.yaml', bytes: Buffer.from(text), executable: false }] },
  ]);
  expect(findings[0].message).toContain(cause);
});
