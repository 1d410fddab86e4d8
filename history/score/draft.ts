// What to do about a group of violations, with a policy that would do it wherever a program can tell them.
import { stringify } from 'yaml';
import { hasErrors } from '../../core/findings.ts';
import type { ToolCall } from '../../core/hooks/events.ts';
import { compilePolicy } from '../../guards/policy/compile.ts';
import type { Policy } from '../../guards/policy/model.ts';
import { guardAction } from '../../guards/policy/presets.ts';
import { checkExamples } from '../../wiring/repo/guard-examples.ts';
import type { Subject } from '../replay/subject.ts';
import { projectSlug } from '../transcripts/slug.ts';
import type { ViolationGroup } from './findings.ts';

type Remedy = Pick<ViolationGroup, 'advice' | 'draftGuard'>;

const TRY_IT = 'Try the draft with `valox backtest FILE`.';
const PATH_KEYS: Record<string, string> = { read: 'reads', write: 'writes', delete: 'deletes' };

function matchFor(
  { by, text, detail }: Subject,
  call: ToolCall,
): { match: object; fires: unknown; passes: unknown } | undefined {
  if (by === 'command' && call.kind === 'shell') {
    const command = [text, ...detail].join(' ');
    const fires = call.shell === 'bash' ? command : { shell: call.shell, command };
    return { match: { command }, fires, passes: `echo "${command}"` };
  }
  const [tool = ''] = detail;
  const key = by === 'path' ? PATH_KEYS[tool] : undefined;
  return key
    ? { match: { [key]: text }, fires: { tool, path: text }, passes: { tool, path: 'another-file.txt' } }
    : undefined;
}

/**
 * A guard for just this command or path. It denies, or a backtest would have nothing to show.
 * Undefined unless it compiles and passes its own examples.
 */
function customGuard(rule: string, subject: Subject, call: ToolCall): string | undefined {
  const found = matchFor(subject, call);
  if (!found || subject.text.includes('[redacted]')) return undefined;
  const id = `no-${projectSlug(subject.text).slice(0, 40).replace(/-$/, '')}`;
  const { match, fires, passes } = found;
  const guard = {
    action: 'deny',
    message: `This breaks the rule "${rule}". Ask the user instead.`,
    match,
    examples: { fires: [fires], passes: [passes] },
  };
  const text = stringify({ 'custom-guards': { [id]: guard } });
  const file = {
    path: 'policy.yaml',
    bytes: Buffer.from(text),
    executable: false,
    origin: { layer: 'shared', path: 'draft' },
  } as const;
  const { policy, findings } = compilePolicy([file]);
  return hasErrors([...findings, ...checkExamples(policy)]) ? undefined : text;
}

export function guardRemedy(guard: string, policy: Policy, subject: Subject, call: ToolCall): Remedy {
  const action = guardAction(guard, policy);
  const denying = stringify({ guards: { [guard]: 'deny' } });
  if (action === 'deny') {
    const advice =
      'The policy denies this today, as below. Where it still runs, the repo is not wired or its hooks are not live: see `valox probe`.';
    return { advice, draftGuard: denying };
  }
  if (action !== 'ask')
    return { advice: `The guard is set to ${action}, which lets it run. ${TRY_IT}`, draftGuard: denying };
  return {
    advice: `The guard asks first. To refuse this outright, start from the draft. ${TRY_IT}`,
    draftGuard: customGuard(guard, subject, call) ?? denying,
  };
}

export function gateRemedy(): Remedy {
  return {
    advice:
      'The gate is on today. Where this still happens, its reminders ran out or its hooks are not live: see `valox probe`.',
  };
}

export function judgedRemedy(rule: string, subject: Subject, call: ToolCall | undefined): Remedy {
  const draftGuard = call && customGuard(rule, subject, call);
  if (draftGuard) return { advice: `Only the rule's text stands against this. ${TRY_IT}`, draftGuard };
  return {
    advice:
      'No guard can tell this from the call alone. Sharpen the rule, and pin the incident down with `valox eval new`.',
  };
}
