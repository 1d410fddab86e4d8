import { expect, test } from 'vitest';
import { configVersion } from '../../core/repo/config.ts';
import { emptyManifest, formatManifest, parseManifest } from '../../core/repo/manifest.ts';

const entries = (amount) => ({ entries: Array(amount).fill({ mode: 'value', at: ['a'], value: 1 }) });

test.each([
  ['what 0.1 could write', 1, { json: { '.mcp.json': entries(200) }, blocks: { a: { hash: 'h', comment: 'hash' } } }],
  ['entries in TOML', 2, { json: { '.codex/config.toml': entries(1) } }],
  ['more entries than 0.1 takes', 2, { json: { '.mcp.json': entries(201) } }],
  ['a block in JavaScript', 2, { blocks: { 'eslint.config.js': { hash: 'h', comment: 'slash' } } }],
  ['a draft', 2, { draft: true }],
])('a manifest with %s has version %i, and reads back as it was', (_what, version, parts) => {
  const manifest = { ...emptyManifest(), ...parts };
  const text = formatManifest(manifest);
  expect(JSON.parse(text).version).toBe(version);
  expect(parseManifest(Buffer.from(text)).value).toEqual(manifest);
});

test.each([
  [{ agents: ['claude', 'antigravity'] }, 1],
  [{ agents: ['claude', 'gemini'] }, 2],
  [{ agents: ['opencode'] }, 2],
  [{ agents: ['claude'], ci: 'none' }, 2],
  [{ agents: ['claude'], private: true }, 2],
])('.valox.json with %j has version %i', (settings, version) => {
  expect(configVersion(settings)).toBe(version);
});
