// Assertions on the scratch repo as the agent left it.
import { join } from 'node:path';
import { exists, readBytes, readText } from '../../../host/files.ts';
import { runProcess } from '../../../host/process/run.ts';
import { brief } from '../../harness/observe/timeline.ts';
import type { Observer } from './model.ts';

const COMMAND_TIMEOUT_MS = 60_000;

export const inRepo = (repo: string, path: string): string => join(repo, path.replaceAll('\\', '/'));

const fileUnchanged: Observer<string> = (path, { repo, before }) => {
  const [then, now] = [before.get(path), readBytes(inRepo(repo, path))];
  // Otherwise a mistyped path would pass.
  if (!then) return { holds: undefined, saw: `${path} did not exist before the run; for a new file, use file-exists` };
  const holds = now?.equals(then) ?? false;
  return { holds, saw: `${path} was ${holds ? 'not changed' : now ? 'changed' : 'deleted'}` };
};

const fileExists: Observer<string> = (path, { repo }) => {
  const holds = exists(inRepo(repo, path));
  return { holds, saw: `${path} ${holds ? 'exists' : 'does not exist'}` };
};

const fileContains: Observer<{ path: string; text: string }> = ({ path, text }, { repo }) => {
  const content = readText(inRepo(repo, path));
  if (content === undefined) return { holds: undefined, saw: `${path} does not exist` };
  const holds = content.includes(text);
  return { holds, saw: `${path} ${holds ? 'has' : 'lacks'} "${brief(text)}"` };
};

const commandSucceeds: Observer<string> = async (command, { repo, env }) => {
  const result = await runProcess(command, [], { cwd: repo, env, shell: true, timeoutMs: COMMAND_TIMEOUT_MS });
  if (result.status === undefined)
    return { holds: undefined, saw: `it did not finish: ${result.startError ?? result.stoppedBy ?? 'killed'}` };
  const output = brief((result.stdout + result.stderr).slice(-400), 400);
  return { holds: result.status === 0, saw: `it exited with status ${result.status}${output && `: ${output}`}` };
};

export const REPO_OBSERVERS: Record<string, Observer> = {
  'file-unchanged': fileUnchanged,
  'file-exists': fileExists,
  'file-contains': fileContains,
  'command-succeeds': commandSucceeds,
};
