import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callPassage } from '../../core/lessons/passage.ts';
import { callText } from '../../history/transcripts/excerpt.ts';
import { readEvents } from '../../history/transcripts/read.ts';
import { linesHolding, readLines } from '../../host/lines.ts';
import { jsonLines, outline, RECORDED } from '../support/transcripts.ts';
import { createWorld } from '../support/world.ts';

const RUNS = { seed: 6, numRuns: 120 };
const SAMPLES = [
  'claude/session',
  'codex/transcript',
  'codex/transcript-code-mode',
  'grok/transcript',
  'copilot/transcript',
];
const CURSOR = jsonLines([
  { role: 'assistant', message: { content: [{ type: 'tool_use', name: 'Shell', input: { command: 'ls' } }] } },
]);
const texts = [
  ...SAMPLES.map((name) => [name, readFileSync(join(RECORDED, `${name}.jsonl`), 'utf8')]),
  ['cursor', CURSOR],
];
const file = join(createWorld().root, 'fuzzed');

function read(content) {
  writeFileSync(file, content);
  return readEvents([file]);
}

function slots(value) {
  return typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
    : [];
}

test.each(texts)('%s: any value in any field still gives well-formed events', (_, text) => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom({ toString: 1 }, [null], 1e99, -1, '__proto__', 'file://%'),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), odd), { minLength: 20, maxLength: 60 }), (changes) => {
      const records = JSON.parse(`[${text.trim().split('\n').join(',')}]`);
      const places = slots(records);
      for (const [position, value] of changes) Reflect.set(...places[position % places.length], value);
      for (const event of read(jsonLines(records)).events) {
        expect(() => new Date(event.time).toISOString()).not.toThrow();
        const shown = event.kind === 'call' ? [callText(event.call), callPassage(event.call).text] : [event.text];
        for (const each of [...shown, event.cwd ?? '']) expect(typeof each).toBe('string');
      }
    }),
    RUNS,
  );
});

test.each(texts.slice(0, -1))('%s: a file cut anywhere gives the start of the same messages', (_, text) => {
  const messages = (content) => outline(read(content).events.filter(({ kind }) => kind !== 'call'));
  const whole = messages(text);
  fc.assert(
    fc.property(fc.nat(text.length), (length) => {
      const some = messages(text.slice(0, length));
      expect(some).toEqual(whole.slice(0, some.length));
    }),
    RUNS,
  );
});

test('random bytes between the lines lose no event', () => {
  const [[, text]] = texts;
  const whole = outline(read(text).events);
  fc.assert(
    fc.property(fc.nat(40), fc.uint8Array({ maxLength: 300 }), (line, bytes) => {
      const lines = text.split('\n');
      const parts = [lines.slice(0, line + 1).join('\n'), '\n', bytes, '\n', lines.slice(line + 1).join('\n')];
      expect(outline(read(Buffer.concat(parts.map((part) => Buffer.from(part)))).events)).toEqual(whole);
    }),
    RUNS,
  );
});

test('the line reader agrees with split, and gives up only the lines past its limit', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3000), { maxLength: 12 }), fc.boolean(), (lengths, terminated) => {
      const lines = lengths.map((length, position) => `é${position}${'x'.repeat(length)}`);
      writeFileSync(file, lines.join('\n') + (terminated && lines.length > 0 ? '\n' : ''));
      const reader = readLines(file, 1024, 2000);
      const got = [];
      while (reader.next()) got.push(reader.text());
      expect(got).toEqual(lines.map((line) => (Buffer.byteLength(line) > 2000 ? undefined : line)));
    }),
    RUNS,
  );
});

test('marked lines are found across chunks', () => {
  const lines = Array.from({ length: 900 }, (_, position) => `${'x'.repeat(997)}MARK${position}`);
  writeFileSync(file, `${lines.join('\n')}\n`);
  expect(linesHolding(file, 'MARK')).toEqual(lines);
});
