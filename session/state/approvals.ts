// One-time approvals, for agents that cannot ask. A request is a file named after its code; a person's grant renames
// it, and the call that it was for removes it.
import { join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import type { HookEvent, ToolCall } from '../../core/hooks/events.ts';
import { sha256 } from '../../core/sha256.ts';
import { listFolder, readState, removeFile, removeFolder, rename, stat, writeJson } from '../../host/files.ts';
import { storableText, loggedCall, type LoggedCall } from '../log/logged-call.ts';

export const REQUEST_HOURS = 24;
export const GRANT_MINUTES = 60;
const REQUEST_MS = REQUEST_HOURS * 3_600_000;
const CODE_LENGTH = 8;

export interface ApprovalRequest {
  version: 1;
  code: string;
  /** Of the exact call; the code is its start. */
  digest: string;
  time: number;
  agent: AgentId;
  root: string;
  cwd: string;
  call: LoggedCall;
  guard: string;
  reason: string;
}

type Stage = 'waiting' | 'granted';

const approvalsFolder = (valoxHome: string): string => join(valoxHome, 'machine', 'approvals');
const approvalPath = (valoxHome: string, code: string, stage: Stage): string =>
  join(approvalsFolder(valoxHome), `${code}.${stage}.json`);

/** The session is left out, because a headless agent retries in a new one. */
function callDigest({ agent, cwd }: HookEvent, call: ToolCall): string {
  return sha256(JSON.stringify([agent, cwd, call]));
}

export function approvalCode(event: HookEvent, call: ToolCall): string {
  return callDigest(event, call).slice(0, CODE_LENGTH);
}

export function readRequest(valoxHome: string, code: string, stage: Stage): ApprovalRequest | undefined {
  const request = /^[\da-f]+$/.test(code)
    ? readState<ApprovalRequest>(approvalPath(valoxHome, code, stage))
    : undefined;
  const lifetime = stage === 'granted' ? GRANT_MINUTES * 60_000 : REQUEST_MS;
  return request?.version === 1 && Date.now() - request.time < lifetime ? request : undefined;
}

export function waitingRequests(valoxHome: string): ApprovalRequest[] {
  return listFolder(approvalsFolder(valoxHome))
    .filter(({ name }) => name.endsWith('.waiting.json'))
    .flatMap(({ name }) => readRequest(valoxHome, name.slice(0, CODE_LENGTH), 'waiting') ?? [])
    .sort((a, b) => a.time - b.time);
}

/** Records that a call waits for a person, and gives its code. */
export function requestApproval(
  valoxHome: string,
  event: HookEvent,
  call: ToolCall,
  { root, guard, reason }: Pick<ApprovalRequest, 'root' | 'guard' | 'reason'>,
): string {
  for (const { name } of listFolder(approvalsFolder(valoxHome))) {
    const path = join(approvalsFolder(valoxHome), name);
    if (Date.now() - (stat(path)?.mtimeMs ?? 0) > REQUEST_MS) removeFolder(path);
  }
  const digest = callDigest(event, call);
  const request: ApprovalRequest = {
    version: 1,
    code: digest.slice(0, CODE_LENGTH),
    digest,
    time: Date.now(),
    agent: event.agent,
    root,
    cwd: event.cwd,
    call: loggedCall(call, true),
    guard,
    reason: storableText(reason),
  };
  writeJson(approvalPath(valoxHome, request.code, 'waiting'), request, 0o600);
  return request.code;
}

export function grant(valoxHome: string, request: ApprovalRequest): void {
  writeJson(approvalPath(valoxHome, request.code, 'granted'), { ...request, time: Date.now() }, 0o600);
  removeFile(approvalPath(valoxHome, request.code, 'waiting'));
}

/** Spends the grant for exactly this call, and gives its code. Of several calls at once, only one wins the rename. */
export function spendGrant(valoxHome: string, event: HookEvent, call: ToolCall): string | undefined {
  const digest = callDigest(event, call);
  const code = digest.slice(0, CODE_LENGTH);
  if (readRequest(valoxHome, code, 'granted')?.digest !== digest) return undefined;
  const path = approvalPath(valoxHome, code, 'granted');
  try {
    rename(path, `${path}.${process.pid}`);
    removeFile(`${path}.${process.pid}`);
    return code;
  } catch {
    return undefined;
  }
}
