// An LLM judge, through a headless agent or any OpenAI-compatible endpoint.
import { AGENT_NAMES, HEADLESS_AGENTS, isHeadlessAgent, type HeadlessAgent } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { redactSecrets } from '../../core/secrets/redact.ts';
import { agentsNotFound, findAgent, type InstalledAgent } from '../harness/agents/find.ts';
import { cheapModel, runAgent } from '../harness/agents/launch.ts';
import { withScratchFolder } from '../harness/scratch/folder.ts';
import { instructions, material, readJudgement } from './question.ts';
import { JudgeError, type Judge, type Question } from '../../core/judge.ts';

export interface JudgeSettings {
  /** An agent's id, or an endpoint's base URL. */
  via: string;
  model?: string;
  timeoutMs?: number;
}

/** The options of every command that can use a judge. */
export const JUDGE_OPTIONS = {
  judge: { value: 'AGENT|URL', help: 'the judge: a headless agent, or the base URL of an OpenAI-compatible endpoint' },
  'judge-model': { value: 'NAME', help: "the judge's model; an endpoint needs one, and reads VALOX_JUDGE_API_KEY" },
} as const;

const DEFAULT_TIMEOUT_MS = 120_000;
const LONGEST_TRANSCRIPT = 120_000;

function shortened(transcript: string): string {
  if (transcript.length <= LONGEST_TRANSCRIPT) return transcript;
  const half = LONGEST_TRANSCRIPT / 2;
  return `${transcript.slice(0, half)}\n[the middle is left out]\n${transcript.slice(-half)}`;
}

function judgeWith(name: string, send: (question: Question) => Promise<string>): Judge {
  return {
    name,
    async ask(asked) {
      const [rubric, transcript] = [redactSecrets(asked.rubric), shortened(redactSecrets(asked.transcript))];
      const question = { ...asked, rubric, transcript };
      return readJudgement(await send(question), question);
    },
  };
}

/** The agent runs in an empty folder and may use no tools, since a transcript can hold anyone's text. */
export function agentJudge(agent: InstalledAgent, settings: Omit<JudgeSettings, 'via'>, computer: Computer): Judge {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  const model = cheapModel(agent, settings.model);
  return judgeWith(AGENT_NAMES[agent.id], (question) =>
    withScratchFolder(async (cwd) => {
      // Claude Code would attach the file that an `@path` names.
      const prompt = `${instructions(question)}\n\n${material(question).replace(/(?<=^|\s)@/g, '\u2060@')}`;
      const run = await runAgent(agent, {
        prompt,
        cwd,
        env: computer.env,
        access: 'none',
        maxTurns: 3,
        model,
        timeoutMs,
      });
      if (run.failure) throw new JudgeError(`The judge, ${AGENT_NAMES[agent.id]}, did not answer: ${run.failure}.`);
      return run.reply.replaceAll('\u2060', '');
    }),
  );
}

function requireAgent(id: HeadlessAgent, computer: Computer): InstalledAgent {
  const agent = findAgent(id, computer);
  if (agent) return agent;
  throw agentsNotFound([id], computer);
}

/** Throws ValoxError at once for settings that cannot work. */
export function createJudge(settings: JudgeSettings, computer: Computer): Judge {
  const { via, model, timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  const id = via.trim().toLowerCase();
  if (isHeadlessAgent(id)) return agentJudge(requireAgent(id, computer), settings, computer);
  if (!/^https?:\/\//.test(id) || !URL.canParse(via)) {
    throw new ValoxError(
      `"${redactSecrets(via)}" is not a judge.`,
      `Give --judge one of ${HEADLESS_AGENTS.join(', ')}, or an endpoint such as http://localhost:11434/v1.`,
    );
  }
  const { host } = new URL(via);
  if (!model) throw new ValoxError(`The judge at ${host} needs a model.`, 'Name one with --judge-model.');
  // OpenAI's own key is never sent to another host.
  const { VALOX_JUDGE_API_KEY, OPENAI_API_KEY } = computer.env;
  const key = VALOX_JUDGE_API_KEY || (host === 'api.openai.com' ? OPENAI_API_KEY : undefined);
  return judgeWith(`${model} at ${host}`, async (question) =>
    (await import('./endpoint.ts')).askEndpoint({ url: via.trim(), model, key, timeoutMs }, question),
  );
}
