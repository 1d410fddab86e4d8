import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { render } from 'ink-testing-library';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Progress, showProgress } from '../../cli/views/progress.tsx';
import { parsePlatformConfig } from '../../core/sources/platform-config.ts';
import { sendAlert } from '../../evals/report/alert.ts';
import { plannedMoves, withPin } from '../../evals/harness/agents/pins.ts';
import { junitXml } from '../../evals/report/junit.ts';
import { serveLoopback } from '../../host/http.ts';
import { CAN_FETCH } from '../support/abilities.ts';
import { createWorld, writeFiles } from '../support/world.ts';

describe.runIf(CAN_FETCH)('the alert', () => {
  async function alerting(status, save = (url) => url) {
    const bodies = [];
    const server = await serveLoopback((_path, body) => {
      bodies.push(JSON.parse(body));
      return { status, contentType: 'text/plain', body: '' };
    });
    onTestFinished(() => server.close());
    const world = createWorld();
    writeFiles(world.valoxHome, { 'machine/webhook': save(`${server.url}/private`) });
    return { bodies, findings: await sendAlert(world, ['FAIL <!channel> & co']) };
  }

  it('reads an address as PowerShell saves it, and keeps text as text', async () => {
    const sent = await alerting(200, (url) => Buffer.from(`\uFEFF# Team channel\r\n"${url}" \r\n`, 'utf16le'));
    expect(sent).toEqual({ bodies: [{ text: 'FAIL &lt;!channel&gt; &amp; co' }], findings: [] });
  });

  it('warns when it was not delivered, without giving the address away', async () => {
    const findings = [...(await alerting(500)).findings, ...(await alerting(200, () => 'private')).findings];
    expect(findings.map(({ code }) => code)).toEqual(['alert-not-sent', 'alert-not-sent']);
    expect(JSON.stringify(findings)).not.toContain('private');
  });
});

it('writes JUnit in which any text stays text, and NOT RUN is no pass', () => {
  const result = (status, detail) => ({ name: 'a<b', agent: 'claude', status, detail });
  const results = [
    result('FAIL', '"]]></failure>\x00\ud800'),
    result('NOT RUN', 'live'),
    result('ERROR', 'x'),
    result('PASS', ''),
  ];
  const xml = junitXml({ command: 'eval', mode: 'live', startedAt: '2026-01-01T00:00:00.000Z', agents: [], results });
  expect(xml).toContain('tests="4" failures="1" errors="1" skipped="1"');
  expect(xml.match(/<\/failure>/g)).toHaveLength(1);
  expect(xml).not.toMatch(/a<b|\x00|\p{Cs}/u);
});

it('shows finished, running and remaining work, and no escape from a name', () => {
  const view = render(
    <Progress title="Evaluating" done={1} total={4} active={['b\x1b[2J']} finished={['PASS    a']} />,
  );
  expect(view.lastFrame()).toMatch(/PASS {4}a.*b\\u001b\[2J.*Evaluating █{6}░{18} 1\/4/s);
  view.unmount();
});

describe('the live view', () => {
  async function drawnOn(size, term = 'xterm') {
    vi.stubEnv('TERM', term);
    onTestFinished(() => vi.unstubAllEnvs());
    const terminal = Object.assign(new PassThrough(), { isTTY: true, ...size });
    const view = showProgress({ title: 'Evaluating', done: 0, total: 4, active: ['a', 'b', 'c', 'd'] }, terminal);
    view.update({ done: 1, finished: ['first result'] });
    view.update({ done: 2, finished: ['first result', 'second result'] });
    view.close();
    return text(terminal.end());
  }

  it.each([0, 1, 2, 4, 24])('never wipes a terminal that reports %i rows', async (rows) => {
    const drawn = await drawnOn({ rows, columns: rows && 80 });
    expect(drawn).not.toContain('\x1b[2J');
    expect(drawn.match(/(first|second) result/g)).toEqual(['first result', 'second result']);
  });

  it('is plain lines on a terminal that cannot move its cursor', async () => {
    expect(await drawnOn({ rows: 24, columns: 80 }, 'dumb')).toBe('first result\nsecond result\n');
  });
});

describe('moving a pin', () => {
  it.each([
    ['', 'agents:\n  codex: "2.0.0"\n'],
    ['version: 1', 'version: 1\nagents:\n  codex: "2.0.0"\n'],
    ['# agents:\n#   codex: 1\n', '# agents:\n#   codex: 1\nagents:\n  codex: "2.0.0"\n'],
    ['agents: # Good ones.\nversion: 1\n', 'agents: # Good ones.\n  codex: "2.0.0"\nversion: 1\n'],
    ['\uFEFFagents:\r\n    claude: 1.x\r\n', '\uFEFFagents:\r\n    codex: "2.0.0"\r\n    claude: 1.x\r\n'],
    ['agents:\n  # codex: 0.1\n\n  codex: >=1 <2  # Why.\n', 'agents:\n  # codex: 0.1\n\n  codex: "2.0.0"  # Why.\n'],
    ['agents: {}\n', 'agents: { codex: "2.0.0" }\n'],
    ['agents: { claude: "1", codex: "1" }\n', 'agents: { claude: "1", codex: "2.0.0" }\n'],
  ])('changes nothing else in %j', (before, after) => {
    expect(withPin(before, 'codex', '2.0.0')).toBe(after);
    expect(parsePlatformConfig(Buffer.from(after)).config.agents.codex).toBe('2.0.0');
  });

  it('leaves a pin that covers the version, and one whose agent ran nothing', () => {
    const agents = ['claude', 'codex', 'grok'].map((id) => ({ id, version: '2.1.0' }));
    const results = agents.map(({ id }) => ({ agent: id, status: id === 'grok' ? 'N/A' : 'PASS' }));
    expect(plannedMoves({ agents, results }, { claude: '^2.0.0', codex: '^1.0.0', grok: '1.0.0' })).toEqual([
      { agent: 'codex', from: '^1.0.0', to: '^2.1.0' },
    ]);
  });
});
