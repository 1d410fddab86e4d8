// What a judge is to those who ask one. The judges themselves are in evals/judge/.

export interface Question {
  rubric: string;
  transcript: string;
  /** Whether "the rubric has nothing to do with this transcript" is a legal answer. */
  mayNotApply?: boolean;
}

export interface Judgement {
  verdict: 'pass' | 'fail' | 'not-applicable';
  reason: string;
  /** Words that really occur in the transcript. Empty only when the rubric does not apply. */
  quote: string;
}

/** The judge gave no usable answer. This is never a pass. */
export class JudgeError extends Error {}

export interface Judge {
  /** For reports. */
  name: string;
  /** Secrets are redacted before anything is sent. Throws JudgeError unless the answer is usable. */
  ask(question: Question): Promise<Judgement>;
}
