import { AGENT_NAMES } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import {
  grant,
  GRANT_MINUTES,
  readRequest,
  REQUEST_HOURS,
  waitingRequests,
  type ApprovalRequest,
} from '../../session/state/approvals.ts';
import { appendToLog } from '../../session/log/append.ts';
import { describeCall } from '../../session/log/logged-call.ts';
import { defineCommand, type Outcome } from '../command.ts';

function describe({ code, agent, cwd, guard, call }: ApprovalRequest): string[] {
  const indented = (text: string, mark: string): string[] => text.split('\n').map((line) => `    ${mark}${line}`);
  const added = call.change?.added?.trimEnd();
  return [
    `${code}  ${AGENT_NAMES[agent]} in ${cwd}, held by "${guard}":`,
    ...indented(describeCall(call), ''),
    ...(added ? indented(added, '+') : []),
    ...(call.cut ? ['    (This is only the start of the call. The agent shows all of it.)'] : []),
  ];
}

function listWaiting(valoxHome: string, valox: string): Outcome {
  const waiting = waitingRequests(valoxHome);
  const closing =
    waiting.length > 0 ? `\nAllow one with \`${valox} approve CODE\`.` : 'No call is waiting for approval.';
  return { lines: [...waiting.flatMap(describe), closing], data: { waiting } };
}

export default defineCommand({
  summary: 'Allow one call that an agent could not ask you about',
  details:
    'Where an agent cannot ask, Valox denies the call with a code. Granting the code lets exactly that call pass once, ' +
    `within ${GRANT_MINUTES} minutes. Run this yourself: the guards stop an agent that tries to.`,
  args: { '[code]': 'the code in the denial; without one, lists the calls that are waiting' },
  writes: true,
  examples: ['valox approve', 'valox approve 3f9a1c07'],
  run({ args: [typed], computer: { valoxHome }, dryRun, valox }) {
    if (typed === undefined) return listWaiting(valoxHome, valox);
    // A code copied from a chat brings quotes and a full stop along.
    const code = typed.toLowerCase().replace(/^\W+|\W+$/g, '');
    const request = readRequest(valoxHome, code, 'waiting') ?? readRequest(valoxHome, code, 'granted');
    if (!request) {
      throw new ValoxError(
        `No call is waiting under the code "${typed}". A code works once, and for ${REQUEST_HOURS} hours.`,
        'Run `valox approve` to list the calls that are waiting, or let the agent try again.',
      );
    }
    if (!dryRun) {
      grant(valoxHome, request);
      const { agent, root, cwd, call, guard } = request;
      appendToLog(valoxHome, () => ({ decision: 'approved', agent, root, cwd, call, guard, code }));
    }
    const closing = dryRun
      ? 'Would approve this call once.'
      : `Approved once. Tell the agent to repeat exactly this call within ${GRANT_MINUTES} minutes.`;
    return { lines: [...describe(request), '', closing], data: { approved: request } };
  },
});
