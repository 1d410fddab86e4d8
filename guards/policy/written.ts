import type { CapabilitySettings, GateSettings } from './gate-settings.ts';
import type { CallSpec, GuardAction, Preset } from './model.ts';

export type Texts = string | string[];

export interface WrittenGuard {
  action?: GuardAction;
  message: string;
  match: Partial<
    Record<'command' | 'reads' | 'writes' | 'deletes' | 'host' | 'tool' | 'except' | 'contains', Texts>
  > & {
    regex?: string;
  };
  examples: Record<'fires' | 'passes', (string | CallSpec)[]>;
}

export interface WrittenAllowEntry {
  command?: string;
  path?: string;
  tool?: string;
  secret?: string;
  guards?: Texts;
}

/** A `policy.yaml` that fits its schema. */
export interface WrittenPolicy {
  workflow?: 'branches' | 'trunk';
  preset?: Preset;
  guards?: Record<string, GuardAction>;
  'fail-closed'?: boolean;
  'default-branch'?: string;
  'git-hooks'?: { attribution?: boolean; 'default-branch'?: boolean; secrets?: boolean };
  'allow-hosts'?: string[];
  allow?: WrittenAllowEntry[];
  'custom-guards'?: Record<string, WrittenGuard>;
  gates?: GateSettings;
  capabilities?: CapabilitySettings;
  locked?: Texts;
}

/** Records a fault in the file being compiled. */
export type Report = (message: string, fix?: string) => void;

export function toTextList(texts: Texts): string[] {
  return [texts].flat();
}
