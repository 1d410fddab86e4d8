// The copy of Valox that a repo commits: see adr/0006-bundles.md.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterEach, describe, expect, test } from 'vitest';
import { buildRuntime, writeRuntime } from '../../scripts/runtime/build.mjs';
import { isRuntimePath } from '../../wiring/repo/runtime.ts';
import { bash, send, tryCommand } from '../support/hooks.ts';
import { createWorld, PROJECT_ROOT } from '../support/world.ts';

const world = createWorld();
const files = { 'package.json': '{ "type": "module" }\n' };
const { repo } = world.wired({ 'shared/rules/scope.md': '# Scope\n\nStay in scope.\n' }, { files });
const committed = Object.entries(repo.tree()).filter(([path]) => isRuntimePath(path));
const RULE = '.claude/rules/valox/scope.md';
const codes = (result) => result.json().findings.map(({ code }) => code);

afterEach(() => repo.git('reset', '-q', '--hard'));

/** An installed Valox that was built with one edit to one source file. */
async function editedValox(name, source, edit) {
  const path = join(PROJECT_ROOT, source);
  const contents = edit(readFileSync(path, 'utf8'));
  const setup = (build) =>
    build.onLoad({ filter: /\.ts$/ }, (file) => (file.path === path ? { contents, loader: 'ts' } : undefined));
  const dist = join(world.root, name, 'dist');
  cpSync(join(PROJECT_ROOT, 'dist'), dist, { recursive: true });
  writeRuntime(await buildRuntime([{ name: 'edit', setup }]), dist);
  return (...args) => world.run(process.execPath, [join(dist, 'valox.js'), ...args], { cwd: repo.path });
}

const reworded = await editedValox('reworded', 'guards/builtin/force-push.ts', (text) =>
  text.replace('which can erase', 'WHICH CAN ERASE'),
);

describe('the files', () => {
  test('are plain: no long line, no blob, and our own names', () => {
    for (const [path, text] of committed) {
      expect(text.split('\n').filter((line) => line.length > 5000).length, path).toBe(0);
      expect(/brotli|[\w+/]{1000}/i.test(text), path).toBe(false);
    }
    expect(repo.read('.valox/runtime/hook/call.cjs')).toContain('\nasync function answerLiveCall(');
  });

  test('are under 800 kB deflated, and each under the 500 kB that commit hooks allow', () => {
    const sizes = committed.map(([, text]) => deflateSync(Buffer.from(text, 'latin1')).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(800_000);
    expect(committed.filter(([, text]) => text.length > 500_000).map(([path]) => path)).toEqual([]);
  });

  test('hold each module once', async () => {
    const modules = [...(await buildRuntime()).values()].flatMap(({ inputs }) =>
      Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0 && /^[^:]+\.\w+$/.test(path)),
    );
    expect(modules).toContain('core/text.ts');
    expect(modules.filter((path, index) => modules.indexOf(path) !== index)).toEqual([]);
  });

  test('are all in the manifest and in the plugin', () => {
    const paths = committed.map(([path]) => path);
    expect(Object.keys(JSON.parse(repo.read('.valox/manifest.json')).files)).toEqual(expect.arrayContaining(paths));
    world.valox('marketplace', 'build', '--out', 'out');
    const plugin = world.folder('out/plugin/runtime');
    expect(paths.filter((path) => plugin.read(path.replace('.valox/', '')) !== repo.read(path))).toEqual([]);
  });

  test('are guarded from the agent, checked, and mended from the last commit', () => {
    const path = '.valox/runtime/libraries/smol-toml.cjs';
    expect(tryCommand(repo, 'claude', `echo >> ${path}`).outcome).toBe('deny');
    repo.write({ [path]: `${repo.read(path)}// Edited.\n` });
    for (const run of [repo.valox, repo.vendored])
      expect(run('check', '--json').json().findings).toMatchObject([{ code: 'edited', path }]);
    expect(repo.vendored('sync', '--force').status).toBe(0);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test.each(['hook/bash', 'hook/programs', 'hook/guards', 'libraries/unbash'])(
    'stop a call that needs %s when it is gone, though the policy lets unread commands through',
    (name) => {
      const policy = '{ "version": 1, "failClosed": false, "guards": { "unparsed": "off" } }';
      repo.write({ [`.valox/runtime/${name}.cjs`]: null, '.valox/policy.json': policy });
      const payload = { cwd: repo.path, tool_name: 'Bash', tool_input: { command: 'git push --force' } };
      expect(repo.hook(['claude', 'pre-tool'], payload)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`${basename(name)}.cjs is missing or damaged`),
      });
    },
  );

  test('name the repair when one that is needed to start is gone', () => {
    repo.write({ '.valox/runtime/hook/call.cjs': null });
    for (const result of [repo.vendored('check'), repo.hook(['claude', 'pre-tool'], {})]) {
      expect(result).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('git checkout HEAD -- :/.valox/runtime'),
      });
      expect(result.stderr).not.toMatch(/^\s+at /m);
    }
  });
});

describe('a one-line change to the source is a patch under 3 kB', () => {
  const patchSize = (valox) => {
    expect(valox('sync', '--force').status).toBe(0);
    expect(repo.git('diff', '--name-only')).toContain('.valox/runtime/');
    return repo.git('diff').length;
  };

  test('a message', () => expect(patchSize(reworded)).toBeLessThan(3000));

  test.each([
    ["Node's", 'session/call/trace.ts', "import { resolve } from 'node:path'; resolve('.');"],
    ['its own folder', 'core/agents.ts', "import { quoteArgument } from './text.ts'; quoteArgument('a');"],
    ['another folder', 'doctor/diagnose.ts', "import { isBinary } from '../core/text.ts'; isBinary(Buffer.alloc(0));"],
  ])('an import from %s', async (from, source, line) => {
    expect(patchSize(await editedValox(from, source, (text) => `${line}\n${text}`))).toBeLessThan(3000);
  });
});

describe('another build of the same version', () => {
  test('changes nothing at a plain sync, and mends a lost file without touching the runtime', () => {
    expect(reworded('sync', '--json').json()).toMatchObject({ ok: true, files: [], findings: [] });
    repo.write({ [RULE]: null });
    expect(reworded('sync', '--json').json().files).toEqual([{ path: RULE, action: 'create' }]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test("leaves a new render to the repo's own copy", () => {
    repo.write({ '.valox.json': repo.read('.valox.json').replace('"claude",', '"claude", "copilot",') });
    const result = reworded('sync', '--json');
    expect([result.json().files, codes(result)]).toEqual([[], ['other-build']]);
    repo.write({ '.valox/runtime/core.cjs': null });
    expect(codes(reworded('sync', '--json'))).toEqual(['missing', 'other-build']);
  });

  test.each([['sync', '--force'], ['update'], ['install']])('takes over at %s, and says so', (...args) => {
    expect(reworded(...args, '--dry-run').stdout).toMatch(/would change from \S+\+\w{16} to \S+\+\w{16}/);
    expect(codes(reworded(...args, '--json'))).toEqual(['runtime-changed']);
    expect(tryCommand(repo, 'claude', 'git push --force').reason).toContain('WHICH CAN ERASE');
    expect(repo.valox('sync', '--json').json().files).toEqual([]);
    expect(repo.vendored('check').status).toBe(0);
  });
});

describe('the hook', () => {
  const cache = join(world.valoxHome, 'cache/compiled');
  const call = { name: 'pre-tool', call: bash('git push --force') };

  test('starts without a word in a repo of ES modules, and loads no parser but for the shell', () => {
    rmSync(cache, { recursive: true, force: true });
    const payload = { cwd: repo.path, tool_name: 'Bash', tool_input: { command: 'npm test' } };
    expect(repo.hook(['claude', 'pre-tool'], payload)).toMatchObject({ status: 0, output: '' });
    const loaded = readdirSync(cache).join(' ');
    expect(loaded).toContain('unbash');
    expect(loaded).not.toMatch(/markdown|yaml|secretlint|commander|schemas|semver|diff|doctor/);
  });

  test.each([
    ['pre-tool', 'Read', { file_path: 'a.ts' }, /bash|programs|powershell|changes/],
    ['pre-tool', 'Bash', { command: 'git status && ls' }, /powershell|cmd|inline-code|processes|changes/],
    ['post-tool', 'Bash', { command: 'git status && ls' }, /guards|powershell|changes/],
  ])('at %s of %s, runs without the parts that only other calls need', (event, tool, input, needless) => {
    const unused = committed.map(([path]) => path).filter((path) => needless.test(basename(path)));
    repo.write(Object.fromEntries(unused.map((path) => [path, null])));
    const payload = { cwd: repo.path, tool_name: tool, tool_input: input };
    // With nowhere to keep compiled code, nothing is loaded to warm it up.
    const options = { env: { VALOX_HOME: join(repo.path, 'package.json') } };
    expect(unused.length).toBeGreaterThan(3);
    expect(repo.hook(['claude', event], payload, options)).toMatchObject({ status: 0, output: '' });
  });

  test('runs the text on disk, not what it cached of another text of that length, nor a damaged cache', () => {
    expect(send(repo, 'claude', call).reason).toContain('which can erase');
    const path = '.valox/runtime/hook/guards.cjs';
    repo.write({ [path]: repo.read(path).replace('which can erase', 'WHICH CAN ERASE') });
    expect(send(repo, 'claude', call).reason).toContain('WHICH CAN ERASE');
    for (const name of readdirSync(cache)) {
      const bytes = readFileSync(join(cache, name));
      writeFileSync(join(cache, name), bytes.fill(7, bytes.length - 200));
    }
    expect(send(repo, 'claude', call).reason).toContain('WHICH CAN ERASE');
  });
});

test("VALOX_DEBUG=1 traces a failure in the source's names", () => {
  const bare = world.repo('bare');
  for (const script of [join(PROJECT_ROOT, 'dist/valox.js'), join(repo.path, '.valox/valox.cjs')]) {
    const { stderr } = world.run(process.execPath, [script, 'check'], { cwd: bare.path, env: { VALOX_DEBUG: '1' } });
    expect(stderr).toMatch(/at requireWiredRoot \(.*:\d+:\d+\)/);
  }
});
