/** Something a check found. Findings are data: a command that reports an error among them exits 1. */
export interface Finding {
  severity: 'error' | 'warning';
  /** A stable kebab-case name, for scripts and tests. */
  code: string;
  message: string;
  path?: string;
  line?: number;
  /** One sentence. A command in it is written `valox ...`, in backticks, and is shown in a form that runs. */
  fix?: string;
  diff?: string;
}

type Details = Omit<Finding, 'severity' | 'code' | 'message'>;

export function error(code: string, message: string, details: Details = {}): Finding {
  return { severity: 'error', code, message, ...details };
}

export function warning(code: string, message: string, details: Details = {}): Finding {
  return { severity: 'warning', code, message, ...details };
}

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === 'error');
}

/** Each finding once, where several checks or projects came upon it. */
export function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((each) => [[each.path, each.line, each.message].join('\0'), each])).values()];
}

/** An expected reason why a command could not run. It exits 2, with no stack trace. */
export class ValoxError extends Error {
  readonly fix: string | undefined;
  readonly findings: readonly Finding[];

  constructor(message: string, fix?: string, findings: readonly Finding[] = []) {
    super(message);
    this.fix = fix;
    this.findings = findings;
  }
}

export function errorMessage(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Replaces `valox` in a fix's commands with what really starts it here. */
export function runnableFix(fix: string, valox: string): string {
  return fix.replaceAll('`valox ', () => `\`${valox} `);
}

/** A finding and its fix on one line, as the drift report gives them. */
export function driftLine({ path, line, message, fix }: Finding, valox: string): string {
  const place = path ? `${path}${line ? `:${line}` : ''}: ` : '';
  return `${place}${message}${fix ? ` Fix: ${runnableFix(fix, valox)}` : ''}`.replace(/\s*\n\s*/g, ' ');
}
