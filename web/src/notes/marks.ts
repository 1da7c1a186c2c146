// The hand-ins that were given to the page, and their marks. They last until another workspace is opened.
import { signal } from "@preact/signals";
import { type Handin, type Row, rowOf, workspaceAmong } from "../../../wasm-bindings/teaching/handins.ts";
import type { Assignment } from "../../../wasm-bindings/teaching/marking.ts";
import { isClutter, isZip } from "../../../wasm-bindings/workspace/kinds.ts";
import { decodeLink } from "../../../wasm-bindings/workspace/link.ts";
import { type Workspace, WorkspaceError } from "../../../wasm-bindings/workspace/workspace.ts";
import { MAX_ARCHIVE_BYTES, readArchive } from "../../../wasm-bindings/workspace/zip.ts";
import type { Chosen } from "../opening/files.ts";
import { opened } from "../workspace/state.ts";
import { TrialQueue } from "./trials.ts";

export const handins = signal<Handin[]>([]);
/** For the first of the hand-ins, as marked by the assignment whose files are `by`. */
export const marks = signal<{ by?: string; rows: Row[] }>({ rows: [] });
opened.subscribe(() => {
  handins.value = [];
  marks.value = { rows: [] };
});

const trials = new TrialQueue();

async function read(name: string, files: Chosen): Promise<Workspace> {
  if (files.reduce((size, [, file]) => size + file.size, 0) > MAX_ARCHIVE_BYTES) {
    throw new WorkspaceError(`These files are past the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
  }
  const entries = new Map<string, Uint8Array>();
  for (const [path, file] of files)
    entries.set(path.slice(path.indexOf("/") + 1), new Uint8Array(await file.arrayBuffer()));
  const zip = files[0][0] === name && isZip(name) && entries.get(name);
  return workspaceAmong(zip ? readArchive(zip) : entries, name);
}

/** Each file and each folder is one hand-in. */
export function addFiles(chosen: Chosen): void {
  const groups: { name: string; files: Chosen }[] = [];
  for (const entry of chosen.filter(([path]) => !isClutter(path))) {
    const [name, inside] = entry[0].split("/");
    const group = inside !== undefined && groups.find((each) => each.name === name);
    if (group) group.files.push(entry);
    else groups.push({ name, files: [entry] });
  }
  handins.value = [...handins.value, ...groups.map(({ name, files }) => ({ name, open: () => read(name, files) }))];
}

export function addLinks(text: string): number {
  const links = text.match(/#v\d[^#]*/g) ?? [];
  handins.value = [...handins.value, ...links.map((link) => ({ open: () => decodeLink(link) }))];
  return links.length;
}

/** Marks those that have no row yet, or all of them if the assignment has changed. */
export async function markRest(assignment: Assignment, wanted: () => boolean): Promise<void> {
  const by = JSON.stringify(assignment.files);
  if (marks.peek().by !== by) marks.value = { by, rows: [] };
  for (let next = marks.peek().rows.length; next < handins.peek().length; next++) {
    const row = await rowOf(assignment, handins.peek()[next], next, trials.simulator(wanted));
    if (!wanted()) return;
    marks.value = { by, rows: [...marks.peek().rows, row] };
  }
}
