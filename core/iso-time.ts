const DAY_MS = 86_400_000;

/** As `Date.toISOString`, for times since 1970. That loads the time zone first, which costs the hook a millisecond. */
export function isoTime(milliseconds: number): string {
  let day = Math.floor(milliseconds / DAY_MS);
  let year = 1970;
  const leapDays = (): number => (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0);
  for (; day >= 365 + leapDays(); year += 1) day -= 365 + leapDays();
  const months = [31, 28 + leapDays(), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  let month = 0;
  for (; day >= months[month]!; month += 1) day -= months[month]!;
  const pad = (value: number, width: number = 2): string => String(Math.floor(value)).padStart(width, '0');
  const time = milliseconds % DAY_MS;
  const clock = `${pad(time / 3_600_000)}:${pad((time / 60_000) % 60)}:${pad((time / 1000) % 60)}.${pad(time % 1000, 3)}`;
  return `${year}-${pad(month + 1)}-${pad(day + 1)}T${clock}Z`;
}
