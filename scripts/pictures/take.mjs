// Takes the screenshots in docs/images/ from real runs, on a scratch computer. It needs tmux and the pinned agents.
// Name `adopt` or `probe` to take only that one.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { terminalSvg } from './terminal-svg.mjs';

const COLUMNS = 100;
const root = join(import.meta.dirname, '../..');
const home = realpathSync(mkdtempSync(join(tmpdir(), 'valox-pictures-')));
const folders = [join(home, 'bin'), join(root, '.cache/agents/bin'), dirname(process.execPath), '/usr/bin', '/bin'];
const env = { HOME: home, PATH: folders.join(delimiter), LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
const run = (program, ...args) => execFileSync(program, args, { cwd: home, env, encoding: 'utf8' });
const tmux = (...args) => run('tmux', '-S', join(home, 'tmux'), '-f', '/dev/null', ...args);

function write(path, text) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

function start(folder, command) {
  const script = `echo "$ ${command}"; ${command}; echo THE END; sleep 600`;
  tmux('new-session', '-d', '-x', String(COLUMNS), '-y', '80', '-c', join(home, folder), 'sh', '-c', script);
}

/** What the newest terminal shows, with its colours, once that includes `text`. */
async function screenWith(text) {
  for (let waited = 0; ; waited += 1) {
    const screen = tmux('capture-pane', '-p', '-e');
    if (screen.includes(text))
      return screen
        .replaceAll(home, '~')
        .replace(/\d{4}-[\dT-]+Z/, 'TIME')
        .replace('THE END', '')
        .trimEnd();
    if (waited > 300) throw new Error(`The terminal never showed "${text}":\n${screen}`);
    await sleep(1000);
  }
}

/** Forty repos with a pasted section on git, which drifted in three, and one on Python in some. */
async function adopt() {
  for (let number = 1; number <= 40; number += 1) {
    const kind = ['api', 'web', 'etl', 'lib'][number % 4];
    const name = `${kind}-${number}`;
    const sections = [
      `# ${name}\n\nBuild it with \`make ${name}\`.`,
      `## Git\n\n- Keep commits small, with a message that says why.\n- Run ${number % 13 === 0 ? 'the' : 'all'} tests before you push.\n- Never force-push.`,
      ...(kind === 'etl' ? ['## Python\n\n- Run ruff before you finish.\n- Give every function type hints.'] : []),
    ];
    write(`code/${name}/AGENTS.md`, `${sections.join('\n\n')}\n`);
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) run('git', '-C', `code/${name}`, ...args);
  }
  start('.', 'valox adopt code');
  await screenWith('Add them?');
  tmux('send-keys', 'n', 'Enter');
  const question = await screenWith('1 of 1');
  tmux('send-keys', 'Enter');
  await screenWith('Wire and commit');
  tmux('send-keys', 'y', 'Enter');
  const end = await screenWith('THE END');
  return [question, end.slice(end.indexOf('Moved 40'))];
}

async function probe() {
  run('git', 'init', 'shop');
  run('valox', 'init', 'rules');
  run('valox', 'install', 'shop', '--source', 'rules', '--agents', AGENTS);
  start('shop', `valox probe --agents ${AGENTS}`);
  const screen = await screenWith('THE END');
  if (!screen.includes(' 0 failed')) throw new Error(`The probe did not pass:\n${screen}`);
  return [screen];
}

const AGENTS = 'claude,codex,grok,copilot,gemini,opencode';
write('.gitconfig', '[user]\nname = You\nemail = you@example.com\n[init]\ndefaultBranch = main\n');
mkdirSync(join(home, 'bin'));
symlinkSync(join(root, 'dist/valox.js'), join(home, 'bin/valox'));
try {
  const takers = { adopt, probe };
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(takers))
    writeFileSync(join(root, `docs/images/${name}.svg`), terminalSvg(await takers[name]()));
} finally {
  tmux('kill-server');
  rmSync(home, { recursive: true, force: true });
}
