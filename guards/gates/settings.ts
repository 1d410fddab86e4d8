/** The `gates` section of `policy.yaml`, keyed as written there. A later layer's key replaces an earlier one's. */
export type GateSettings = Record<string, unknown>;

/** The `capabilities` section of `policy.yaml`, keyed as written there. A later layer adds to an earlier one. */
export type CapabilitySettings = Record<string, Record<string, unknown>>;
