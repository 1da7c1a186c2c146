// The user's files, as they are picked or dropped.
import { isClutter } from "../../../wasm-bindings/workspace/kinds.ts";
import { notifyError } from "../ui/Notices.tsx";

/** Files by relative path. One that ends in a slash stands for an empty folder. */
export type Chosen = [path: string, file: Blob][];

export interface Intent {
  /** Keeps models out of the open workspace. */
  apart?: boolean;
  /** The user has said already what a package is for. */
  asLibrary?: boolean;
}

let diverted: ((chosen: Chosen) => void) | undefined;

/** Gives the files that are picked or dropped to `take` instead of opening them, until the result is called. */
export function divertFiles(take: (chosen: Chosen) => void): () => void {
  diverted = take;
  return () => {
    diverted = undefined;
  };
}

export async function openFiles(chosen: Chosen | Promise<Chosen>, intent: Intent = {}): Promise<void> {
  try {
    if (diverted) return diverted(await chosen);
    const [files, { importFiles }] = await Promise.all([chosen, import("./import.ts")]);
    await importFiles(files, intent);
  } catch (error) {
    notifyError(error);
  }
}

/** `accept` lists extensions, or is "folder". */
export function pickFiles(
  accept = ".mo,.jl,.ngpc,.zip,.csv,.tsv,.txt,.mat,.dat,.mos,.c,.h,.stl,.obj,.gltf,.glb,.dxf,.bin,.md,.png,.jpg,.jpeg,.gif,.webp,.svg",
  intent: Intent = {},
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  Object.assign(input, accept === "folder" ? { webkitdirectory: true } : { accept });
  input.onchange = () =>
    openFiles(
      Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]),
      intent,
    );
  input.click();
}

async function walk(entry: FileSystemEntry): Promise<Chosen> {
  if (isClutter(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.length > 0 ? found : [[`${entry.fullPath.slice(1)}/`, new Blob()]];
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
      const asLibrary = event.target instanceof Element && event.target.closest("[data-takes=library]") !== null;
      void openFiles(
        Promise.all(parts).then((lists) => lists.flat()),
        { asLibrary },
      );
    };
    addEventListener(type, handle, true);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) listen(type);
}
