// Delivers what was said after a call that the agent did not wait on, with the thread's next event.
import { INJECTED_PREFIX } from '../../core/hooks/events.ts';
import { mayAct } from '../../evidence/journal/interest.ts';
import { isVerifier } from '../../evidence/verifier/identity.ts';
import type { HookHandler } from '../call/context.ts';
import { endsLate, lateContextFile, noteOpenCall, takesTurns } from '../call/late-ends.ts';
import { claimOnce } from '../state/folder.ts';

const AT_STOP = `${INJECTED_PREFIX} this is about your last call. If it changes nothing, give your answer again.`;

export const lateContextHandler: HookHandler = (event, context) => {
  const { name } = event;
  const { stateFolder } = context;
  if (name === 'post-tool' && endsLate(event)) return {};
  if (name === 'pre-tool' && endsLate(event) && takesTurns(event)) {
    const bearing = mayAct(event, context) ? 'acts' : 'reads';
    context.onOutcome((outcome) => outcome !== 'deny' && noteOpenCall(stateFolder, event, bearing));
  }
  const said = claimOnce(lateContextFile(stateFolder, event))?.trimEnd();
  if (!said) return {};
  if (name !== 'stop' && name !== 'subagent-stop') return { context: said };
  // A verdict stands or falls by its own check.
  return isVerifier(event, context.computer) ? {} : { sendBack: `${AT_STOP}\n\n${said}` };
};
