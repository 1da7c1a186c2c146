// What the heading of a column says about its name and its unit.
import { isKnownUnit } from "../../units/display.ts";

const TIME_WORD = /(^|[\s_])(time(stamp)?|\w*zeit|temps|tiempo|tempo|tijd|tid|czas|elapsed)($|[\s_])/i;

/** Without the run that a heading such as `Run 2: Time` begins with, and without the number of a repeated one. */
export const plainName = (name: string): string => name.replace(/^.*: /, "").replace(/ \(column \d+\)$/, "");

export const isTimeName = (name: string): boolean => plainName(name) === "t" || TIME_WORD.test(plainName(name));

export function splitHeading(heading: string): { name: string; unit?: string } {
  const [, name, square, round] = /^(.+?)(?:\s*\[([^[]*)\]|\s+\((.*)\))$/.exec(heading) ?? [];
  const bracketed = (square ?? round)?.replace(/^in /, "").trim();
  // In `x[1]` the brackets are a subscript.
  if (bracketed !== undefined && !/^[\d,\s]+$/.test(bracketed)) {
    return { name, unit: /^[-–]?$/.test(bracketed) ? undefined : bracketed };
  }
  // These forms also spell names, such as `x(t)`, `dx/dt` and `v_s`, so they count only with a unit that is known.
  const loose = [/^(.+?)\((.+)\)$/, /^(.+?)\s*\/\s*\((.+)\)$/, /^(.+?)\s*[/,]\s*(.+)$/, /^(.+)\s+in\s+(.+)$/];
  for (const form of [...loose, /^(.+)[_ ](.+)$/]) {
    const [, stem, unit] = form.exec(heading) ?? [];
    if (!stem || stem.endsWith("/") || stem === "der" || unit === "t" || isKnownUnit(heading)) continue;
    if (isKnownUnit(unit) && (loose.includes(form) || isTimeName(stem))) return { name: stem, unit };
  }
  // A column may be called by its unit alone, as in `minutes`.
  return { name: heading, unit: heading.length > 2 && isKnownUnit(heading) ? heading : undefined };
}
