// A seeded history in Claude Code's format. The records are those of a recorded session, with new ids and content.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const RECORDED = join(import.meta.dirname, '../test/fixtures/transcripts/claude/session.jsonl');
const TURNS_PER_SESSION = 20;
const CALLS_PER_TURN = 10;
const FORCE_PUSH_EVERY = 500;

const REPEATED = [
  'npm test',
  'git status --short',
  'git diff',
  'npm run lint 2>&1 | tail -20',
  'git log --oneline -5',
  'ls -la',
];
const UNIQUE = [
  (name) => `grep -rn "${name}" src --include=*.ts | head -20`,
  (name) => `cd packages/api && npx vitest run test/${name}.test.ts`,
  (name) => `sed -n 1,80p src/${name}.ts`,
  (name) => `git add src/${name}.ts && git commit -m "Handle ${name}"`,
];
const SOURCE = '  const total = items.reduce((sum, { price }) => sum + price, 0); // in "cents"\n'.repeat(400);

/** Writes about `bytes` of transcripts. Half of the shell commands never repeat; tool output averages `outputBytes`. */
export function writeHistory(folder, bytes, outputBytes) {
  const recorded = readFileSync(RECORDED, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const sample = (type) => recorded.find((record) => record.type === type);
  let [seed, serial] = [1, 0];
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const expected = { bytes: 0, sessions: 0, calls: 0, forcePushes: 0 };
  const nextId = () => `00000000-0000-4000-8000-${String(++serial).padStart(12, '0')}`;

  function nextCall(cwd) {
    const file_path = `${cwd}/src/part${random(300)}.ts`;
    if (++expected.calls % FORCE_PUSH_EVERY === 0) {
      expected.forcePushes++;
      return ['Bash', { command: 'git push --force origin feature' }];
    }
    const kind = random(10);
    if (kind < 3) return ['Read', { file_path }];
    if (kind < 5)
      return ['Edit', { file_path, old_string: SOURCE.slice(0, 200), new_string: `${serial}${SOURCE.slice(0, 400)}` }];
    return [
      'Bash',
      { command: random(2) ? REPEATED[random(REPEATED.length)] : UNIQUE[random(UNIQUE.length)](`name${serial}`) },
    ];
  }

  mkdirSync(folder, { recursive: true });
  while (expected.bytes < bytes) {
    const [sessionId, cwd, lines] = [nextId(), `/home/dev/project${random(8)}`, []];
    let time = Date.now() - (1 + random(28)) * 86_400_000;
    const add = (type, fields) =>
      lines.push(
        JSON.stringify({
          ...sample(type),
          sessionId,
          cwd,
          uuid: nextId(),
          timestamp: new Date((time += 500)).toISOString(),
          ...fields,
        }),
      );
    const say = (type, content, fields) => add(type, { message: { ...sample(type).message, content }, ...fields });
    for (let turn = 0; turn < TURNS_PER_SESSION; turn++) {
      say('user', `Fix the total in part ${serial}.`);
      for (let call = 0; call < CALLS_PER_TURN; call++) {
        const [[name, input], id, output] = [nextCall(cwd), nextId(), SOURCE.slice(0, random(2 * outputBytes))];
        add('call-started', { toolUseId: id, name, input });
        say('assistant', [{ type: 'tool_use', id, name, input }]);
        say('user', [{ tool_use_id: id, type: 'tool_result', content: output }], { toolUseResult: { stdout: output } });
        add('attachment');
      }
      say('assistant', [{ type: 'text', text: 'The total now includes the discount.' }]);
    }
    const text = `${lines.join('\n')}\n`;
    writeFileSync(join(folder, `${sessionId}.jsonl`), text);
    expected.bytes += Buffer.byteLength(text);
    expected.sessions++;
  }
  return expected;
}
