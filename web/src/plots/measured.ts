// Measured data from a CSV file as spreadsheets save it.
import Papa from "papaparse";
import { fromDisplay, recogniseUnit } from "../units/display.ts";

export interface MeasuredColumn {
  name: string;
  /** The SI unit, when the heading names a unit. Without one, values are taken to be in the axis's unit. */
  unit?: string;
  /** NaN where a cell is empty. */
  values: Float64Array;
}

export interface Measurements {
  time: Float64Array;
  columns: MeasuredColumn[];
}

interface Row {
  line: number;
  cells: string[];
}

const NUMBER_LIKE = /^[+\-−]?[.,]?\d[\d.,'’\s]*(e[+\-−]?\d+)?$/i;
const MISSING = /^(|-|–|#?n\/?a|nan|null)$/i;

const isNumeric = (cell: string): boolean => NUMBER_LIKE.test(cell);

/** Throws an Error that names the line and the cause. */
export function readMeasurements(text: string): Measurements {
  const { rows, delimiter } = split(text);
  const first = rows.findIndex(isDataRow);
  if (first < 0) throw new Error("found no rows with a time and a value, both as numbers");
  const data = rows.slice(first, rows.findLastIndex(isDataRow) + 1);
  const width = data.reduce((most, row) => Math.max(most, row.cells.findLastIndex((cell) => cell !== "") + 1), 0);
  const mark = decimalMark(data, delimiter);

  const above = rows.slice(0, first);
  // Rows before the first reading may hold a time alone.
  while (above.at(-1)?.cells.every((cell) => isNumeric(cell) || MISSING.test(cell))) above.pop();
  const units = above.length > 1 && isUnitRow(above[above.length - 1]) ? above.pop() : undefined;
  const headings = above.at(-1);
  if (headings && headings.cells.length > 1 && headings.cells.length < width) {
    const row = data.find(({ cells }) => cells[width - 1]);
    throw new Error(`line ${row?.line} has more cells than there are headings; is a decimal comma splitting numbers?`);
  }

  const columns: MeasuredColumn[] = [];
  for (let index = 0; index < width; index++) {
    if (!data.some((row) => isNumeric(row.cells[index] ?? ""))) continue;
    const heading = (headings && headings.cells.length > 1 && headings.cells[index]) || `column ${index + 1}`;
    const column = readColumn(heading, units?.cells[index], data, index, mark);
    if (columns.some(({ name }) => name === column.name)) column.name += ` (column ${index + 1})`;
    columns.push(column);
  }
  const abscissa = timeColumn(columns, headings?.cells ?? [], data[0].cells);
  const order = Array.from(abscissa.values.keys())
    .filter((row) => !Number.isNaN(abscissa.values[row]))
    .sort((a, b) => abscissa.values[a] - abscissa.values[b]);
  const sorted = (values: Float64Array): Float64Array => Float64Array.from(order, (row) => values[row]);
  return {
    time: sorted(abscissa.values),
    columns: columns.filter((c) => c !== abscissa).map((column) => ({ ...column, values: sorted(column.values) })),
  };
}

function timeColumn(columns: MeasuredColumn[], headings: string[], firstRow: string[]): MeasuredColumn {
  const named = columns.filter(({ name }) => name === "t" || /^time$/i.test(name));
  const found = named.find(({ unit = "s" }) => unit === "s") ?? columns.find(({ unit }) => unit === "s");
  if (found) return found;
  const clock = firstRow.findIndex(
    (cell, index) =>
      !isNumeric(cell) && (/^(time|date)/i.test(headings[index] ?? "") || /\d:\d\d|\d{4}-\d\d-\d\d/.test(cell)),
  );
  if (clock >= 0) {
    throw new Error(`the column "${headings[clock] || clock + 1}" must hold numbers, such as seconds since the start`);
  }
  const [first] = [...named, ...columns];
  if (first.unit === undefined) return first;
  throw new Error(
    `the column "${first.name}" is read as time, so its unit must be s, ms, min, h or d, not ${first.unit}`,
  );
}

function isDataRow(row: Row): boolean {
  return row.cells.filter(isNumeric).length >= 2;
}

function isUnitRow(row: Row): boolean {
  const bare = row.cells.map((cell) => /^[[(](.*)[\])]$/.exec(cell)?.[1]);
  return bare.some((unit) => unit !== undefined) || row.cells.some((cell) => recogniseUnit(cell).unit === "s");
}

/** Title rows and decimal commas mislead Papa's own guess, so take the delimiter that yields most rows of numbers. */
function split(text: string): { rows: Row[]; delimiter: string } {
  const attempts = ["\t", ";", ",", "|"].map((delimiter) => {
    const rows = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter })
      .data.map((cells, index) => ({
        line: index + 1,
        cells: cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")),
      }))
      .filter(({ cells }) => cells.some((cell) => cell !== "") && !/^#(?!N\/A)/.test(cells[0]));
    return { rows, delimiter, score: rows.filter(isDataRow).length };
  });
  const best = Math.max(...attempts.map(({ score }) => score));
  return attempts.find(({ score }) => score >= best / 2) ?? attempts[0];
}

function decimalMark(data: Row[], delimiter: string): string {
  let doubtful: { cell: string; line: number } | undefined;
  for (const { cells, line } of data) {
    for (const cell of cells.filter(isNumeric)) {
      const marks = cell.match(/[.,]/g);
      if (!marks) continue;
      const last = marks[marks.length - 1];
      if (marks.length > 1) return marks[0] === last ? (last === "." ? "," : ".") : last;
      if (!/^[+\-−]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) return last;
      if (delimiter === ";" || cell.includes(",")) doubtful ??= { cell, line };
    }
  }
  if (!doubtful) return ".";
  throw new Error(
    `line ${doubtful.line}: ${doubtful.cell} could have decimals or a thousands separator; save it with another number of decimals`,
  );
}

function readColumn(
  heading: string,
  unitCell: string | undefined,
  data: Row[],
  index: number,
  mark: string,
): MeasuredColumn {
  const [, name, written] =
    /^(.+?)(?:\s*\[(.*)\]|\s+\((.*)\))$/.exec(heading)?.filter((part) => part !== undefined) ?? [];
  // In `x[1]` the brackets are a subscript.
  const named = written !== undefined && !/^[\d,\s]+$/.test(written);
  const unitText = named ? written : unitCell?.replace(/^[[(]|[\])]$/g, "");
  const recognised = unitText && !MISSING.test(unitText) ? recogniseUnit(unitText) : undefined;
  const group = mark === "." ? "," : "\\.";
  const form = new RegExp(
    `^[+-]?(\\d*|\\d{1,3}([${group}'’\\s]\\d{2,3})*[${group}'’\\s]\\d{3})([${mark}]\\d*)?(e[+-]?\\d+)?$`,
    "i",
  );
  const values = Float64Array.from(data, ({ cells, line }) => {
    const cell = (cells[index] ?? "").replaceAll("−", "-");
    if (MISSING.test(cell) || cell === heading) return Number.NaN;
    if (!form.test(cell))
      throw new Error(`line ${line}: "${cell}" in the column "${heading}" is not a number like the others`);
    const value = Number(cell.replace(new RegExp(`[${group}'’\\s]`, "g"), "").replace(",", "."));
    return recognised ? fromDisplay(value, recognised.display) : value;
  });
  return { name: named ? name : heading, unit: recognised?.unit, values };
}
