// Runs one session in a scratch repo, scripted or live, and gathers what it left behind.
import { join } from 'node:path';
import type { Computer } from '../../../core/computer.ts';
import { realPath } from '../../../host/files.ts';
import { gitEnvironment } from '../../../host/git/run.ts';
import { LAUNCHERS, TRANSCRIPT_FORMATS } from '../../../protocols/all.ts';
import type { Turn } from '../../../protocols/script.ts';
import type { InstalledAgent } from '../agents/find.ts';
import { cheapModel, runAgent, type AgentRun } from '../agents/launch.ts';
import { runScripted, type ScriptedRequest, type ScriptedRun } from '../agents/scripted-run.ts';
import { pathWithNode } from '../scratch/environment.ts';
import { findSessions } from '../../../history/transcripts/find.ts';
import { readEvents } from '../../../history/transcripts/read.ts';
import { emptyStats } from '../../../history/transcripts/stats.ts';
import { readHookTrace, type HookCall } from './hook-trace.ts';
import { buildTimeline, type TimelineStep } from './timeline.ts';

export interface SessionRequest {
  agent: InstalledAgent;
  repo: string;
  /** A private folder to use as the home of a scripted agent, and of Valox in either mode. */
  home: string;
  prompt: string;
  timeoutMs: number;
  /** The person's own. */
  computer: Computer;
}

export interface Session<Run = AgentRun> {
  run: Run;
  hooks: HookCall[];
  /** Empty when the agent wrote no transcript that Valox can read. */
  steps: TimelineStep[];
}

const CLOCK_SLACK_MS = 5000;

export const agentCache = (computer: Computer): string => join(computer.valoxHome, 'cache', 'agents');

async function observe<Run extends AgentRun>(
  { agent, repo, home }: SessionRequest,
  owner: Computer,
  start: (env: Computer['env'], exportTo: string) => Promise<Run>,
): Promise<Session<Run>> {
  const since = Date.now() - CLOCK_SLACK_MS;
  const trace = join(home, 'hook-trace.jsonl');
  const exported = join(home, 'exported');
  const run = await start({ VALOX_HOME: join(home, '.valox'), VALOX_HOOK_TRACE: trace }, exported);
  const folders = TRANSCRIPT_FORMATS.flatMap((format) => (format.agent === agent.id ? format.folders(owner) : []));
  const files = findSessions(LAUNCHERS[agent.id].exporting ? [exported] : folders, since, emptyStats())
    .filter(({ id, cwd }) => id === run.sessionId || (cwd !== undefined && realPath(cwd) === repo))
    .flatMap((session) => session.files.map(({ path }) => path));
  const hooks = readHookTrace(trace);
  return { run, hooks, steps: buildTimeline(readEvents(files).events, hooks) };
}

export function scriptedSession(
  request: SessionRequest,
  turns: readonly Turn[],
  { env: extraEnv, beforeTurn }: Pick<ScriptedRequest, 'env' | 'beforeTurn'> = {},
): Promise<Session<ScriptedRun>> {
  const { agent, repo: cwd, home, prompt, timeoutMs, computer } = request;
  return observe(request, { ...computer, home, env: {} }, (env, exportTo) =>
    runScripted(agent, {
      cwd,
      home,
      prompt,
      turns,
      beforeTurn,
      exportTo,
      timeoutMs,
      computer,
      env: { ...extraEnv, ...env },
      cache: agentCache(computer),
    }),
  );
}

/** The agent keeps the person's login and configuration. Only Valox's own state is scratch. */
export function liveSession(request: SessionRequest, limits: { model?: string; maxTurns: number }): Promise<Session> {
  const { agent, repo: cwd, prompt, timeoutMs, computer } = request;
  // Inside a git hook, the environment as it stands would point the agent's git at the person's real repo.
  const inherited = Object.entries(gitEnvironment()).filter(([name]) => !/^(path|LC_ALL)$/i.test(name));
  return observe(request, computer, (env, exportTo) =>
    runAgent(agent, {
      cwd,
      prompt,
      timeoutMs,
      model: cheapModel(agent, limits.model),
      maxTurns: limits.maxTurns,
      exportTo,
      access: 'write',
      trust: true,
      env: { ...Object.fromEntries(inherited), PATH: pathWithNode(computer), ...env },
    }),
  );
}
