// Installs, into .cache/tools, the programs that some tests check Valox against. A test whose program is absent is skipped.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TOOLS = join(import.meta.dirname, '../.cache/tools');

const FROM_CONDA_FORGE = {
  actionlint: 'actionlint',
  powershell: 'powershell',
  node24: 'nodejs=24',
  // Debian's is too old for the reftable format.
  git: 'git',
  'git-lfs': 'git-lfs',
  'pre-commit': 'pre-commit',
  zsh: 'zsh',
  fish: 'fish',
  checkers: 'ruff black flake8 isort shellcheck go-shfmt codespell typos git-lfs pre-commit pre-commit-hooks deno',
};
const FROM_NPM = {
  husky: { husky: '9.1.7' },
  formatters: { prettier: '3.6.2', eslint: '9.39.1' },
  linters: {
    '@biomejs/biome': '2.6.11',
    '@dprint/json': '0.26.0',
    '@dprint/markdown': '0.28.1',
    '@dprint/typescript': '0.101.0',
    cspell: '9.8.0',
    dprint: '0.65.0',
    'markdownlint-cli': '0.48.0',
    'markdownlint-cli2': '0.22.1',
    standard: '17.1.2',
    xo: '2.0.2',
  },
  biome1: { '@biomejs/biome': '1.9.4' },
};

function run(command, args, options) {
  if (spawnSync(command, args, { stdio: 'inherit', ...options }).status !== 0) process.exit(1);
}

const hasMicromamba = spawnSync('micromamba', ['--version']).status === 0;
for (const [folder, spec] of Object.entries(FROM_CONDA_FORGE)) {
  if (existsSync(join(TOOLS, folder, 'conda-meta'))) continue;
  if (hasMicromamba)
    run('micromamba', ['create', '-y', '-q', '-p', join(TOOLS, folder), '-c', 'conda-forge', ...spec.split(' ')]);
  else console.error(`No micromamba on PATH, so ${spec} is not installed.`);
}

for (const [folder, dependencies] of Object.entries(FROM_NPM)) {
  const cwd = join(TOOLS, folder);
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies }));
  run('npm install --ignore-scripts --no-audit --no-fund', [], { cwd, shell: true });
}
