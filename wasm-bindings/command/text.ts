// Numbers and tables for people to read.

export const figure = (value: number): string => String(Number(value.toPrecision(7)));

/** Indented, with the columns aligned; nothing if there are no rows. */
export function section(title: string, rows: string[][]): string[] {
  if (!rows[0]?.length) return [];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return [title, ...rows.map((row) => `  ${line(row).trimEnd()}`), ""];
}
