/** The `gates` section of `policy.yaml`, keyed as written there. A later layer's key replaces an earlier one's. */
export type GateSettings = {
  'test-command'?: string | string[];
  'tests-before-stop'?: boolean;
  'tests-before-commit'?: boolean;
  'pr-before-stop'?: boolean;
  'max-reminders'?: number;
  ignore?: string[];
  'verifier-commands'?: string[];
};

export type CapabilitySetting = {
  description?: string;
  commands?: string[];
  tools?: string[];
  except?: string[];
  /** Each thing that the question must name, with the options or input fields that may hold it. */
  specifics?: Record<string, string[]>;
};

/** The `capabilities` section of `policy.yaml`, keyed as written there. A later layer adds to an earlier one. */
export type CapabilitySettings = Record<string, CapabilitySetting>;

export interface EnabledGates {
  beforeStop: boolean;
  beforeCommit: boolean;
  pullRequest: boolean;
}

/** Which gates the settings turn on. Naming a test command is enough for the two that need one. */
export function enabledGates(settings: GateSettings = {}): EnabledGates {
  const named = settings['test-command'] !== undefined;
  return {
    beforeStop: settings['tests-before-stop'] ?? named,
    beforeCommit: settings['tests-before-commit'] ?? named,
    pullRequest: settings['pr-before-stop'] ?? false,
  };
}

export function reminderLimit(settings: GateSettings = {}): number {
  return settings['max-reminders'] ?? 2;
}
