// Counts for each rule apart, by week and by pin. Nothing here ever adds one rule to another.
import { compareText } from '../../core/text.ts';
import { DAY } from '../transcripts/scan.ts';

export type Result = 'complied' | 'violated' | 'blocked' | 'asked';
export type Counts = Record<Result, number>;

export interface Rated extends Counts {
  /** Complied, out of complied, violated and blocked. Null where there were none. */
  rate: number | null;
}

/** Something that is scored: a written rule, or one of the checks that enforce them. */
export interface TallyRow {
  name: string;
  kind: 'rule' | 'guard' | 'gate' | 'judged';
  description?: string;
  /** The guards and gates behind a written rule. */
  checks?: string[];
}

export interface RuleScore extends TallyRow, Rated {
  /** `asked` where every call in play was one that the guard leaves to a person. */
  status: 'complied' | 'violated' | 'asked' | 'not-applicable' | 'not-run';
  notApplicable: number;
  byWeek: (Rated & { week: string })[];
  byPin: (Rated & { pin: string; since: string })[];
}

/** The counts of one week under one pin. */
export type Cell = Map<TallyRow, Counts>;

/** 1970 began on a Thursday. */
function weekStart(time: number): number {
  return (Math.floor((time / DAY + 3) / 7) * 7 - 3) * DAY;
}

export const formatDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

function rated(all: readonly Counts[]): Rated {
  const sum = (result: Result): number => all.reduce((total, counts) => total + counts[result], 0);
  const [complied, violated, blocked] = [sum('complied'), sum('violated'), sum('blocked')];
  const applied = complied + violated + blocked;
  return { complied, violated, blocked, asked: sum('asked'), rate: applied > 0 ? complied / applied : null };
}

/** Rounds down, so that one violation in thousands never reads as 100%. */
export function percent(rate: number | null): string {
  return rate === null ? 'n/a' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

export function count(cell: Cell, row: TallyRow, result: Result): void {
  let counts = cell.get(row);
  if (!counts) cell.set(row, (counts = { complied: 0, violated: 0, blocked: 0, asked: 0 }));
  counts[result]++;
}

export class Tally {
  private readonly rows = new Map<string, TallyRow>();
  private readonly occasions = new Map<TallyRow, number>();
  private readonly pins = new Map<string, { since: number; weeks: Map<number, Cell> }>();

  /** Projects that have a rule of one name share its row. */
  row(row: TallyRow): TallyRow {
    const key = `${row.kind} ${row.name}`;
    if (!this.rows.has(key)) this.rows.set(key, row);
    return this.rows.get(key)!;
  }

  /** Calls, turns or sessions that the row was tried on. Those that were not counted were not applicable. */
  offer(row: TallyRow, occasions: number): void {
    this.occasions.set(row, (this.occasions.get(row) ?? 0) + occasions);
  }

  cell(time: number, pin: string): Cell {
    let underPin = this.pins.get(pin);
    if (!underPin) this.pins.set(pin, (underPin = { since: time, weeks: new Map() }));
    underPin.since = Math.min(underPin.since, time);
    let cell = underPin.weeks.get(weekStart(time));
    if (!cell) underPin.weeks.set(weekStart(time), (cell = new Map()));
    return cell;
  }

  scores(): RuleScore[] {
    const pins = [...this.pins].sort((a, b) => a[1].since - b[1].since);
    const weeks = [...new Set(pins.flatMap(([, pin]) => [...pin.weeks.keys()]))].sort((a, b) => a - b);
    const scores = [...this.rows.values()].map((row): RuleScore => {
      const over = (cells: (Cell | undefined)[]): Rated => rated(cells.flatMap((cell) => cell?.get(row) ?? []));
      const byWeek = weeks.map((week) => ({
        week: formatDate(week),
        ...over(pins.map(([, pin]) => pin.weeks.get(week))),
      }));
      const byPin = pins.map(([pin, under]) => ({
        pin,
        since: formatDate(under.since),
        ...over([...under.weeks.values()]),
      }));
      const total = rated(byWeek);
      const occasions = this.occasions.get(row);
      const notApplicable = Math.max(
        0,
        (occasions ?? 0) - total.complied - total.violated - total.blocked - total.asked,
      );
      const quiet = occasions === undefined ? 'not-run' : total.asked > 0 ? 'asked' : 'not-applicable';
      const status = total.rate === null ? quiet : total.rate < 1 ? 'violated' : 'complied';
      return { ...row, status, ...total, notApplicable, byWeek, byPin };
    });
    return scores.sort((a, b) => (a.rate ?? 2) - (b.rate ?? 2) || compareText(a.name, b.name));
  }
}
