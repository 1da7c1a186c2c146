// What each column of measured data means. What the file does not settle is left open, for the user to answer.
import type { Quantity } from "../../engine/names.ts";
import { displayUnits, isKnownUnit, recogniseUnit, typeset } from "../../units/display.ts";
import type { Curve, Reading } from "../../workspace/view.ts";
import { formNamed, formsOf, secondsOf, unwind } from "./clocks.ts";
import { isTimeName, plainName } from "./headings.ts";
import { type Column, type DecimalMark, numbersOf, type Table, valuesOf } from "./table.ts";

const MOST_PROPOSED_CURVES = 8;

/** Finds a variable of the model. */
export type Lookup = (name: string) => Quantity | undefined;

/** A field that is absent is a question. */
export interface Answer {
  /** `beside` compares it with the variable `twin`. */
  use?: "time" | "beside" | "alone" | "unused";
  twin?: string;
  /** A display unit, or the form of a clock. Empty takes the numbers as they are. */
  unit?: string;
}

export interface Choice {
  id: string;
  label: string;
}

/** Values are as written, in `unit`. */
export interface Series {
  time: Float64Array;
  values: Float64Array;
}

const choicesOf = (unit: string): Choice[] =>
  displayUnits(unit).map(({ name }) => ({ id: name, label: typeset(name) || "none" }));

/** `C` and `F` may be coulombs and farads, but are more often degrees. */
const isDegrees = (unit: string): boolean => /^\uFFFD?\s*[CF]$/.test(unit);

export function unitChoices(column: Column, { use, twin = "" }: Answer, lookup: Lookup): Choice[] {
  if (use === "time") return column.kind === "clock" ? formsOf(column.cells) : choicesOf("s");
  const modelUnit = use === "beside" ? lookup(twin)?.unit : undefined;
  if (modelUnit) return choicesOf(recogniseUnit(modelUnit).unit);
  const { unit = "" } = column;
  const { display } = recogniseUnit(unit);
  if (use === "beside") {
    // The model's numbers have no unit, so they may be in the file's or in SI.
    const converted = { id: display.name, label: `${typeset(display.name)}, converted to SI` };
    return [{ id: "", label: "as written" }, ...(display.scale !== 1 || display.offset !== 0 ? [converted] : [])];
  }
  if (unit.includes("\uFFFD")) {
    const signs = ["°", "µ", "Ω", "²", "³"].map((sign) => unit.replaceAll("\uFFFD", sign)).filter(isKnownUnit);
    return [...signs.map((each) => ({ id: each, label: each })), { id: "", label: "none" }];
  }
  const own = { id: display.name, label: typeset(display.name) || "none" };
  return isDegrees(unit) ? [{ id: `deg${unit.at(-1)}`, label: `°${unit.at(-1)}` }, own] : [own];
}

/** The unit that the column must have for this use, if only one fits. */
export function certainUnit(column: Column, answer: Answer, lookup: Lookup): string | undefined {
  const choices = unitChoices(column, answer, lookup);
  const { unit } = column;
  if (unit?.includes("\uFFFD")) return undefined;
  // Results of Modelica tools, this one's included, have a bare `time` in seconds.
  if (answer.use === "time" && column.kind === "numbers" && !unit && plainName(column.name) === "time") return "s";
  const isDecided = answer.use === "time" ? column.kind === "numbers" : !!lookup(answer.twin ?? "")?.unit;
  if (!unit || !isDecided) return choices.length === 1 ? choices[0].id : undefined;
  const { name } = recogniseUnit(unit).display;
  return choices.find(({ id }) => id === name || typeset(id) === unit)?.id;
}

function timeColumns({ columns }: Table): Column[] {
  const usable = columns.filter(({ kind }) => kind !== "text");
  const inTime = ({ unit = "" }: Column): boolean => recogniseUnit(unit).unit === "s";
  const inOtherUnit = (column: Column): boolean =>
    !!column.unit && (isKnownUnit(column.unit) || isDegrees(column.unit)) && !inTime(column);
  const named = usable.filter((column) => isTimeName(column.name) && !inOtherUnit(column));
  const first =
    named.find(({ kind }) => kind === "numbers") ??
    named[0] ??
    usable.find(inTime) ??
    usable.find(({ kind }) => kind === "clock") ??
    usable[0];
  // Several runs side by side each have their own.
  return usable.filter((column) => plainName(column.name) === plainName(first.name));
}

/** An answer for each column, as far as the file and the model settle it. */
export function propose(table: Table, lookup: Lookup): Answer[] {
  const times = timeColumns(table);
  let curves = 0;
  return table.columns.map((column): Answer => {
    const settled = (answer: Answer, read = column): Answer => ({ ...answer, unit: certainUnit(read, answer, lookup) });
    if (times.includes(column)) return settled({ use: "time" });
    if (column.kind !== "numbers" || ++curves > MOST_PROPOSED_CURVES) return { use: "unused" };
    if (lookup(column.heading)) return settled({ use: "beside", twin: column.heading }, { ...column, unit: undefined });
    const twin = plainName(column.name);
    if (lookup(twin)) return settled({ use: "beside", twin });
    // On an axis of its own any curve fills the chart, so it goes there unasked only in a unit that is understood.
    return column.unit && isKnownUnit(column.unit) && !isDegrees(column.unit) ? settled({ use: "alone" }) : {};
  });
}

export const isOpen = ({ use, unit }: Answer): boolean => use !== "unused" && (!use || unit === undefined);

/** Each column goes with the nearest time to its left, or else with the first. The answers must be complete. */
export function toCurves(table: Table, answers: Answer[], decimal: DecimalMark, file: string): Curve[] {
  return answers.flatMap(({ use, twin, unit = "" }, index) => {
    if (use !== "beside" && use !== "alone") return [];
    const before = answers.findLastIndex((answer, other) => other < index && answer.use === "time");
    const time = before >= 0 ? before : answers.findIndex((answer) => answer.use === "time");
    const { name, heading: column } = table.columns[index];
    const reading = {
      column,
      unit,
      twin,
      time: table.columns[time].heading,
      timeUnit: answers[time].unit ?? "",
      decimal,
    };
    return [{ name, file, reading }];
  });
}

/** In seconds. */
export function timesOf(table: Table, column: Column, unit: string, decimal: DecimalMark): Float64Array {
  const form = column.kind === "clock" ? formNamed(unit) : undefined;
  if (form)
    return unwind(
      valuesOf(table, column, (cell) => secondsOf(cell, form)),
      column.cells,
      form,
    );
  const { scale } = recogniseUnit(unit).display;
  return numbersOf(table, column, decimal).map((time) => time * scale);
}

/** Undefined if the table no longer has these headings. Throws for a cell that cannot be read. */
export function seriesOf(table: Table, reading: Omit<Reading, "unit">): Series | undefined {
  const [abscissa, column] = [reading.time, reading.column].map((wanted) =>
    table.columns.find(({ heading }) => heading === wanted),
  );
  if (!abscissa || !column) return undefined;
  const decimal = table.decimal ?? reading.decimal;
  const time = timesOf(table, abscissa, reading.timeUnit, decimal);
  const values = numbersOf(table, column, decimal);
  const order = Array.from(time.keys())
    .filter((row) => !Number.isNaN(time[row]))
    .sort((a, b) => time[a] - time[b]);
  const sorted = (all: Float64Array): Float64Array => Float64Array.from(order, (row) => all[row]);
  return { time: sorted(time), values: sorted(values) };
}

/**
 * For a curve that nobody has answered for, since it is older than its file's last edit or than the questions.
 * Times are taken as seconds, and a `unit` that is absent stands for the one that the axis shows.
 */
export function assumedReading(
  table: Table,
  name: string,
  lookup: Lookup,
): { reading: Omit<Reading, "unit">; unit?: string; certain: boolean } | undefined {
  const index = table.columns.findIndex((column) => column.name === name || column.heading === name);
  const answers = propose(table, lookup);
  const time = answers.findIndex(({ use }) => use === "time");
  if (index < 0 || index === time) return undefined;
  const { use, twin, unit } = answers[index];
  const abscissa = table.columns[time];
  const timeUnit = answers[time].unit ?? (abscissa.kind === "clock" ? formsOf(abscissa.cells).at(0)?.id : "s") ?? "";
  return {
    reading: { column: table.columns[index].heading, twin, time: abscissa.heading, timeUnit, decimal: "." },
    unit: use === "beside" ? unit : (unit ?? table.columns[index].unit),
    certain: unit !== undefined && answers[time].unit !== undefined && table.decimal !== undefined,
  };
}
