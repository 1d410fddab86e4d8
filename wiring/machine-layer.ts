import type { Finding } from '../core/findings.ts';
import type { Machine } from '../core/machine.ts';
import { notBuilt } from '../core/not-built.ts';
import type { Layer, Sources } from '../core/sources/model.ts';

/** L3 for one project: `$VALOX_HOME/machine/`, then `$VALOX_HOME/machine/projects/<project>/`. */
export function readMachineLayer(
  machine: Machine,
  project?: string,
): { layers: Layer[]; sources: Sources; findings: Finding[] } {
  return notBuilt(machine, project);
}
