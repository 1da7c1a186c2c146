// An opened link or example is stored only once it is changed, and then under a new id, so it overwrites nothing.
// The history entry names the stored workspace, which gives each tab its own and makes Reload and Back work.
import { effect, signal, untracked } from "@preact/signals";
import type { Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { notify } from "../ui/Notices.tsx";
import { asLooking, workCount } from "../workspace/history.ts";
import { loadWorkspace, name, workspace } from "../workspace/state.ts";
import { database, describeStorageFault, type SavedWorkspace } from "./database.ts";
import { askToKeep, checkKept } from "./keeping.ts";
import { newId, readRecord, type Stored, writeRecord } from "./records.ts";

interface Slot {
  stored: Stored;
  /** What was last loaded or handed over to be written. */
  known: Workspace;
  /** That holds work which is not written yet. */
  hasWork: boolean;
}

export const saveState = signal<"untouched" | "saving" | "saved" | "failed">("untouched");

/** Work that is not in the workspace yet, as in Live. The function puts it there. */
export const unfinished = signal<(() => Promise<void>) | undefined>();

let slot: Slot | undefined;
const unsaved = new Set<Slot>();
/** Back or Forward has moved to another history entry, which a write still under way must not claim. */
let navigated = false;
let writing: Promise<void> | undefined;

export function currentId(): string | undefined {
  return slot?.stored.id;
}

/** Shows a workspace that is not stored. With `keep` it is stored at once, as for the user's own files. */
export function openFresh(fresh: Workspace, keep = false): void {
  const place = open(fresh, { id: newId(), revision: 0, files: [] });
  if (keep) save(place, place.known, true);
}

export async function openSaved(id: string): Promise<void> {
  const record = await readRecord(id);
  if (!record) throw new Error("That workspace was deleted in another tab.");
  open(record.workspace, record.stored);
  markHistory(id);
  void checkKept();
}

function open(next: Workspace, stored: Stored): Slot {
  slot = undefined;
  navigated = false;
  loadWorkspace(next);
  slot = { stored, known: workspace.peek(), hasWork: false };
  saveState.value = stored.revision > 0 ? "saved" : "untouched";
  return slot;
}

/** A tab that the user returns to takes up what was done in another, so that work goes on from there. */
async function catchUp(): Promise<void> {
  await writing;
  const place = slot;
  if (!place?.stored.revision || place.hasWork || document.hidden) return;
  const { stored } = place;
  const record = await readRecord(stored.id, stored.revision).catch(() => undefined);
  if (!record || unfinished.peek() || slot !== place || place.hasWork || place.stored !== stored || writing) return;
  const { file, source, controls, hidden } = place.known.view;
  open({ ...record.workspace, view: { ...record.workspace.view, file, source, controls, hidden } }, record.stored);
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
  // That is a change, but it belongs to the history entry that Back or Forward may have left already.
  const hasLeft = navigated;
  await unfinished.peek()?.();
  navigated ||= hasLeft;
  await writing;
  if (saveState.peek() === "failed" && slot) save(slot, workspace.peek(), false);
  await writing;
  return (
    saveState.peek() !== "failed" || confirm("The open workspace could not be saved. Leave it, and lose your changes?")
  );
}

function save(place: Slot, changed: Workspace, isWork: boolean): void {
  if (place.known.files !== changed.files) void askToKeep();
  else if (isWork && place.stored.revision === 0) void checkKept();
  place.known = changed;
  place.hasWork ||= isWork;
  unsaved.add(place);
  if (saveState.peek() !== "failed") saveState.value = "saving";
  writing ??= writeAll();
}

async function writeAll(): Promise<void> {
  let failed = false;
  // A change made during a write joins this loop, whether or not that write succeeds.
  for (const place of unsaved) {
    unsaved.delete(place);
    failed = await write(place).then(() => false, report);
  }
  writing = undefined;
  if (!failed) saveState.value = slot?.stored.revision ? "saved" : "untouched";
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

async function write(place: Slot): Promise<void> {
  const { stored, known, hasWork } = place;
  place.hasWork = false;
  try {
    place.stored = await writeRecord(stored, known, hasWork);
  } catch (error) {
    place.hasWork ||= hasWork;
    throw error;
  }
  if (place !== slot) return;
  if (!navigated) markHistory(place.stored.id);
  if (place.stored.id === stored.id) return;
  asLooking(() => {
    name.value = `${known.name} (copy)`;
  });
  notify("This workspace was also changed in another tab. Both versions are kept: this tab now has a copy.");
}

export function startAutosave(): void {
  let counted = workCount.peek();
  effect(() => {
    const [changed, isWork] = [workspace.value, workCount.value !== counted];
    counted = workCount.value;
    const place = slot;
    if (!place || (changed === place.known && !isWork)) return;
    navigated = false;
    // Looking around in an example is not yet worth a place in the list.
    if (isWork || saveState.peek() !== "untouched") untracked(() => save(place, changed, isWork));
  });
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("popstate", () => {
    navigated = true;
  });
  addEventListener("beforeunload", (event) => {
    if (unfinished.peek() || ["failed", "saving"].includes(saveState.peek())) event.preventDefault();
  });
}
