import { ValoxError } from '../../../core/findings.ts';
import type { Shell } from '../../../core/hooks/events.ts';
import { redactSecrets } from '../../../core/secrets/redact.ts';
import { decodeText, quoteArgument } from '../../../core/text.ts';
import { caseCall } from '../../../guards/cases/case.ts';
import { deriveEffects } from '../../../guards/effects/index.ts';
import { ALL_BUT_SOME, UNKNOWN, type Effect } from '../../../guards/effects/model.ts';
import { decide } from '../../../guards/policy/decide.ts';
import type { CallSpec } from '../../../guards/policy/model.ts';
import { readStandardInput } from '../../../host/files.ts';
import { withDeadline } from '../../../core/deadline.ts';
import { DEADLINE_MS } from '../../../session/call/respond.ts';
import { gatherSituation } from '../../../session/state/situation.ts';
import { callPlace } from '../../../session/call/whereabouts.ts';
import { defineCommand } from '../../command.ts';
import { parseChoice } from '../../options/values.ts';
import { table } from '../../reports/table.ts';
import { parsePreset, policyHere, PRESET_OPTION } from './policy-here.ts';

const SHELLS: Record<string, Shell> = {
  bash: 'bash',
  sh: 'bash',
  powershell: 'powershell',
  pwsh: 'powershell',
  cmd: 'cmd',
};
const TOOLS = ['read', 'write', 'delete', 'fetch'] as const;
const MOST_EFFECTS = 100;

const SINKS = {
  program: 'used by the program',
  file: 'into a file',
  network: 'to the network',
  transcript: 'into the transcript',
};

function describe(effect: Effect): string {
  switch (effect.kind) {
    case 'run':
      return [effect.program, ...effect.args.map((word) => (/\s|^$/.test(word) ? JSON.stringify(word) : word))].join(
        ' ',
      );
    case 'read':
      return `${effect.path} (${SINKS[effect.to]})`;
    case 'write':
      return `${effect.path} (${effect.how})`;
    case 'delete':
      return effect.path + (effect.movedTo ? ` (moved to ${effect.movedTo})` : effect.recursive ? ' (recursive)' : '');
    case 'variable':
      return `${effect.name === '*' ? 'the whole environment' : effect.name} (${SINKS[effect.to]})`;
    case 'connect':
      return `${effect.host} (${effect.protocol})`;
    case 'upload':
      return `${effect.path} to ${effect.host}`;
    case 'execute':
      return `${effect.origin === 'download' ? 'downloaded' : 'decoded'} code, in ${effect.by?.program ?? 'a shell'}`;
    case 'mcp':
      return `${effect.server}/${effect.name}`;
    case 'unparsed':
      return effect.reason;
  }
}

/** Says what the guards' mark for an unknown value stands for. */
function inWords(text: string): string {
  return text
    .replaceAll(ALL_BUT_SOME, '[all but some names]')
    .replaceAll(`**/${UNKNOWN}`, '**/[files that match]')
    .replaceAll(UNKNOWN, '[set at run time]');
}

function effectLines(effects: readonly Effect[]): string[] {
  const rows = effects.slice(0, MOST_EFFECTS).map((effect) => {
    const text = inWords(redactSecrets(describe(effect).slice(0, 1000)));
    return [`${effect.step + 1}.`, effect.kind, text.length > 160 ? `${text.slice(0, 159)}…` : text];
  });
  const more = effects.length > MOST_EFFECTS ? [`  and ${effects.length - MOST_EFFECTS} more`] : [];
  return rows.length > 0 ? [...table(rows, '  '), ...more] : ['  none'];
}

/** Several words were split by the person's own shell, so they are quoted again. */
function joinCommandWords(words: readonly string[]): string {
  if (words.length > 1) return words.map((word) => (/\s/.test(word) ? quoteArgument(word) : word)).join(' ');
  return words[0] === '-' ? decodeText(readStandardInput()) : (words[0] ?? '');
}

export const explainCommand = defineCommand({
  summary: 'Show what a command would do, which guards fire, and the decision',
  details: 'The command is never run. The exit code is 0 whatever the decision.',
  args: { '[command...]': 'in quotes, or after --; a single - reads it from standard input' },
  options: {
    shell: { value: 'NAME', help: 'bash, powershell or cmd (default: powershell on Windows, else bash)' },
    preset: PRESET_OPTION,
    read: { value: 'PATH', help: 'explain a file tool reading PATH instead' },
    write: { value: 'PATH', help: 'explain a file tool writing PATH instead' },
    delete: { value: 'PATH', help: 'explain a file tool deleting PATH instead' },
    fetch: { value: 'URL', help: 'explain a fetch tool instead' },
  },
  agentsMayRun: true,
  examples: [
    'valox guard explain "git push --force"',
    'valox guard explain --shell powershell --preset strict "Remove-Item -Recurse src"',
    'valox guard explain --read .env',
  ],
  async run(invocation) {
    const { args, options, cwd, computer } = invocation;
    const usualShell = computer.os === 'windows' ? 'powershell' : 'bash';
    const shellName = parseChoice(options.shell ?? usualShell, Object.keys(SHELLS), 'a shell');
    const command = joinCommandWords(args);
    const specs: CallSpec[] = [
      ...(command.trim() ? [{ shell: SHELLS[shellName], command }] : []),
      ...TOOLS.flatMap((tool) => (options[tool] ? [{ tool, path: options[tool], url: options[tool] }] : [])),
    ];
    if (specs.length !== 1 || !specs[0]) {
      throw new ValoxError(
        'Name one command, or one tool call, to explain.',
        'For example: `valox guard explain "git push --force"`.',
      );
    }
    const call = caseCall(specs[0]);
    const { policy, description, where } = await policyHere(invocation, parsePreset(options.preset));
    const situation = gatherSituation({ place: callPlace(cwd, where), computer });
    const effects = deriveEffects(call, situation.place);
    const { action, fired } = withDeadline(DEADLINE_MS, () => decide(effects, situation, policy));
    const guardLines = fired.flatMap(({ guard, action: level, reason }) => [`  ${guard}: ${level}`, `    ${reason}`]);
    const meaning = action === 'allow' ? " (left to the agent's own permissions)" : '';
    return {
      lines: [
        'Effects',
        ...effectLines(effects),
        `Guards (${description})`,
        ...(fired.length > 0 ? guardLines : ['  none fired']),
        `Decision: ${action}${meaning}`,
      ],
      data: {
        decision: action,
        guard: fired[0]?.guard,
        guards: fired,
        // Effects point at each other's runs; only the name is kept.
        effects: effects.map((effect) => ({ ...effect, by: effect.by?.program, pipedTo: undefined, after: undefined })),
      },
    };
  },
});
