import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findSessions } from '../../history/transcripts/find.ts';
import { readEvents } from '../../history/transcripts/read.ts';
import { emptyStats, readFindings } from '../../history/transcripts/stats.ts';
import { canReadDatabases } from '../../host/database.ts';
import { createWorld } from '../support/world.ts';

const NOW = Date.now();
const said = (text, more) => ({ type: 'text', text, ...more });
const ran = (callID, command, state) => ({
  type: 'tool',
  tool: 'bash',
  callID,
  state: { input: { command }, ...state },
});
const message = (role, after, parts, more) => ({ info: { role, time: { created: NOW + after }, ...more }, parts });
const SESSIONS = [
  {
    info: { id: 'ses_main', directory: '/home/dev/project', title: 'Work' },
    messages: [
      message('user', 0, [said('Fix it.'), said('Valox: a lesson.', { synthetic: true })], { summary: { diffs: [] } }),
      message('assistant', 1, [
        { type: 'step-start' },
        ran('1', 'npm test', { status: 'completed', output: 'Failed.\n\nValox: a lesson.', metadata: { exit: 1 } }),
        ran('2', 'git add -A', { status: 'error', error: 'Blocked by a hook. Valox: no.' }),
        ran('3', 'sleep 9', { status: 'running' }),
      ]),
      message('assistant', 3, [said('So far.')], { summary: true }),
      message('user', 4, [said('Valox: [test-gate] Test it.', { synthetic: true })]),
      message('assistant', 5, [said('Done.')]),
    ],
  },
  {
    info: { id: 'ses_child', parentID: 'ses_main', directory: '/home/dev/project', title: 'Look (@explore subagent)' },
    messages: [message('assistant', 2, [said('Seen.')])],
  },
];
const EXPECTED = [
  { kind: 'prompt', text: 'Fix it.', cwd: '/home/dev/project', time: NOW },
  { call: { command: 'npm test' }, outcome: 'failed', result: { exitCode: 1, output: 'Failed.' } },
  { outcome: 'blocked' },
  { outcome: 'unknown' },
  { text: 'Seen.', subagent: { id: 'ses_child', type: 'explore' } },
  { kind: 'reply', text: 'Done.', sentBackBy: 'test-gate' },
];

test('exported sessions are read, however a shell saved them, and a cut-off one is reported', () => {
  const folder = createWorld().folder('exports');
  const [main, child] = SESSIONS.map((session) => JSON.stringify(session, null, 2));
  folder.write({
    'main.json': Buffer.from(`\uFEFFExporting session: ses_main\n${main}`.replaceAll('\n', '\r\n'), 'utf16le'),
    child: child,
    'copy.json': JSON.stringify(SESSIONS[0]),
    'cut.json': main.slice(0, 300),
  });
  const { events, stats } = readEvents([folder.path]);
  expect(events).toMatchObject(EXPECTED);
  expect(readFindings(stats)).toMatchObject([{ code: 'cut-off-lines', message: expect.stringContaining('cut.json') }]);
});

test.skipIf(!canReadDatabases())('its database is read while it is open, with all that is still in the log', () => {
  const folder = createWorld().folder('data');
  folder.write({ 'opencode-old.db': 'No database.' });
  const path = join(folder.path, 'opencode.db');
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
  onTestFinished(() => database.close());
  database.exec(`pragma journal_mode = wal; pragma wal_autocheckpoint = 0;
    create table session (id, parent_id, directory, title, time_created, time_updated);
    create table message (id, session_id, time_created, data);
    create table part (id, message_id, session_id, data)`);
  const insert = (table, ...values) =>
    database.prepare(`insert into ${table} values (${values.map(() => '?').join()})`).run(...values);
  insert('session', 'ses_old', null, '/old', 'Old', 1, 1);
  for (const { info, messages } of SESSIONS) {
    insert('session', info.id, info.parentID ?? null, info.directory, info.title, NOW, NOW);
    for (const { info: about, parts } of messages) {
      const { created } = about.time;
      insert('message', created, info.id, created, JSON.stringify(about));
      parts.forEach((part, at) => insert('part', at, created, info.id, JSON.stringify(part)));
    }
  }
  utimesSync(path, 1, 1);
  expect(findSessions([path], NOW - 1000, emptyStats()).map(({ id, files }) => [id, files.length])).toEqual([
    ['ses_main', 2],
  ]);
  const { events, stats } = readEvents([folder.path]);
  expect(events).toMatchObject(EXPECTED);
  expect(readFindings(stats)).toMatchObject([{ code: 'unreadable-files' }]);
});

test.skipIf(canReadDatabases())('a Node with no SQLite names the ways out', () => {
  const world = createWorld();
  world.folder('home').write({ '.local/share/opencode/opencode.db': '' });
  const { status, output } = world.valox('score');
  expect(status).toBe(2);
  expect(output).toMatch(/cannot read SQLite[^]*Node 22\.13 or later[^]*opencode export/);
});
