// Records what this version stores, in test/fixtures/released/VERSION, for every later version to open.
// Run it once for each release. The repos are kept as git bundles, which preserve their commit ids.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const root = join(import.meta.dirname, '..');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const kept = join(root, 'test/fixtures/released', version);
if (existsSync(kept)) throw new Error(`${kept} exists, and a release's fixtures never change.`);

const home = mkdtempSync(join(tmpdir(), 'valox-release-'));
const [platform, repo, valoxHome] = ['rules', 'example', '.valox'].map((name) => join(home, name));
const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' };
const run = (cwd, program, args, input) => execFileSync(program, args, { cwd, env, input });
const valox = (cwd, ...args) => run(cwd, process.execPath, [join(root, 'dist/valox.js'), ...args]);

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

function commit(folder, message, files = {}) {
  write(folder, files);
  run(folder, 'git', ['add', '-A']);
  run(folder, 'git', ['commit', '-q', '--no-verify', '-m', message]);
}

write(home, { '.gitconfig': '[user]\nname = Valox\nemail = valox@example.com\n[init]\ndefaultBranch = main\n' });
valox(home, 'init', platform);
commit(platform, 'Add a script', { 'shared/scripts/hello.sh': '#!/bin/sh\necho hello\n' });

run(home, 'git', ['init', '-q', repo]);
commit(repo, "Add the user's own files", {
  'AGENTS.md': '# Notes\n\nOur own text.',
  '.claude/settings.json': '{"permissions": {"allow": ["Bash(npm test)"]}, "hooks": {}}\n',
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
});
valox(repo, 'install', '--agents', 'claude,codex,cursor,grok,copilot,antigravity');
commit(repo, 'Wire the repo');

write(valoxHome, { 'machine/rules/private.md': 'A private rule.\n' });
for (const args of [['init'], ['allow', 'example'], ['arm', 'deploy']]) valox(repo, 'profile', ...args);
for (const command of ['git status', 'git push --force']) {
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: 's',
    tool_use_id: 't',
    cwd: repo,
    tool_name: 'Bash',
    tool_input: { command },
  };
  run(repo, process.execPath, ['.valox/hook.cjs', 'claude', 'pre-tool'], JSON.stringify(payload));
}
const message = { role: 'user', content: 'The server stops with EADDRINUSE.' };
const record = { type: 'user', uuid: 'u', sessionId: 's', timestamp: new Date().toISOString(), cwd: repo, message };
write(home, { 'transcripts/s.jsonl': `${JSON.stringify(record)}\n` });
valox(platform, 'lessons', 'generate', '--transcripts', join(home, 'transcripts'));

mkdirSync(kept, { recursive: true });
run(platform, 'git', ['bundle', 'create', '-q', join(kept, 'platform.bundle'), 'HEAD', 'main']);
run(repo, 'git', ['bundle', 'create', '-q', join(kept, 'repo.bundle'), 'HEAD', 'main']);
for (const folder of ['machine', 'log', 'lesson-cases']) {
  cpSync(join(valoxHome, folder), join(kept, 'home', folder), {
    recursive: true,
    filter: (path) => !path.endsWith('.gitignore'),
  });
}
rmSync(home, { recursive: true });
