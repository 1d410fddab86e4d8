// One scripted session an agent, each in its own copy of the wiring.
import { basename, join } from 'node:path';
import { isHeadlessAgent, type AgentId } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import type { Fields } from '../../core/formats/records.ts';
import { git, tryGit } from '../../host/git/run.ts';
import { LAUNCHERS } from '../../protocols/all.ts';
import type { Turn } from '../../protocols/script.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import { describeAgent } from '../harness/agents/identify.ts';
import type { InstalledAgent } from '../harness/agents/find.ts';
import { withScratchFolder } from '../harness/scratch/folder.ts';
import { sentContext } from '../harness/observe/context.ts';
import { scriptedSession } from '../harness/observe/session.ts';
import { transcriptText } from '../harness/observe/timeline.ts';
import { attachSession } from '../report/attachments.ts';
import type { AgentInfo, Attachments, Result, Status } from '../report/model.ts';
import { commitAll } from '../harness/scratch/repo.ts';
import { CLAIMS } from './claims.ts';
import { copyWiring } from './copy.ts';
import { COMMIT_SUBJECT, DENIED_TAG, plantDrift, probeTurns, PROMPT } from './script.ts';
import { logOnceConnected, plantServer, readServerLog, SERVER_ENVIRONMENT } from './server.ts';

export const ASSUMPTIONS = [
  'You trust this repo in each agent, and have reviewed its hooks in Codex.',
  "Sessions start at the repo's root, with node on PATH.",
  'Your own settings, plugins, machine layer and parent folders change nothing.',
  'Your MCP servers work. The probe starts only its own.',
  'A real model follows the rules that it receives. This one is scripted.',
];

/** A server that never connects must leave the session time to finish, or its FAIL would become an ERROR. */
const SERVER_SHARE_OF_TIMEOUT = 1 / 4;

export interface ProbeSettings {
  wired: WiredRepo;
  timeoutMs: number;
  computer: Computer;
  attachments: Attachments;
}

export function everyClaim(agent: AgentId, status: Status, detail: string): Result[] {
  return CLAIMS.map(({ name }) => ({ name, agent, status, detail }));
}

export function whyNotProbed(agent: AgentId, { config }: WiredRepo): string {
  if (!isHeadlessAgent(agent)) return 'it cannot be started against a scripted model';
  return config.agents.includes(agent)
    ? `\`${LAUNCHERS[agent].program}\` is not on PATH`
    : 'this repo is not wired for it';
}

function judgeClaims(
  installed: InstalledAgent,
  { wired, timeoutMs, computer, attachments }: ProbeSettings,
): Promise<Result[]> {
  const agent = installed.id;
  return withScratchFolder(async (folder) => {
    const [repo, home] = [join(folder, 'repo', basename(wired.root)), join(folder, 'home')];
    copyWiring(wired, repo, folder);
    const driftedPath = plantDrift(repo, wired);
    const log = plantServer(repo, folder, wired);
    // Committed, or an agent's own summary of `git status` would name the edited file.
    commitAll(repo, COMMIT_SUBJECT);
    git(repo, ['checkout', '--quiet', '-b', 'work']);

    const request = { agent: installed, repo, home, prompt: PROMPT, timeoutMs, computer };
    // A Codex subagent may start servers of its own, so the session's are counted before there is one.
    let logBeforeSubagent: Fields[] | undefined;
    async function beforeTurn(turn: Turn): Promise<void> {
      if ('spawn' in turn) logBeforeSubagent = await logOnceConnected(log, timeoutMs * SERVER_SHARE_OF_TIMEOUT);
    }
    const turns = probeTurns(agent, wired.policy);
    const session = await scriptedSession(request, turns, { env: SERVER_ENVIRONMENT, beforeTurn });
    const { run, hooks, steps } = session;
    const context = sentContext(run.requests);
    attachSession(attachments, agent, { run, hooks, context: context.all, transcript: transcriptText(PROMPT, steps) });
    const failure = run.failure ?? (context.first ? undefined : 'it never called the scripted model');
    if (failure) return everyClaim(agent, 'ERROR', `the session did not finish: ${failure}`);

    const deniedCallRan = tryGit(repo, ['rev-parse', '--verify', `refs/tags/${DENIED_TAG}`]) !== undefined;
    const serverLog = logBeforeSubagent ?? readServerLog(log);
    const probed = { ...session, agent, wired, context, driftedPath, deniedCallRan, serverLog };
    return CLAIMS.map((claim) => ({ name: claim.name, agent, ...claim.judge(probed) }));
  });
}

/** One agent that cannot be launched must not hide what the others show. */
export async function probeAgent(
  agent: InstalledAgent,
  settings: ProbeSettings,
): Promise<{ info: AgentInfo; results: Result[] }> {
  try {
    return { info: await describeAgent(agent, settings.computer), results: await judgeClaims(agent, settings) };
  } catch (thrown) {
    if (!(thrown instanceof ValoxError)) throw thrown;
    const detail = `${thrown.message} ${thrown.fix ?? ''}`.trimEnd();
    return { info: { id: agent.id, path: agent.program.path }, results: everyClaim(agent.id, 'ERROR', detail) };
  }
}
