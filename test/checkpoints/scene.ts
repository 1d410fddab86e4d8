// A small repo with work in every stage, and the checkpoints around a command, without the hook's process.
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import undoCommand from '../../cli/commands/undo.ts';
import { afterCommand, beforeCommand } from '../../evidence/checkpoints/keep/around-call.ts';
import { deriveEffects } from '../../guards/effects/index.ts';
import { createWorld } from '../support/world.ts';

const world = createWorld();
const template = world.repo('template', {
  '.gitignore': 'build/\n.env\n',
  '.gitattributes': '*.txt text=auto\n',
  'a.txt': 'one\n',
  'clean.txt': 'clean\n',
  'src/b.js': 'two\n',
  'src/run.sh': '#!/bin/sh\n',
});
template.git('config', 'user.name', 'Test');
template.git('config', 'user.email', 'test@example.com');
template.write({
  'a.txt': 'one\r\nand more\r\n',
  'src/b.js': 'two, changed\n',
  'src/new.sh': '#!/bin/sh\necho new\n',
  'src/[id] é (x).tsx': Buffer.from([0, 255, 13, 10]),
  'list.txt': 'src/b.js',
  'build/out.js': 'built\n',
  '.env': 'A=1\n',
});

/** Bytes, modes and links of everything outside .git. */
function onDisk(folder, prefix = '') {
  return Object.fromEntries(
    readdirSync(join(folder, prefix)).flatMap((name) => {
      const path = join(folder, prefix, name);
      const stats = lstatSync(path);
      if (name === '.git') return [];
      if (stats.isDirectory()) return Object.entries(onDisk(folder, `${prefix}${name}/`));
      return [
        [
          prefix + name,
          stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : `${stats.mode} ${readFileSync(path, 'latin1')}`,
        ],
      ];
    }),
  );
}

let scenes = 0;

export function createScene() {
  const repo = world.folder(`scene-${++scenes}/repo`);
  cpSync(template.path, repo.path, { recursive: true });
  const computer = { valoxHome: join(repo.path, '../home') };
  const stateFolder = join(computer.valoxHome, 'session');
  mkdirSync(stateFolder, { recursive: true });

  function sh(command, cwd = repo.path) {
    const { status, output } = world.run('sh', ['-c', command], { cwd });
    if (status !== 0) throw new Error(`${command}: ${output}`);
  }

  /** `does` stands in for a command of another shell. Without `ends`, the agent never reports the call's end. */
  function call(command, { shell = 'bash', does = command, ends = true } = {}) {
    const event = { agent: 'claude', call: { tool: 'shell', kind: 'shell', shell, command } };
    const place = { os: process.platform === 'win32' ? 'windows' : 'posix', cwd: repo.path, home: computer.valoxHome };
    const context = { computer, root: repo.path, stateFolder, place, effects: () => deriveEffects(event.call, place) };
    beforeCommand(command, event, context);
    sh(does);
    if (ends) afterCommand(command, event, context);
  }

  function undo({ id, cwd = repo.path, dryRun = false, ...options } = {}) {
    const invocation = {
      args: id ? [id] : [],
      options: { path: [], ...options },
      cwd,
      computer,
      dryRun,
      valox: 'valox',
    };
    const { lines, findings = [], data } = undoCommand.run(invocation);
    return {
      ...data,
      codes: findings.map(({ code }) => code),
      text: [...findings.map(({ message }) => message), ...lines].join('\n'),
    };
  }

  return { repo, valoxHome: computer.valoxHome, sh, call, undo, disk: () => onDisk(repo.path) };
}
