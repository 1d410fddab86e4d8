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
