// Installs the pinned real agents that test/agents drives into .cache/agents, with one launcher each in its bin/.
// The packages' install scripts write to the home folder, so they are skipped and their work is done here.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';

const PINS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@xai-official/grok': '1.0.41',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
};

const folder = join(import.meta.dirname, '../.cache/agents');
const [bin, modules, stamp] = ['bin', 'node_modules', 'installed.json'].map((name) => join(folder, name));
const windows = process.platform === 'win32';
const native = (name, file, platform = process.platform) =>
  join(modules, `${name}-${platform}-${process.arch}`, windows ? `${file}.exe` : file);

function fail(message) {
  console.error(message);
  process.exit(2);
}

function unpackedGrok() {
  const binary = native('@xai-official/grok', 'bin/grok');
  if (existsSync(`${binary}.br`))
    writeFileSync(binary, brotliDecompressSync(readFileSync(`${binary}.br`)), { mode: 0o755 });
  return binary;
}

function link(name, target) {
  if (!existsSync(target))
    fail(`npm installed no ${name} for ${process.platform}-${process.arch}: ${target} is missing.`);
  rmSync(join(bin, name), { force: true });
  if (windows) writeFileSync(join(bin, `${name}.cmd`), `@"%~dp0\\${relative(bin, target)}" %*\r\n`);
  else symlinkSync(relative(bin, target), join(bin, name));
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== JSON.stringify(PINS)) {
  console.error('Installing the pinned agents into .cache/agents (about 2 GB, first run only)...');
  rmSync(stamp, { force: true });
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: PINS }));
  // npm is a .cmd file on Windows, which only a shell can start.
  const { status } = spawnSync(
    'npm install --prefix . --cache npm-cache --ignore-scripts --include=optional --no-audit --no-fund --no-package-lock',
    { cwd: folder, shell: true, stdio: ['ignore', 2, 2] },
  );
  if (status !== 0) fail('npm could not install the agents. Check the connection to your registry, then try again.');
  rmSync(join(folder, 'npm-cache'), { recursive: true, force: true });

  link('claude', native('@anthropic-ai/claude-code', 'claude'));
  link('codex', join(modules, '@openai/codex/bin/codex.js'));
  link('grok', unpackedGrok());
  link('copilot', native('@github/copilot', 'copilot'));
  link('gemini', join(modules, '@google/gemini-cli/bundle/gemini.js'));
  link('opencode', native('opencode', 'bin/opencode', windows ? 'windows' : process.platform));
  writeFileSync(stamp, JSON.stringify(PINS));
}
