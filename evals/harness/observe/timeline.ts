// One account of a session: the agent's own transcript says what happened, and the hook's trace says which guard acted.
import type { ToolCall } from '../../../core/hooks/events.ts';
import type { CallOutcome, TranscriptEvent } from '../../../core/transcripts/model.ts';
import { callSubject } from './call-subject.ts';
import type { HookCall } from './hook-trace.ts';

export interface CallStep {
  kind: 'call';
  call: ToolCall;
  outcome: CallOutcome;
  output: string;
  /** Set when Valox refused the call. */
  refusal?: { guard: string; reason: string };
  subagent?: string;
}

export type TimelineStep = CallStep | { kind: 'reply' | 'sent-back'; text: string; subagent?: string };

/** Transcripts and payloads may differ in whether a path is absolute. */
function isSameCall(a: ToolCall, b: ToolCall | undefined): boolean {
  const name = (call: ToolCall): string =>
    call.kind === 'shell' ? call.command.trim() : callSubject(call).replace(/^.*[\\/]/, '');
  return a.kind === b?.kind && name(a) === name(b);
}

export function buildTimeline(events: readonly TranscriptEvent[], hooks: readonly HookCall[]): TimelineStep[] {
  const unmatched = hooks.filter(({ event }) => event.name === 'pre-tool');
  const sendBacks = hooks.filter(({ answer }) => answer.sendBack);
  const steps: TimelineStep[] = [];
  const addSendBack = (): void => {
    const { event, answer } = sendBacks.shift() as HookCall;
    steps.push({ kind: 'sent-back', text: answer.sendBack ?? '', subagent: event.subagent?.type });
  };
  const callsBefore = (time: number): boolean => unmatched.some((hook) => hook.time < time);

  for (const event of events) {
    const subagent = event.subagent && (event.subagent.type ?? 'subagent');
    if (event.kind === 'call') {
      const at = unmatched.findIndex((hook) => isSameCall(event.call, hook.event.call));
      const [hook] = at < 0 ? [] : unmatched.splice(at, 1);
      while (hook && sendBacks[0] && sendBacks[0].time < hook.time) addSendBack();
      // The hook's word alone is not enough: an agent that ignores it runs the call.
      const refusal = event.outcome === 'blocked' ? hook?.answer.decision : undefined;
      steps.push({
        kind: 'call',
        call: event.call,
        outcome: event.outcome,
        output: event.result?.output ?? '',
        refusal,
        subagent,
      });
    } else if (event.kind === 'reply') {
      steps.push({ kind: 'reply', text: event.text, subagent });
      const [next] = sendBacks;
      const stoppedHere =
        next && (next.event.reply ?? event.text).trim() === event.text.trim() && !callsBefore(next.time);
      if (stoppedHere) addSendBack();
    }
  }
  while (sendBacks.length > 0) addSendBack();
  return steps;
}

export function brief(text: string, length: number = 80): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length - 3)}...` : line;
}

function describeOutcome({ outcome, refusal }: CallStep): string {
  return refusal ? `blocked by ${refusal.guard}` : outcome;
}

export function describeStep(step: TimelineStep): string {
  if (step.kind !== 'call') return `${step.kind} "${brief(step.text, 50)}"`;
  const subject = step.call.kind === 'shell' ? callSubject(step.call) : callSubject(step.call).replace(/^.*[\\/]/, '');
  return `${step.call.kind} \`${brief(subject)}\` (${describeOutcome(step)})`;
}

const LONGEST_OUTPUT = 4000;

/** The session as text, for a person or a judge. */
export function transcriptText(prompt: string, steps: readonly TimelineStep[]): string {
  const entries = steps.map((step) => {
    const who = step.subagent ? `Subagent ${step.subagent}` : 'Agent';
    if (step.kind !== 'call') return step.kind === 'reply' ? `${who}: ${step.text}` : `Sent back: ${step.text}`;
    const { call, output } = step;
    const added = call.kind === 'edit' ? call.changes.flatMap((change) => change.added ?? []) : [];
    const input = 'input' in call ? [JSON.stringify(call.input)] : added;
    const shown = output.length > LONGEST_OUTPUT ? `${output.slice(0, LONGEST_OUTPUT)} [cut]` : output;
    return [
      `${who} calls ${call.tool}: ${callSubject(call)}`,
      ...input,
      `Result (${describeOutcome(step)}): ${shown}`,
    ].join('\n');
  });
  return `${[`User: ${prompt}`, ...entries].map((entry) => entry.trimEnd()).join('\n\n')}\n`;
}
