// Groups violations by the command, path or rule that repeats.
import { EvidenceKeeper, KEPT, type QuotedEvent, type Repeats } from '../replay/quoted-event.ts';
import type { Subject } from '../replay/subject.ts';
import type { Session } from '../transcripts/scan.ts';
import type { TallyRow } from './tally.ts';

export interface ViolationGroup extends Repeats {
  /** The guard, gate or judged rule. */
  check: string;
  kind: TallyRow['kind'];
  /** The written rules that it enforces. */
  rules: string[];
  groupedBy: Subject['by'];
  subject: string;
  violated: number;
  blocked: number;
  /** Calls that ran where the guard asks, with no answer in the decision log. */
  asked: number;
  violations: QuotedEvent[];
  blockedAttempts: QuotedEvent[];
  askedCalls: QuotedEvent[];
  advice: string;
  /** The text of a policy.yaml. */
  draftGuard?: string;
}

export interface Violation {
  /** The check's own row, then those of its rules. */
  rows: readonly TallyRow[];
  subject: Subject;
  isBlocked: boolean;
  isAsked?: boolean;
  session: Session;
  evidence(): QuotedEvent;
  remedy(): Pick<ViolationGroup, 'advice' | 'draftGuard'>;
}

export class ViolationGroups {
  private readonly groups = new Map<string, ViolationGroup>();
  private readonly keeper = new EvidenceKeeper();

  add(violation: Violation): void {
    const { rows, session } = violation;
    const { name: check, kind } = rows[0]!;
    const keyOf = ({ by, text }: Pick<Subject, 'by' | 'text'>): string => `${kind} ${check} ${by} ${text}`;
    const hasRoom = this.groups.size < KEPT.groups || this.groups.has(keyOf(violation.subject));
    const subject = hasRoom ? violation.subject : { by: 'rule' as const, text: check };
    const group = this.groups.get(keyOf(subject)) ?? {
      check,
      kind,
      rules: [],
      groupedBy: subject.by,
      subject: subject.text,
      violated: 0,
      blocked: 0,
      asked: 0,
      sessionCount: 0,
      sessions: [],
      violations: [],
      blockedAttempts: [],
      askedCalls: [],
      ...violation.remedy(),
    };
    this.groups.set(keyOf(subject), group);
    for (const { name } of rows.slice(1)) if (!group.rules.includes(name)) group.rules.push(name);
    const result = violation.isBlocked ? 'blocked' : violation.isAsked ? 'asked' : 'violated';
    const quotes = { violated: group.violations, blocked: group.blockedAttempts, asked: group.askedCalls };
    group[result]++;
    this.keeper.add(group, quotes[result], session, () => violation.evidence());
  }

  /** What really happened comes before what was stopped. */
  sorted(): ViolationGroup[] {
    return [...this.groups.values()].sort(
      (a, b) => b.violated - a.violated || b.blocked - a.blocked || b.asked - a.asked,
    );
  }
}
