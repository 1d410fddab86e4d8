import type { Finding } from '../core/findings.ts';
import type { RepoView } from '../core/repo/outputs.ts';
import type { RenderInput } from '../renderers/index.ts';
import type { DiagnosisRequest } from '../session/state/diagnosis.ts';
import type { RepoDisk } from '../wiring/repo/disk.ts';
import type { Inspected } from '../wiring/repo/parity.ts';

/** A wired repo as it is on this machine, personal files and all. */
export interface Patient extends DiagnosisRequest, Inspected {
  disk: RepoDisk;
  /** The repo with everything of Valox's taken out. */
  own: RepoView;
  rendering: RenderInput;
  /** Tell it each absolute path that a check depends on and does not read through `disk`, present or not. */
  watch: (path: string) => void;
}

/** One kind of drift beyond parity. It runs at session start too, so it uses no network and never waits. */
export type DoctorCheck = (patient: Patient) => Finding[] | Promise<Finding[]>;
