// No test may see the real home, or git settings and repo variables of the machine that runs it.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'valox-test-')));
for (const name of Object.keys(process.env))
  if (/^(GIT_|GITHUB_|XDG_|CLAUDE|CODEX|GROK|COPILOT|OPENCODE)/i.test(name)) delete process.env[name];
Object.assign(process.env, {
  VALOX_TEST_SCRATCH: scratch,
  HOME: scratch,
  USERPROFILE: scratch,
  APPDATA: join(scratch, 'AppData/Roaming'),
  LOCALAPPDATA: join(scratch, 'AppData/Local'),
  VALOX_HOME: join(scratch, '.valox'),
  GIT_CONFIG_NOSYSTEM: '1',
});
fc.configureGlobal({ seed: 20_261_225 });

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
