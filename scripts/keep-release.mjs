// Records what this version stores, in test/fixtures/released/VERSION, for every later version to open.
// Run it once for each release. The repos are kept as git bundles, which preserve their commit ids.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  announce,
  CLI,
  commit,
  createRepo,
  env,
  git,
  home,
  root,
  valox,
  valoxHome,
  write,
} from './release/computer.mjs';

const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
const kept = join(root, 'test/fixtures/released', readJson('package.json').version);
if (existsSync(kept)) throw new Error(`${kept} exists, and a release's fixtures never change.`);

const AGENTS = readJson('dist/schemas/repo-config.schema.json').properties.agents.items.enum.join();
const PACK_URL = 'https://example.com/skills.git';
const platform = join(home, 'rules');

/** Copies files from the home folder into a part of the fixture. In JSON, `<HOME>` stands for that folder. */
function keep(part, path) {
  const from = join(home, path);
  if (statSync(from).isDirectory()) {
    // Git would drop an empty folder, and a checkpoint needs its `refs`.
    if (readdirSync(from).length === 0) write(from, { '.keep': '' });
    return readdirSync(from).forEach((name) => keep(part, `${path}/${name}`));
  }
  const to = join(kept, part, path.replace('.git/', 'dot-git/'));
  mkdirSync(dirname(to), { recursive: true });
  const bytes = readFileSync(from);
  writeFileSync(to, /\.jsonl?$/.test(path) ? String(bytes).replaceAll(home, '<HOME>') : bytes);
}

/** A work tree as it stands becomes a branch of `repo`. In one bundle, all of them share one copy of the runtime. */
function keepWorkTree(repo, folder, branch) {
  git(folder, 'add', '--force', '-A');
  git(folder, '-c', 'core.hooksPath=none', 'commit', '-q', '--allow-empty', '-m', 'Keep the work tree');
  git(repo, 'fetch', '-q', folder, `HEAD:${branch}`);
}

function makePlatform() {
  const skills = createRepo('skills', {
    'skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Read PDFs.\n---\nRead it.\n',
  });
  git(home, 'config', '--global', `url.${skills}.insteadOf`, PACK_URL);
  valox(home, 'init', platform);
  valox(platform, 'pack', 'add', PACK_URL, '--name', 'office');
  commit(platform, 'Add a source of each kind', {
    'shared/scripts/hello.sh': '#!/bin/sh\necho hello\n',
    'shared/mcp/tracker.yaml': 'command: tracker-server\n',
    'groups/python/rules/ruff.md': '---\nsort-prefix: zz\n---\nRun ruff.\n',
    'groups/python/policy.yaml': 'locked: [force-push]\n',
    'consumers/example/project.yaml': 'groups: [python]\nexclude: [skills/handoff]\n',
  });
}

function adoptTwoRepos() {
  const files = (name) => ({ 'CLAUDE.md': `# ${name}\n\nRun make ${name}.\n\n## Commits\n\nKeep commits small.\n` });
  const repos = ['api', 'web'].map((name) => createRepo(name, files(name)));
  valox(home, 'adopt', ...repos, '--yes', '--commit');
  return repos[0];
}

function wireRepo() {
  const repo = createRepo('example', {
    'AGENTS.md': '# Notes\n\nOur own text.',
    '.claude/settings.json': '{"permissions": {"allow": ["Bash(npm test)"]}, "hooks": {}}\n',
    '.codex/config.toml': '# Our own settings.\n',
    'package.json': '{ "scripts": { "test": "node --test" } }\n',
  });
  valox(repo, 'install', '--agents', AGENTS);
  commit(repo, 'Wire the repo');
  return repo;
}

function keepProfileLogAndCases(repo) {
  write(valoxHome, { 'machine/rules/private.md': 'A private rule.\n' });
  for (const args of [['init'], ['allow', 'example'], ['arm', 'deploy']]) valox(repo, 'profile', ...args);
  for (const command of ['git status', 'git push --force']) announce(repo, 'pre-tool', command);
  const message = { role: 'user', content: 'The server stops with EADDRINUSE.' };
  const record = { type: 'user', uuid: 'u', sessionId: 's', timestamp: new Date().toISOString(), cwd: repo, message };
  write(home, { 'transcripts/s.jsonl': `${JSON.stringify(record)}\n` });
  valox(platform, 'lessons', 'generate', '--transcripts', join(home, 'transcripts'));
  for (const folder of ['machine', 'log', 'lesson-cases'])
    cpSync(join(valoxHome, folder), join(kept, 'home', folder), {
      recursive: true,
      filter: (path) => !path.endsWith('.gitignore'),
    });
}

/** An agent deletes a note, writes code, and passes the tests. */
function keepSession(repo) {
  write(repo, { 'notes.txt': 'An hour of work.\n' });
  const calls = {
    'rm notes.txt': () => rmSync(join(repo, 'notes.txt')),
    'echo "exports.a = 1;" > a.js': () => write(repo, { 'a.js': 'exports.a = 1;\n' }),
    'npm test': () => {},
  };
  for (const [command, act] of Object.entries(calls)) {
    announce(repo, 'pre-tool', command);
    act();
    announce(repo, 'post-tool', command);
  }
  for (const folder of ['sessions', 'checkpoints']) keep('session', `.valox/${folder}`);
  rmSync(join(repo, 'a.js'));
}

/** A draft is killed at a later write each time, until that leaves it half applied. */
function keepInterruptedWrite(repo) {
  const clone = join(home, 'interrupted');
  git(home, 'clone', '-q', repo, clone);
  write(platform, { 'shared/rules/draft.md': 'A draft.\n' });
  const isHalfApplied = () => readFileSync(join(clone, 'AGENTS.md'), 'utf8').includes('A draft.');
  for (let writes = 1; !isHalfApplied(); writes += 1) {
    const args = ['--require', join(root, 'test/wiring/fault.cjs'), CLI, 'update', '--draft'];
    const { signal } = spawnSync(process.execPath, args, {
      cwd: clone,
      env: { ...env, VALOX_FAULT: `kill:${writes}` },
    });
    if (!signal) throw new Error('The draft was not interrupted.');
  }
  keep('interrupted', 'interrupted/.git/valox-write/undo.json');
  keepWorkTree(repo, clone, 'interrupted');
}

function keepPrivateInstall(repo) {
  const theirs = createRepo('theirs', { 'README.md': '# Theirs\n' });
  valox(theirs, 'install', '--private');
  keep('private', 'theirs/.git/info/exclude');
  keepWorkTree(repo, theirs, 'private');
}

function keepPersonalServer(repo) {
  write(home, { '.codex/config.toml': '# Mine.\n', '.valox/machine/mcp/notes.yaml': 'command: notes-server\n' });
  valox(repo, 'sync');
  for (const path of ['.codex/config.toml', '.valox/machine-servers.json']) keep('servers', path);
}

write(home, { '.gitconfig': '[user]\nname = Valox\nemail = valox@example.com\n[init]\ndefaultBranch = main\n' });
makePlatform();
const adopted = adoptTwoRepos();
const repo = wireRepo();
git(repo, 'fetch', '-q', adopted, 'HEAD:adopted');
keepPrivateInstall(repo);
keepInterruptedWrite(repo);
keepProfileLogAndCases(repo);
keepSession(repo);
keepPersonalServer(repo);
git(platform, 'bundle', 'create', '-q', join(kept, 'platform.bundle'), 'HEAD', 'main');
git(repo, 'bundle', 'create', '-q', join(kept, 'repo.bundle'), 'HEAD', '--branches');
rmSync(home, { recursive: true });
