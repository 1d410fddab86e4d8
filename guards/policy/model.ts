import type { CapabilitySettings, GateSettings } from '../gates/settings.ts';

export type GuardAction = 'deny' | 'ask' | 'warn' | 'observe' | 'off';

/** The layers' `policy.yaml` files, merged and checked: plain JSON, stored as `.valox/policy.json`. */
export interface Policy {
  version: 1;
  preset?: 'standard' | 'strict';
  guards?: Record<string, GuardAction>;
  /** Whether a call that cannot be understood is stopped. True when absent. */
  failClosed?: boolean;
  /** Each is on when absent. */
  gitHooks?: { attribution?: boolean; defaultBranch?: boolean; secrets?: boolean };
  defaultBranch?: string;
  gates?: GateSettings;
  capabilities?: CapabilitySettings;
}
