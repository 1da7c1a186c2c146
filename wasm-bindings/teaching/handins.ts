// Hand-ins as they come, and the table of their marks.
import Papa from "papaparse";
import { archivedWorkspace } from "../workspace/archive.ts";
import { fileFromBytes } from "../workspace/contents.ts";
import { inPackageOrder } from "../workspace/packages.ts";
import { createWorkspace, type Workspace } from "../workspace/workspace.ts";
import type { Entries } from "../workspace/zip.ts";
import { type Assignment, type Mark, markHandin, possiblePoints } from "./marking.ts";
import { reasonOf, type Simulate } from "./trial.ts";

export interface Handin {
  /** Absent for a link, which is known by the name of its workspace. */
  name?: string;
  open(): Promise<Workspace>;
}

export interface Row extends Mark {
  name: string;
}

/** A download, or else just the files. */
export function workspaceAmong(entries: Entries, name: string): Workspace {
  const files = (): Workspace["files"] => inPackageOrder(Array.from(entries, (entry) => fileFromBytes(...entry)));
  return archivedWorkspace(entries) ?? createWorkspace({ name, files: files() });
}

/** One that cannot be opened gets a row too. `position` counts from 0. */
export async function rowOf(
  assignment: Assignment,
  handin: Handin,
  position: number,
  simulate: Simulate,
): Promise<Row> {
  try {
    const { name, files } = await handin.open();
    return { name: handin.name ?? name, ...(await markHandin(assignment, files, simulate)) };
  } catch (error) {
    const name = handin.name ?? `Hand-in ${position + 1}`;
    return { name, points: 0, earned: assignment.tasks.map(() => 0), reasons: [reasonOf(error)] };
  }
}

/** Text that a spreadsheet would take for a formula gets an apostrophe before it. */
export function marksAsCsv({ tasks }: Assignment, rows: Row[]): string {
  const heading = ["handin", "points", "possible", ...tasks.map(({ title }) => title), "reasons"];
  const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ");
  const data = rows.map(({ name, points, earned, reasons }) => [
    oneLine(name),
    points,
    possiblePoints(tasks),
    ...earned,
    oneLine(reasons.join(" | ")),
  ]);
  // Where the list separator is a semicolon, one outside quotes would begin a cell.
  const quotes = (cell: unknown): boolean => String(cell).includes(";");
  return `${Papa.unparse([heading, ...data], { escapeFormulae: /^\s*[=+\-@]/, quotes, newline: "\n" })}\n`;
}
