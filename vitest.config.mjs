import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const { version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

const project = (name, test) => ({
  define: { VALOX_BUILD: JSON.stringify({ version, id: 'source', vendored: false }) },
  test: { name, testTimeout: 180_000, hookTimeout: 180_000, setupFiles: ['test/support/setup.ts'], ...test },
});

export default defineConfig({
  test: {
    maxWorkers: process.env.VITEST_WORKERS ?? '100%',
    projects: [
      project('main', {
        include: ['test/**/*.test.{ts,tsx}'],
        exclude: ['test/agents/**', 'test/package/**', 'test/fixtures/**'],
      }),
      project('package', { include: ['test/package/**/*.test.ts'] }),
      project('agents', { include: ['test/agents/**/*.test.ts'] }),
    ],
  },
});
