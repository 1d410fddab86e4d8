export const VERDICT_WORDS = ['PASS', 'REVISE', 'BLOCK'] as const;
export const RESULT_WORDS = ['PASS', 'FAIL', 'NOT RUN'] as const;
export const SECTIONS = ['VERDICT', 'FINDINGS', 'VERIFICATION', 'RESIDUAL RISK', 'RECOMMENDATION'] as const;
export type SectionName = (typeof SECTIONS)[number];

export interface VerdictFinding {
  file: string;
  line: number;
  /** The last line, where the finding gives a range. */
  endLine?: number;
  text: string;
}

export interface VerificationRow {
  command: string;
  result: (typeof RESULT_WORDS)[number];
  note: string;
}

export interface Verdict {
  verdict: (typeof VERDICT_WORDS)[number];
  findings: VerdictFinding[];
  verification: VerificationRow[];
  residualRisk: string;
  recommendation: string;
}

/** One way in which an answer is not a valid verdict. */
export interface Defect {
  code: string;
  message: string;
  /** In the answer's text. */
  line?: number;
}

/** `verdict` is present exactly when there are no defects. */
export interface ParsedVerdict {
  verdict?: Verdict;
  defects: Defect[];
}
