// An opened link or example is stored only once it is changed, and then under a new id, so it overwrites nothing.
// The history entry names the stored workspace, which gives each tab its own and makes Reload and Back work.
import { effect, signal } from "@preact/signals";
import { FORMAT, parseWorkspace, type Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { notify } from "../ui/Notices.tsx";
import { loadWorkspace, name, workspace } from "../workspace/state.ts";
import { askToKeep, committed, database, describeStorageFault, type SavedWorkspace } from "./database.ts";

/** Where a workspace is stored; revision 0 is not stored yet. */
interface Slot {
  id: string;
  revision: number;
  /** What was last loaded or written. */
  known?: Workspace;
}

export const saveState = signal<"untouched" | "saving" | "saved" | "failed">("untouched");

let slot: Slot | undefined;
const unsaved = new Map<Slot, Workspace>();
/** Back or Forward has moved to another history entry, which a write still under way must not claim. */
let navigated = false;
let writing: Promise<void> | undefined;

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function currentId(): string | undefined {
  return slot?.id;
}

/** Shows a workspace that is not stored. With `keep` it is stored at once, as for the user's own files. */
export function openFresh(fresh: Workspace, keep = false): void {
  open(fresh, { id: newId(), revision: 0 });
  if (keep && slot) save(slot, workspace.peek());
}

export function openSaved(saved: SavedWorkspace): void {
  open(parseWorkspace(saved.format, saved.workspace), { id: saved.id, revision: saved.revision });
  markHistory(saved.id);
}

function open(next: Workspace, place: Slot): void {
  slot = undefined;
  navigated = false;
  loadWorkspace(next);
  slot = { ...place, known: workspace.peek() };
  saveState.value = place.revision > 0 ? "saved" : "untouched";
}

function markHistory(id: string): void {
  if (history.state?.workspace !== id) history.replaceState({ workspace: id }, "", location.pathname);
}

/** Newest first; empty when storage is blocked. */
export async function savedWorkspaces(): Promise<SavedWorkspace[]> {
  await writing;
  const all = await database()
    .then((db) => db.getAll("workspaces"))
    .catch(() => []);
  return all.sort((a, b) => b.saved - a.saved);
}

/** Waits until every change is written. If that fails even at a second try, the user decides. */
export async function mayLeave(): Promise<boolean> {
  await writing;
  if (saveState.peek() === "failed" && slot) save(slot, workspace.peek());
  await writing;
  return (
    saveState.peek() !== "failed" || confirm("The open workspace could not be saved. Leave it, and lose your changes?")
  );
}

function save(place: Slot, changed: Workspace): void {
  if (place.known?.files !== changed.files) askToKeep();
  place.known = changed;
  unsaved.set(place, changed);
  if (saveState.peek() !== "failed") saveState.value = "saving";
  writing ??= writeAll();
}

async function writeAll(): Promise<void> {
  let failed = false;
  // A change made during a write joins this loop, whether or not that write succeeds.
  for (const [place, changed] of unsaved) {
    unsaved.delete(place);
    failed = await write(place, changed).then(() => false, report);
  }
  writing = undefined;
  if (!failed) saveState.value = slot?.revision ? "saved" : "untouched";
}

/** The alert lasts as long as the failure. */
let withdraw: (() => void) | undefined;
saveState.subscribe((state) => state === "saved" && withdraw?.());

function report(error: unknown): true {
  if (saveState.peek() !== "failed") {
    const cause = describeStorageFault(error);
    withdraw = notify(`Your work is not being saved: ${cause}. Download the workspace or copy its link.`, {
      alert: true,
    });
  }
  saveState.value = "failed";
  return true;
}

async function write(place: Slot, changed: Workspace): Promise<void> {
  const transaction = (await database()).transaction("workspaces", "readwrite");
  const record = await committed(transaction, put());
  const forked = record.id !== place.id;
  place.id = record.id;
  place.revision = record.revision;
  if (place !== slot) return;
  if (!navigated) markHistory(place.id);
  if (forked) {
    name.value = `${changed.name} (copy)`;
    notify("This workspace was also changed in another tab. Both versions are kept: this tab now has a copy.");
  }

  async function put(): Promise<SavedWorkspace> {
    const stored = await transaction.store.get(place.id);
    const id = stored && stored.revision !== place.revision ? newId() : place.id;
    const next = { id, revision: place.revision + 1, saved: Date.now(), format: FORMAT, workspace: changed };
    await transaction.store.put(next);
    return next;
  }
}

/** Looking around in an example is not yet work worth a place in the list. */
function isWork(before: Workspace, after: Workspace): boolean {
  const fields = ["name", "files", "settings", "parameters", "libraries"] as const;
  const views = ["charts", "pins", "sweep"];
  return (
    fields.some((field) => before[field] !== after[field]) ||
    views.some((field) => before.view[field] !== after.view[field])
  );
}

export function startAutosave(): void {
  effect(() => {
    const changed = workspace.value;
    if (!slot?.known || changed === slot.known) return;
    navigated = false;
    if (saveState.peek() !== "untouched" || isWork(slot.known, changed)) save(slot, changed);
  });
  addEventListener("popstate", () => {
    navigated = true;
  });
  addEventListener("beforeunload", (event) => {
    if (saveState.peek() === "failed" || saveState.peek() === "saving") event.preventDefault();
  });
}
