// The columns of a CSV file as spreadsheets and loggers save it. What they mean is left to reading.ts.
import Papa from "papaparse";
import { isKnownUnit, recogniseUnit } from "../../units/display.ts";
import { isClock } from "./clocks.ts";
import { isTimeName, splitHeading } from "./headings.ts";

export type DecimalMark = "." | ",";

export interface Column {
  /** As written, with the unit from any row below it. No two are alike. */
  heading: string;
  name: string;
  /** As written. */
  unit?: string;
  kind: "numbers" | "clock" | "text";
  /** Empty where a value is missing. */
  cells: string[];
}

export interface Table {
  columns: Column[];
  /** For each row, its line in the file. */
  lines: number[];
  /** Absent if no number settles it; `doubt` is then one that reads both ways. */
  decimal?: DecimalMark;
  doubt?: string;
}

interface Row {
  line: number;
  cells: string[];
}

const NUMBER_LIKE = /^[+\-−]?[.,]?\d[\d.,'’\s]*(e[+\-−]?\d+)?$/i;
const DOTTED_DATE = /^\d\d?\.\d\d?\.(\d\d|\d{4})$/;
/** A spreadsheet's errors, such as `#DIV/0!`, begin with the same sign. */
const COMMENT = /^#(?!N\/A$|NV$|[\p{Lu}\d/¡¿]+[!?]$)/u;
const MISSING = /^(|-+|–|#?n\/?a|nan|null)$/i;

const isNumeric = (cell: string): boolean => NUMBER_LIKE.test(cell) && !DOTTED_DATE.test(cell);
const isValue = (cell: string): boolean => isNumeric(cell) || isClock(cell);
const isDataRow = ({ cells }: Row): boolean => cells.some(isNumeric) && cells.filter(isValue).length >= 2;
const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== "") + 1;

/** Beside the data, a row may hold a time alone, or a value that must be refused rather than passed over. */
function continues(row: Row | undefined, neighbour: Row): boolean {
  if (!row?.cells.some(isValue)) return false;
  const written = row.cells.filter((cell) => !MISSING.test(cell));
  return (
    isValue(row.cells[0]) || (widthOf(row) === widthOf(neighbour) && written.every((cell) => /^#|^\W*\d/.test(cell)))
  );
}

/** Throws an Error that names the line and the cause. */
export function readTable(text: string): Table {
  if (text.includes("\0")) throw new Error("this is not UTF-8 text (UTF-16, perhaps); save it as CSV in UTF-8");
  const { rows, delimiter } = split(text);
  let first = rows.findIndex(isDataRow);
  if (first < 0) throw new Error("found no rows with a time and a value, both as numbers");
  let last = rows.findLastIndex(isDataRow);
  while (continues(rows[first - 1], rows[first])) first--;
  while (continues(rows[last + 1], rows[last])) last++;
  const above = rows.slice(0, first);
  const units = above.length > 1 && isUnitRow(above[above.length - 1]) ? above.pop()?.cells : undefined;
  const headings = (above.at(-1)?.cells.length ?? 0) > 1 ? above.at(-1)?.cells : undefined;
  const repeats = (row: Row): boolean => [headings, units].some((cells) => String(cells) === String(row.cells));
  const data = rows.slice(first, last + 1).filter((row) => !repeats(row));

  const width = data.reduce((most, row) => Math.max(most, widthOf(row)), 0);
  if (headings && headings.length < width) {
    const row = data.find(({ cells }) => cells[width - 1]);
    throw new Error(`line ${row?.line} has more cells than there are headings; is a decimal comma splitting numbers?`);
  }
  const columns: Column[] = [];
  for (let index = 0; index < width; index++) {
    const cells = data.map((row) => (MISSING.test(row.cells[index] ?? "") ? "" : row.cells[index]));
    if (cells.every((cell) => cell === "")) continue;
    const column = columnOf(headings?.[index] || `column ${index + 1}`, units?.[index] ?? "", cells);
    if (columns.some(({ name }) => name === column.name)) {
      column.name += ` (column ${index + 1})`;
      column.heading += ` (column ${index + 1})`;
    }
    columns.push(column);
  }
  return { columns, lines: data.map(({ line }) => line), ...decimalMark(columns, delimiter) };
}

function columnOf(title: string, unitCell: string, cells: string[]): Column {
  const written = cells.filter((cell) => cell !== "").length;
  const mostly = (test: (cell: string) => boolean): boolean => cells.filter(test).length >= written / 2;
  const kind = mostly(isNumeric) ? "numbers" : mostly(isClock) ? "clock" : "text";
  const below = unitCell.replace(/^[[(]|[\])]$/g, "");
  const heading = MISSING.test(below) || splitHeading(title).unit === below ? title : `${title} [${below}]`;
  return { heading, ...splitHeading(heading), kind, cells };
}

function isUnitRow({ cells }: Row): boolean {
  if (cells.some((cell) => /^[[(].*[\])]$/.test(cell))) return true;
  // Headings such as `t` could be units too.
  if (cells.some(isTimeName)) return false;
  return (
    cells.some((cell) => recogniseUnit(cell).unit === "s") ||
    cells.every((cell) => MISSING.test(cell) || isKnownUnit(cell))
  );
}

/** Title rows and decimal commas mislead Papa's own guess, so take the delimiter that yields most rows of numbers. */
function split(text: string): { rows: Row[]; delimiter: string } {
  const attempts = ["\t", ";", ",", "|"].map((delimiter) => {
    const rows = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter })
      .data.map((cells, index) => ({
        line: index + 1,
        cells: cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")),
      }))
      .filter(({ cells }) => cells.some((cell) => cell !== "") && !COMMENT.test(cells[0]));
    return { rows, delimiter, score: rows.filter(isDataRow).length };
  });
  const best = Math.max(...attempts.map(({ score }) => score));
  return attempts.find(({ score }) => score >= best / 2) ?? attempts[0];
}

function decimalMark(columns: Column[], delimiter: string): Pick<Table, "decimal" | "doubt"> {
  let doubt: string | undefined;
  for (const { cells } of columns.filter(({ kind }) => kind === "numbers")) {
    for (const cell of cells.filter(isNumeric)) {
      const marks = cell.match(/[.,]/g) as DecimalMark[] | null;
      if (!marks) continue;
      const last = marks[marks.length - 1];
      if (marks.length > 1) return { decimal: marks[0] === last ? (last === "." ? "," : ".") : last };
      if (!/^[+\-−]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) return { decimal: last };
      if (delimiter === ";" || cell.includes(",")) doubt ??= cell;
    }
  }
  return doubt ? { doubt } : { decimal: "." };
}

/** NaN where a cell is empty. Throws for one that `read` does not take. */
export function valuesOf(table: Table, column: Column, read: (cell: string) => number | undefined): Float64Array {
  return Float64Array.from(column.cells, (cell, row) => {
    const value = cell === "" ? Number.NaN : read(cell);
    if (value !== undefined) return value;
    const noun = column.kind === "clock" ? "time" : "number";
    throw new Error(
      `line ${table.lines[row]}: "${cell}" in the column "${column.name}" is not a ${noun} like the others`,
    );
  });
}

export function numbersOf(table: Table, column: Column, mark: DecimalMark): Float64Array {
  const group = `[${mark === "." ? "," : "."}'’\\s]`;
  const form = new RegExp(`^[+-]?(\\d*|\\d{1,3}(${group}\\d{2,3})*${group}\\d{3})([${mark}]\\d*)?(e[+-]?\\d+)?$`, "i");
  const groups = new RegExp(group, "g");
  return valuesOf(table, column, (written) => {
    const cell = written.replaceAll("−", "-");
    return form.test(cell) && isNumeric(cell) ? Number(cell.replace(groups, "").replace(",", ".")) : undefined;
  });
}
