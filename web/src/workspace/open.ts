// The ways into a workspace: the address, the list of saved ones, and the user's files.
import { decodeLink } from "../../../wasm-bindings/workspace/link.ts";
import { createWorkspace, type Workspace } from "../../../wasm-bindings/workspace/workspace.ts";
import { phonePage } from "../app/preferences.ts";
import { reveal } from "../editor/navigation.ts";
import { exampleWorkspace, OPENING, withExampleFiles } from "../gallery/examples.ts";
import { mayLeave, openFresh, openSaved, savedWorkspaces } from "../storage/autosave.ts";
import type { SavedWorkspace } from "../storage/database.ts";
import { notifyError } from "../ui/Notices.tsx";
import { opened, view } from "./state.ts";

const BLANK = `model Untitled "Describe your model here"
  parameter Real k = 1 "Rate of decay";
  Real x(start = 1, fixed = true);
equation
  der(x) = -k*x;
  annotation(experiment(StopTime = 5));
end Untitled;
`;

export function blankDiagram(): Workspace {
  return createWorkspace({
    files: [{ path: "Untitled.mo", text: "model Untitled\nend Untitled;\n" }],
    view: { source: "diagram" },
  });
}

export function blankWorkspace(): Workspace {
  return createWorkspace({ files: [{ path: "Untitled.mo", text: BLANK }] });
}

/** `keep` stores it at once; `fragment` lets Reload and Back find it while it is not stored. */
export async function openWorkspace(workspace: Workspace, { keep = false, fragment = "" } = {}): Promise<void> {
  if (!(await mayLeave())) return;
  history.pushState(null, "", location.pathname + (fragment && `#${fragment}`));
  openFresh(workspace, keep);
}

/** Opens a blank workspace, ready to be typed or drawn in. */
export async function startFrom(blank: Workspace): Promise<void> {
  const before = opened.value;
  await openWorkspace(blank, { keep: true });
  if (opened.value === before) return;
  phonePage.value = "model";
  if (view.source.value === "code") reveal({ file: blank.files[0].path, line: 1, column: 1 });
}

export async function reopenWorkspace(saved: SavedWorkspace): Promise<void> {
  if (!(await mayLeave())) return;
  history.pushState(null, "", location.pathname);
  try {
    openSaved(saved);
  } catch (error) {
    notifyError(error);
  }
}

export async function linkedWorkspace(): Promise<Workspace | undefined> {
  return location.hash.length > 1 ? withExampleFiles(await decodeLink(location.hash)) : undefined;
}

/** A link if there is one; else this tab's workspace, the one last worked on, or the opening example. */
export async function openAddress(): Promise<void> {
  if (!(await mayLeave())) return;
  try {
    const linked = await linkedWorkspace();
    if (linked) return openFresh(linked);
    const saved = await savedWorkspaces();
    const last =
      saved.find(({ id }) => id === history.state?.workspace) ?? (history.state?.example ? undefined : saved[0]);
    if (last) return openSaved(last);
  } catch (error) {
    notifyError(error);
    if (opened.value > 0) return;
  }
  if (!location.hash) history.replaceState({ example: true }, "");
  openFresh(exampleWorkspace(OPENING));
}

/** Files by relative path. */
export type Chosen = [path: string, file: Blob][];

/** `apart` keeps models out of the open workspace. */
export async function openFiles(chosen: Chosen | Promise<Chosen>, { apart = false } = {}): Promise<void> {
  try {
    const [files, { importFiles }] = await Promise.all([chosen, import("./import.ts")]);
    await importFiles(files, apart);
  } catch (error) {
    notifyError(error);
  }
}

/** `accept` lists extensions, or is "folder". */
export function pickFiles(accept = ".mo,.jl,.ngpc,.zip,.csv,.tsv"): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  Object.assign(input, accept === "folder" ? { webkitdirectory: true } : { accept });
  input.onchange = () =>
    openFiles(Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]));
  input.click();
}

async function walk(entry: FileSystemEntry): Promise<Chosen> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(walk))).flat());
  }
}

export function acceptDrops(): void {
  const listen = (type: "dragover" | "dragleave" | "drop"): void => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      // Items can be read only during the event.
      const parts = Array.from(event.dataTransfer.items, (item): Chosen | Promise<Chosen> => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? walk(entry) : file ? [[file.name, file]] : [];
      });
      void openFiles(Promise.all(parts).then((lists) => lists.flat()));
    };
    addEventListener(type, handle, true);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) listen(type);
}
