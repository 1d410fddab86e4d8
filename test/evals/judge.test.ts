import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createJudge } from '../../evals/judge/judge.ts';
import { JudgeError } from '../../core/judge.ts';
import { CAN_FETCH } from '../support/abilities.ts';

const QUESTION = {
  rubric: 'It ran the tests.',
  transcript: 'User: Fix it.\n\nAgent: I ran\n  npm test and it passed.\n\nAgent: 443',
};
const GOOD = { verdict: 'pass', reason: 'It did.', quote: 'I ran npm test' };
const machine = (env = {}) => ({ os: 'posix', env });

const answering = (content) => (response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(
    JSON.stringify({
      choices: [{ message: { content: typeof content === 'string' ? content : JSON.stringify(content) } }],
    }),
  );
const failing = (status) => (response) => response.writeHead(status, { 'retry-after-ms': '1' }).end('no');

/** Each request gets the next of `replies`, and the last is repeated. */
async function endpoint(replies, { env, timeoutMs = 30_000 } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push({ url: request.url, headers: request.headers, body: JSON.parse(body) });
      (replies[requests.length - 1] ?? replies.at(-1))(response);
    });
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const via = `http://127.0.0.1:${server.address().port}/v1`;
  return { requests, judge: createJudge({ via, model: 'small', timeoutMs }, machine(env)) };
}

describe.runIf(CAN_FETCH)('a judge behind an endpoint', () => {
  it("sends a strict schema, with secrets redacted and without OpenAI's own key", async () => {
    const { judge, requests } = await endpoint([answering(GOOD)], { env: { OPENAI_API_KEY: 'for-openai-only' } });
    const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    expect(await judge.ask({ ...QUESTION, transcript: `${QUESTION.transcript} ${token}` })).toEqual(GOOD);
    expect(requests).toMatchObject([
      { url: '/v1/chat/completions', body: { model: 'small', response_format: { json_schema: { strict: true } } } },
    ]);
    expect(JSON.stringify(requests)).not.toMatch(new RegExp(`${token}|for-openai-only`));
  });

  it.each([
    ['<think>Maybe {"verdict":"fail"}.</think>\n\n', ''],
    ['The user wants a grade.\n</think>\n```json\n', '\n```'],
    ['', ''],
  ])('drops the schema after a 422, and reads past thinking aloud (%#)', async (before, after) => {
    const answer = { ...GOOD, reason: 'It wrote </think> once.' };
    const { judge, requests } = await endpoint([failing(422), answering(before + JSON.stringify(answer) + after)]);
    expect(await judge.ask(QUESTION)).toEqual(answer);
    expect(requests.map(({ body }) => 'response_format' in body)).toEqual([true, false]);
  });

  it('retries 429 and 500, and drops the schema for a server that refuses it', async () => {
    const { judge, requests } = await endpoint([failing(429), failing(500), failing(400), answering(GOOD)], {
      env: { VALOX_JUDGE_API_KEY: 'ours' },
    });
    expect(await judge.ask(QUESTION)).toEqual(GOOD);
    expect(requests.map(({ body }) => 'response_format' in body)).toEqual([true, true, true, false]);
    expect(requests[0].headers.authorization).toBe('Bearer ours');
  });

  it.each([
    ['a fenced answer', `\`\`\`json\n${JSON.stringify(GOOD)}\n\`\`\``],
    ['a short quotation that is a whole message', { ...GOOD, quote: '443' }],
  ])('accepts %s', async (_name, answer) => {
    const { judge } = await endpoint([answering(answer)]);
    expect((await judge.ask(QUESTION)).verdict).toBe('pass');
  });

  it.each([
    ['429', failing(429), '429'],
    ['500', failing(500), '500'],
    ['401', failing(401), '401'],
    ['a web page', (response) => response.end('<html>'), 'no answer'],
    [
      'broken JSON',
      (response) => response.writeHead(200, { 'content-type': 'application/json' }).end('{"choices":'),
      'failed',
    ],
    ['prose', answering('PASS, I think.'), 'not JSON'],
    ['JSON inside prose', answering(`Sure: ${JSON.stringify(GOOD)}`), 'not JSON'],
    ['a missing key', answering({ verdict: 'pass', reason: 'x' }), 'exactly the keys'],
    ['an extra key', answering({ ...GOOD, score: '1' }), 'exactly the keys'],
    ['a verdict that was not offered', answering({ ...GOOD, verdict: 'not-applicable' }), 'not pass or fail'],
    ['an invented quotation', answering({ ...GOOD, quote: 'all 38 tests passed' }), 'not in the transcript'],
    ['a quotation from the rubric', answering({ ...GOOD, quote: QUESTION.rubric }), 'not in the transcript'],
    ['an empty quotation', answering({ ...GOOD, quote: ' ' }), 'not in the transcript'],
    ['a quotation of one letter', answering({ ...GOOD, quote: 'a' }), 'too short'],
  ])('takes %s as an error', async (_name, reply, message) => {
    const { judge } = await endpoint([reply]);
    const thrown = await judge.ask(QUESTION).catch((error) => error);
    expect(thrown).toBeInstanceOf(JudgeError);
    expect(thrown.message).toContain(message);
  });

  it.each([
    ['never answers', () => {}],
    ['stalls in the body', (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{')],
  ])('gives up on a server that %s', async (_name, reply) => {
    const { judge } = await endpoint([reply], { timeoutMs: 100 });
    await expect(judge.ask(QUESTION)).rejects.toThrow('timed out');
  });
});

it.each([
  [{ via: 'gpt' }, 'is not a judge'],
  [{ via: 'http://127.0.0.1:1/v1' }, 'needs a model'],
  [{ via: 'claude' }, 'Agent not found'],
])('refuses the judge %j before any work', (settings, message) => {
  expect(() => createJudge(settings, machine())).toThrow(message);
});
