// Times that are written as a clock shows them, with or without a date.
import { widen } from "../../engine/range.ts";

const CLOCK =
  /^(?:(\d{1,4})([-./])(\d\d?)\2(\d{1,4})[T ,]+)?(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?\s*([AP]M)?(Z|[+-]\d\d:?\d\d)?$/i;
const DAY = 86400;

export const isClock = (cell: string): boolean => CLOCK.test(cell);

/** One way to read a column of such times. */
export interface ClockForm {
  /** Stored with a curve. */
  id: string;
  label: string;
  /** Two numbers are minutes and seconds, not hours and minutes. */
  minutes?: boolean;
  monthFirst?: boolean;
  fromFirst: boolean;
}

const FORMS: ClockForm[] = [
  { id: "h:m", label: "hours:minutes, as written", fromFirst: false },
  { id: "h:m-first", label: "hours:minutes, from the first row", fromFirst: true },
  { id: "m:s", label: "minutes:seconds, as written", minutes: true, fromFirst: false },
  { id: "m:s-first", label: "minutes:seconds, from the first row", minutes: true, fromFirst: true },
  { id: "m/d-first", label: "month/day, from the first row", monthFirst: true, fromFirst: true },
];

/** Undefined if the cell cannot have this form. */
export function secondsOf(cell: string, form: ClockForm): number | undefined {
  const [whole, a, mark, b, c, first, second, third, decimals, half, zone] = CLOCK.exec(cell) ?? [];
  if (!whole || (form.monthFirst && (!a || mark === "." || a.length > 2))) return undefined;
  const fraction = Number(`0.${decimals ?? 0}`);
  if (form.minutes) return a || third || half ? undefined : 60 * Number(first) + Number(second) + fraction;
  if (decimals && !third) return undefined;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const time = 3600 * hours + 60 * Number(second) + Number(third ?? 0) + fraction;
  if (!a) return time;

  const [year, month, day] = (a.length > 2 ? [a, b, c] : form.monthFirst ? [c, a, b] : [c, b, a]).map(Number);
  if (!form.fromFirst || month > 12 || day > 31) return undefined;
  const [, sign, zoneHours, zoneMinutes] = /([+-])(\d\d):?(\d\d)/.exec(zone ?? "") ?? [];
  const offset = sign ? Number(`${sign}1`) * (3600 * Number(zoneHours) + 60 * Number(zoneMinutes)) : 0;
  return Date.UTC(year < 100 ? 2000 + year : year, month - 1, day) / 1000 + time - offset;
}

/** Carries a clock on past midnight, or a stopwatch past the hour, and then moves it to its start. */
export function unwind(seconds: Float64Array, cells: string[], form: ClockForm): Float64Array {
  const period = form.minutes ? 3600 : DAY;
  const known = seconds.filter((time) => !Number.isNaN(time));
  const rising = known.filter((time, row) => time > known[row - 1]).length >= (known.length - 1) / 2;
  const wraps = known.every((time) => time < period) && !cells.some((cell) => CLOCK.exec(cell)?.[1]);
  let last = known[0];
  const unwound = seconds.map((time) => {
    if (Number.isNaN(time) || !wraps) return time;
    const turns = Math.round((last - time) / period);
    last = time + period * (rising ? Math.max(0, turns) : Math.min(0, turns));
    return last;
  });
  const start = form.fromFirst ? widen(unwound)[0] : 0;
  // A date in seconds keeps only seven decimals.
  return unwound.map((time) => Math.round((time - start) * 1e6) / 1e6);
}

/** The forms that fit the cells and give different times. */
export function formsOf(cells: string[]): ClockForm[] {
  const clocks = cells.filter(isClock);
  const distinct = new Map<string, ClockForm>();
  for (const form of FORMS) {
    const seconds = clocks.map((cell) => secondsOf(cell, form));
    if (seconds.includes(undefined)) continue;
    const times = unwind(Float64Array.from(seconds as number[]), clocks, form).join();
    if (!distinct.has(times)) distinct.set(times, form);
  }
  const [, dated, , , , , , withSeconds] = CLOCK.exec(clocks[0] ?? "") ?? [];
  const lead = dated ? (dated.length > 2 ? "date" : "day/month") : `hours:minutes${withSeconds ? ":seconds" : ""}`;
  return [...distinct.values()].map((form) => ({ ...form, label: form.label.replace("hours:minutes", lead) }));
}

export const formNamed = (id: string): ClockForm | undefined => FORMS.find((form) => form.id === id);
