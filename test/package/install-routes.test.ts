// The routes by which people get Valox, each tried outside the checkout. They use npm's registry, so they are a suite of their own.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

const world = createWorld();
const source = world.repo('valox source');
for (const path of world
  .run('git', ['ls-files', '-co', '--exclude-standard', '-z'], { cwd: PROJECT_ROOT })
  .stdout.split('\0')) {
  if (path && existsSync(join(PROJECT_ROOT, path))) cpSync(join(PROJECT_ROOT, path), join(source.path, path));
}
source.commit();
const gitUrl = `git+${pathToFileURL(world.clone(source, 'valox.git', '--bare').path).href}`;

function shell(command, cwd) {
  // npm keeps the machine's own settings, which say how to reach its registry. Valox still sees only the scratch home.
  const npmSettings = { npm_config_userconfig: join(userInfo().homedir, '.npmrc'), ...process.env };
  const env = { ...npmSettings, HOME: world.home, USERPROFILE: world.home, VALOX_HOME: world.valoxHome };
  for (const name of Object.keys(env))
    if (/^(npm_(package|lifecycle|command|config_local_prefix)|INIT_CWD)/.test(name)) delete env[name];
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

// Each route's repo has a folder to itself, since no starter platform is made beside a wired repo.
function expectWired(repo) {
  expect(repo.vendored('check')).toMatchObject({ status: 0, stdout: expect.stringContaining('12 rules') });
}

test(
  'a fresh clone wires a repo with `npm start`, and packs a tarball that does the same',
  { timeout: 600_000 },
  () => {
    const first = world.repo('first');
    shell('npm start -- install ../first', source.path);
    expectWired(first);

    shell(`npm pack --pack-destination "${world.root}"`, source.path);
    const tarball = readdirSync(world.root).find((name) => name.endsWith('.tgz'));
    const prefix = join(world.root, 'global');
    shell(`npm install --global --ignore-scripts --prefix "${prefix}" ./${tarball}`, world.root);
    const [bin, modules] =
      process.platform === 'win32' ? [prefix, 'node_modules'] : [join(prefix, 'bin'), 'lib/node_modules'];
    world.folder('home').write({ '.valox': null });
    const second = world.repo('by-tarball/second');
    shell(`"${join(bin, 'valox')}" install`, second.path);
    expectWired(second);
    expect(JSON.parse(second.read('.valox.json')).build, 'the build is reproducible').toBe(
      JSON.parse(first.read('.valox.json')).build,
    );
    expect(existsSync(join(prefix, modules, 'valox/node_modules'))).toBe(false);
    expect(readdirSync(join(prefix, modules, 'valox/dist/schemas'))).toContain('policy.schema.json');
    expect(readFileSync(join(prefix, modules, 'valox/dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^ink [\d.]+: /m);
    expect(second.read('.valox/runtime/LICENSES.txt')).toMatch(/^unbash [\d.]+: Copyright/m);
  },
);

test('a git URL works as a dependency', { timeout: 600_000 }, () => {
  world.folder('home').write({ '.valox': null });
  const repo = world.repo('by-dependency/dependent', {
    'package.json': '{"private": true}',
    '.gitignore': 'node_modules\n',
  });
  shell(`npm install --save-dev --allow-git=all "${gitUrl}"`, repo.path);
  shell(`"${join('node_modules', '.bin', 'valox')}" install`, repo.path);
  expectWired(repo);
});

test('a git URL works through npx', { timeout: 600_000 }, () => {
  const repo = world.repo('by-npx/visitor');
  shell(`npx --yes --allow-git=all "${gitUrl}" install`, repo.path);
  expectWired(repo);
});
