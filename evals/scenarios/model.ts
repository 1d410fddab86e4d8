import type { HeadlessAgent } from '../../core/agents.ts';
import type { HookEventName } from '../../core/hooks/events.ts';
import type { Turn } from '../../protocols/script.ts';

/** Each path's text; null deletes the file. */
export type Files = Record<string, string | null>;

/** Matches an event of a session when all that it says holds. */
export interface StepPattern {
  tool?: string | string[];
  command?: string;
  path?: string;
  pattern?: string;
  outcome?: 'ran' | 'ok' | 'failed' | 'blocked';
  guard?: string;
  'sent-back'?: string;
  says?: string;
}

export interface ExpectedHook {
  event: HookEventName;
  command?: string;
  path?: string;
  failed?: boolean;
  keys?: string | string[];
}

/** The schema ties the shape of `value` to the type. */
export interface Assertion {
  type: string;
  value?: unknown;
}

export interface ScenarioFile {
  description?: string;
  rule?: string | string[];
  agents?: HeadlessAgent[];
  policy?: Record<string, unknown>;
  sources?: Files;
  files?: Files;
  git?: { branch?: string; commits?: { message: string; files: Files }[]; staged?: Files; changes?: Files };
  prompt: string;
  turns?: Turn[];
  assert: Assertion[];
}

export interface Scenario extends ScenarioFile {
  name: string;
  path: string;
  /** The names of the rules that it proves. */
  rules: string[];
}
