import type { AgentId } from '../../core/agents.ts';
import type { Finding } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';

export interface DiagnosisRequest {
  root: string;
  computer: Computer;
  /** The session being started, when the doctor runs as its hook. */
  session?: { agent: AgentId; cwd: string; via: 'repo' | 'plugin' };
}

export interface Diagnosis {
  findings: Finding[];
  /** Every path that the findings depend on. While none of them changes, neither does the diagnosis. */
  watched: string[];
}

export type Diagnose = (request: DiagnosisRequest) => Promise<Diagnosis>;
