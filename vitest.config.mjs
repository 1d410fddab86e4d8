import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const { version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

const SWEEPS = 'test/**/*.sweep.test.ts';
const sourceFolders = JSON.parse(readFileSync(new URL('tsconfig.json', import.meta.url), 'utf8')).include;

// Starting a process costs several times as much on Windows.
const TIMEOUT = process.platform === 'win32' ? 900_000 : 180_000;

const project = (name, test) => ({
  define: { VALOX_BUILD: JSON.stringify({ version, vendored: false, folder: '../dist' }) },
  test: { name, testTimeout: TIMEOUT, hookTimeout: TIMEOUT, setupFiles: ['test/support/setup.ts'], ...test },
});

export default defineConfig({
  test: {
    maxWorkers: process.env.VITEST_WORKERS ?? '100%',
    coverage: {
      include: sourceFolders.map((folder) => `${folder}/**/*.{ts,tsx}`),
      exclude: ['core/schemas/generated/**'],
      reporter: ['text-summary', 'html'],
    },
    projects: [
      project('main', {
        include: ['test/**/*.test.{ts,tsx}'],
        exclude: ['test/agents/**', 'test/package/**', 'test/windows/**', 'test/fixtures/**', SWEEPS],
      }),
      project('sweeps', { include: [SWEEPS], testTimeout: 900_000 }),
      project('package', { include: ['test/package/**/*.test.ts'] }),
      project('windows', { include: ['test/windows/**/*.test.ts'] }),
      project('agents', { include: ['test/agents/**/*.test.ts'] }),
    ],
  },
});
