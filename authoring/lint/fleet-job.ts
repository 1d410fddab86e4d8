import { runJob, type FleetJob, type FleetRow } from '../../wiring/fleet/jobs.ts';
import { withLintFindings } from './delivered.ts';

/** One repo of a fleet, with the lint errors in what it is given. */
export function runLintedJob(job: FleetJob): Promise<FleetRow> {
  return runJob(job, withLintFindings);
}
