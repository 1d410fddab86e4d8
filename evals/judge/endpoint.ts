// The judge behind an OpenAI-compatible endpoint. The official client retries 429, 5xx and timeouts.
import OpenAI, { APIConnectionTimeoutError, BadRequestError, UnprocessableEntityError } from 'openai';
import { errorMessage } from '../../core/findings.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { textUnder } from '../../protocols/launcher.ts';
import { answerSchema, instructions, material } from './question.ts';
import { JudgeError, type Question } from '../../core/judge.ts';

interface Endpoint {
  url: string;
  model: string;
  key?: string;
  timeoutMs: number;
}

const RETRIES = 2;

export async function askEndpoint({ url, model, key, timeoutMs }: Endpoint, question: Question): Promise<string> {
  const client = new OpenAI({
    baseURL: url.replace(/\/chat\/completions\/?$/, ''),
    apiKey: key ?? 'none',
    organization: null,
    project: null,
    timeout: timeoutMs,
    maxRetries: RETRIES,
    logLevel: 'off',
  });
  // The client's own timeout covers neither a body that stalls nor a long Retry-After.
  const limitMs = (timeoutMs + 1000) * (RETRIES + 1);
  const signal = AbortSignal.timeout(limitMs);
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: instructions(question) },
    { role: 'user', content: material(question) },
  ];
  const json_schema = { name: 'judgement', strict: true, schema: answerSchema(question) };
  const complete = (format?: OpenAI.ResponseFormatJSONSchema): Promise<unknown> =>
    client.chat.completions.create({ model, messages, response_format: format }, { signal });
  const failure = (why: string): JudgeError => new JudgeError(`The judge at ${new URL(url).host} ${why}.`);

  let completion;
  try {
    completion = await complete({ type: 'json_schema', json_schema }).catch((thrown: unknown) => {
      // Not every compatible server takes a schema. The answer is checked here in any case.
      if (thrown instanceof BadRequestError || thrown instanceof UnprocessableEntityError) return complete();
      throw thrown;
    });
  } catch (thrown) {
    if (signal.aborted || thrown instanceof APIConnectionTimeoutError)
      throw failure(`timed out after ${timeoutMs / 1000} s`);
    const said = key ? errorMessage(thrown).replaceAll(key, '[key]') : errorMessage(thrown);
    throw failure(`failed: ${redactSecrets(said).slice(0, 300).replace(/\.$/, '')}`);
  }
  const content = textUnder(completion, 'choices', 0, 'message', 'content');
  if (!content) throw failure('sent no answer');
  return content;
}
