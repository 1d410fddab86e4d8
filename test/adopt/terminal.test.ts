import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HAS_TMUX } from '../support/terminal.ts';
import { CLI } from '../support/world.ts';
import { createFleet, GIT } from './support.ts';

test.skipIf(!HAS_TMUX)(
  'at a terminal of 80 columns, a person declines the starter, edits a version and confirms',
  async () => {
    const { world, repos, platform } = createFleet({
      api: { 'AGENTS.md': GIT },
      web: { 'AGENTS.md': GIT.replace('all tests', 'all of the tests') },
    });
    world.folder('.').write({ editor: '#!/bin/sh\nsed "s/Never/Do not/" "$1" > "$1.new" && mv "$1.new" "$1"\n' });
    const env = { ...world.env, LANG: 'C.UTF-8', GIT_EDITOR: join(world.root, 'editor') };
    const tmux = (...words) =>
      spawnSync('tmux', ['-S', join(world.root, 's'), ...words], { env, encoding: 'utf8' }).stdout;
    const script = '"$0" "$1" adopt code --source rules; echo "exit $?"; sleep 170';
    tmux('new-session', '-d', '-x', '80', '-y', '24', '-c', world.root, 'sh', '-c', script, process.execPath, CLI);
    onTestFinished(() => void tmux('kill-server'));
    const shows = (text) =>
      vi.waitFor(() => expect(tmux('capture-pane', '-p')).toContain(text), { timeout: 60_000, interval: 200 });

    await shows('Add them? [y/N]');
    tmux('send-keys', 'n', 'Enter');
    await shows('[q] quit');
    await vi.waitFor(
      () => {
        tmux('send-keys', '2');
        expect(tmux('capture-pane', '-p')).toContain('+ - Run all of the tests before you commit.');
      },
      { timeout: 60_000, interval: 500 },
    );
    tmux('send-keys', 'e');
    await shows('Wire and commit 2 repos? [y/N]');
    tmux('send-keys', 'y', 'Enter');
    await shows('exit 0');

    const edited = GIT.replace('all tests', 'all of the tests').replace('Never', 'Do not');
    expect(platform.git('ls-files', 'shared')).toBe('shared/policy.yaml\nshared/rules/git.md');
    for (const text of [platform.read('shared/rules/git.md'), repos.api.read('AGENTS.md')])
      expect(text).toContain(edited);
    expect(repos.api.read('AGENTS.md')).not.toContain('Never');
  },
);
