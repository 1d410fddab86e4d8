// The gates in the hook, on the ways in which code and its tests can part.
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { buildPayload } from '../../protocols/payloads.ts';
import { CAN_LINK_FOLDERS } from '../support/abilities.ts';
import { bash, send } from '../support/hooks.ts';
import { SHOP_FILES, shopSources } from '../support/shop.ts';
import { createWorld } from '../support/world.ts';
import { verdictText } from '../verifier/verdicts.ts';

const world = createWorld();
const { repo } = world.wired(shopSources(), { files: SHOP_FILES });
repo.git('switch', '-qc', 'work');
const start = repo.git('rev-parse', 'HEAD');
const session = join(world.valoxHome, 'sessions/claude-s');
const cart = (total) => repo.write({ 'src/cart.js': `exports.total = ${total};\n` });

beforeEach(() => {
  repo.git('reset', '-q', '--hard', start);
  rmSync(join(world.valoxHome, 'sessions'), { recursive: true, force: true });
});

const emit = (event, agent = 'claude') => send(repo, agent, { sessionId: 's', ...event });
const begin = (command, callId = 'c') => emit({ name: 'pre-tool', call: bash(command), callId });
const end = (command, callId = 'c', output = '') =>
  emit({ name: 'post-tool', call: bash(command), callId, result: { output, exitCode: 0 } });
const stop = () => emit({ name: 'stop' }).sendBack;

function run(command, act = () => {}) {
  begin(command);
  act();
  return end(command);
}

function edited(path) {
  const call = { tool: 'Write', kind: 'edit', changes: [{ path, action: 'write', added: '' }] };
  return emit({ name: 'post-tool', call, result: { output: '', failed: false } });
}

describe('the stop gate', () => {
  it.runIf(CAN_LINK_FOLDERS)('sees an edit made through a link', () => {
    symlinkSync(repo.path, join(world.root, 'link'), 'junction');
    cart(2);
    edited(join(world.root, 'link/src/cart.js'));
    expect(stop()).toContain('src/cart.js');
  });

  it('sees an edit that began before the tests and landed after them', () => {
    begin('sh slow.sh', 'slow');
    run('npm test');
    cart(2);
    end('sh slow.sh', 'slow');
    expect(stop()).toContain('src/cart.js');
  });

  it('sees what a command left in the background changes, in that turn alone', () => {
    run('node watch.js &');
    cart(2);
    expect(stop()).toContain('src/cart.js');
    run('npm test');
    expect(stop()).toBeUndefined();
    cart(3);
    expect(stop()).toBeUndefined();
  });

  it('says at once that a run is unclear, or that the code moved under it', () => {
    expect(run('npm test | tail -1').context).toContain('does not count as a passing test run: it hides');
    expect(run('npm test', () => cart(2)).context).toContain('the code changed while it ran');
    expect(run('npm test').stdout).toBe('');
    expect(stop()).toBeUndefined();
  });

  it('holds each checkout to its own code', () => {
    const other = world.folder('other');
    repo.git('worktree', 'add', '-q', '--detach', other.path);
    const testOther = `cd '${other.path}' && npm test`;
    run('node rework.js', () => cart(2));
    run(testOther);
    expect(stop()).toContain('src/cart.js');
    run('npm test');
    other.write({ 'src/cart.js': '// there\n' });
    edited(join(other.path, 'src/cart.js'));
    expect(stop()).toContain(`the checkout ${other.path}`);
    run(testOther);
    expect(stop()).toBeUndefined();
  });

  it('does not wait for a subagent that never ended while only a server runs', () => {
    run('node rework.js', () => cart(2));
    emit({ name: 'subagent-start', subagent: { id: 'e1', type: 'Explore' } });
    const payload = buildPayload('claude', { name: 'stop', sessionId: 's', cwd: repo.path });
    const { stdout } = repo.hook(['claude', 'stop'], {
      ...payload,
      background_tasks: [{ type: 'shell', status: 'running' }],
    });
    expect(stdout).toContain('test-gate');
  });

  it('does not forget an edit that could not be written down', () => {
    mkdirSync(join(session, 'journal.jsonl'), { recursive: true });
    cart(2);
    expect(edited(join(repo.path, 'src/cart.js')).context).toContain('NOT RUN');
    rmSync(join(session, 'journal.jsonl'), { recursive: true });
    expect(stop()).toContain('src/cart.js');
  });

  it('says NOT RUN where git cannot read the repo', () => {
    const index = join(repo.path, '.git/index');
    renameSync(index, `${index}.saved`);
    repo.write({ '.git/index': 'broken' });
    run('node rework.js', () => cart(2));
    const [atStop, atCommit] = [stop(), begin('git commit -am x')];
    renameSync(`${index}.saved`, index);
    expect([atStop, atCommit]).toMatchObject([
      expect.stringContaining('NOT RUN'),
      { outcome: 'ask', reason: expect.stringContaining('NOT RUN') },
    ]);
  });

  it('takes no state, and writes no line, for a call that only reads', () => {
    run('git diff | head && grep -r total src');
    expect(world.folder('.').has(session.slice(world.root.length + 1) + '/journal.jsonl')).toBe(false);
  });
});

describe('the commit gate', () => {
  it('goes by what is staged, where that is not what is on disk', () => {
    cart(0);
    repo.git('add', '.');
    cart(2);
    run('npm test');
    expect(begin('git commit -m x').reason).toContain('The staged src/cart.js is not the one that passed');
    expect(begin('git commit -am x').outcome).toBe('allow');
    repo.git('add', '.');
    cart(3);
    expect(begin('git commit -m x').outcome).toBe('allow');
    expect(begin('git commit -am x').outcome).toBe('deny');
  });
});

describe("a Cursor subagent's own conversation", () => {
  const inChild = (event) => emit({ sessionId: 'child', ...event }, 'cursor');
  const childEnds = (type, fields) => {
    const payload = buildPayload('cursor', {
      name: 'subagent-stop',
      sessionId: 's',
      cwd: repo.path,
      subagent: { type },
    });
    return repo.hook(['cursor', 'subagent-stop'], { ...payload, ...fields }).stdout;
  };
  const parentStops = () => emit({ name: 'stop' }, 'cursor').sendBack;
  const childRuns = (command, exitCode, act = () => {}) => {
    inChild({ name: 'pre-tool', call: bash(command) });
    act();
    inChild({ name: 'post-tool', call: bash(command), callId: 'late', result: { output: '', exitCode } });
  };

  it("brings its edits and its test runs to its parent's stop", () => {
    childRuns('node rework.js', 0, () => cart(2));
    childEnds('general', { child_conversation_id: 'child' });
    expect(parentStops()).toContain('src/cart.js');
    childRuns('npm test', 0);
    childEnds('general', { child_conversation_id: 'child' });
    expect(parentStops()).toBeUndefined();
  });

  it('is known by its list of files where no hook saw it', () => {
    cart(2);
    childEnds('general', { modified_files: ['src/cart.js'] });
    expect(parentStops()).toContain('src/cart.js');
  });

  it('is what the rows of a verdict are checked against', () => {
    childRuns('npm test', 1);
    expect(childEnds('valox-verifier', { child_conversation_id: 'child', summary: verdictText() })).toContain(
      'failed when you ran it',
    );
  });
});
