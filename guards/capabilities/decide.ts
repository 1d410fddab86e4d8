// Unarmed is denied. Armed asks, naming the specifics, and a call that lacks them is denied.
import { redactSecrets } from '../../core/secrets/redact.ts';
import { onlyPretends, toolWords } from '../builtin/support/commands.ts';
import { UNKNOWN, type Effect, type Run } from '../effects/model.ts';
import type { CapabilitySetting, CapabilitySettings } from '../policy/gate-settings.ts';
import { BUILT_IN_CAPABILITIES } from './built-in.ts';
import type { BuiltInCapability, Use } from './model.ts';
import { matchCommand, matchTool } from './patterns.ts';
import { describeSpecifics } from './specifics.ts';

interface Ruling {
  action: 'ask' | 'deny';
  reason: string;
}

interface Capability {
  name: string;
  builtIn?: BuiltInCapability;
  setting: CapabilitySetting;
}

function activeCapabilities(settings: CapabilitySettings = {}): Capability[] {
  const own = <Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined =>
    Object.hasOwn(table, name) ? table[name] : undefined;
  return Object.keys({ ...BUILT_IN_CAPABILITIES, ...settings }).map((name) => ({
    name,
    builtIn: own(BUILT_IN_CAPABILITIES, name),
    setting: own(settings, name) ?? {},
  }));
}

/** Every capability's name and description: the built-in ones and the policy's. */
export function knownCapabilities(settings: CapabilitySettings | undefined): Map<string, string> {
  return new Map(
    activeCapabilities(settings).map(({ name, builtIn, setting }) => [
      name,
      setting.description ?? builtIn?.description ?? '',
    ]),
  );
}

/** The specifics that the call gives by position, or undefined when it does not use the capability. */
function match(
  { builtIn, setting }: Capability,
  use: Use,
  effects: readonly Effect[],
): Record<string, string | undefined> | undefined {
  if (use.kind === 'mcp') {
    const listed = (patterns: string[] = []): boolean => patterns.some((pattern) => matchTool(pattern, use));
    const uses = listed(setting.tools) || builtIn?.tool?.(toolWords(use.server), toolWords(use.name), use);
    return uses && !listed(setting.except) ? {} : undefined;
  }
  const values = setting.commands?.map((pattern) => matchCommand(pattern, use)).find(Boolean);
  // A project's own command may not know --dry-run, so only the policy can except it.
  const uses = values ?? (builtIn?.command?.(use, effects) && !isRehearsal(use));
  if (!uses || setting.except?.some((pattern) => matchCommand(pattern, use))) return undefined;
  return { ...builtIn?.implied?.(use), ...values };
}

/** npm keeps --dry-run for itself, and runs the script for real. */
function isRehearsal(run: Run): boolean {
  return onlyPretends(run) && run.program !== 'npm';
}

function shown(text: string, longest: number): string {
  const plain = redactSecrets(text.slice(0, 4 * longest))
    .replaceAll(UNKNOWN, '<unknown>')
    .replace(/\s+/g, ' ');
  return plain.length > longest ? `${plain.slice(0, longest)}…` : plain;
}

function describe(use: Use): string {
  if (use.kind === 'mcp') return shown(`${use.server}/${use.name} ${JSON.stringify(use.input)}`, 400);
  return `\`${shown([use.program, ...use.args].join(' '), 400)}\` in ${shown(use.cwd, 200)}`;
}

function wantedSpecifics({ builtIn, setting }: Capability): Record<string, string[]> {
  const wanted = new Map(Object.entries(builtIn?.specifics ?? {}));
  for (const [name, aliases] of Object.entries(setting.specifics ?? {}))
    wanted.set(name, [...aliases, ...(wanted.get(name) ?? [])]);
  return Object.fromEntries(wanted);
}

/** `howToArm` gives the command that a person would run to arm one. */
export function judgeCapabilities(
  effects: readonly Effect[],
  settings: CapabilitySettings | undefined,
  armed: readonly string[],
  howToArm: (name: string) => string,
): Ruling | undefined {
  const questions: string[] = [];
  const deny = (reason: string): Ruling => ({ action: 'deny', reason });
  const capabilities = activeCapabilities(settings);
  for (const use of effects) {
    if (use.kind !== 'run' && use.kind !== 'mcp') continue;
    for (const capability of capabilities) {
      const { name } = capability;
      const given = match(capability, use, effects);
      if (!given) continue;
      if (!armed.includes(name)) {
        return deny(
          `The capability "${name}" is not armed, and this call needs it: ${describe(use)}. Tell the user, and do not look for another way. ` +
            `Only they can arm it, in their own terminal: ${howToArm(name)}`,
        );
      }
      const specifics = describeSpecifics(use, wantedSpecifics(capability), given);
      const lacking = specifics.filter(([, value]) => value === undefined).map(([specific]) => specific);
      if (lacking.length > 0)
        return deny(
          `The capability "${name}" is armed, but the call does not state its ${lacking.join(' or ')}. Give literal values in the call, so that the user can confirm them.`,
        );
      const named = specifics.map(([specific, value]) => `${specific} ${shown(value ?? '', 200)}`).join(', ');
      questions.push(`Use the capability "${name}"${named && ` with ${named}`}? The call is ${describe(use)}.`);
    }
  }
  return questions.length > 0 ? { action: 'ask', reason: [...new Set(questions)].join(' ') } : undefined;
}
