// Brings in the user's files: a downloaded workspace, a library, models, or measured data.

import { isModel, isNamedIn, isTable, isZip } from "../../../wasm-bindings/workspace/kinds.ts";
import { createWorkspace, decodeText, WorkspaceError } from "../../../wasm-bindings/workspace/workspace.ts";
import { overlayTable } from "../plots/overlay.ts";
import { saveState } from "../storage/autosave.ts";
import { addLibrary } from "../storage/libraries.ts";
import { notifyWhile } from "../ui/Notices.tsx";
import { addFile, example, sources } from "../workspace/state.ts";
import type { Chosen } from "./files.ts";
import { openWorkspace } from "./open.ts";
import type { Unpacked } from "./unpack.ts";

export async function importFiles(chosen: Chosen, apart: boolean): Promise<void> {
  const zips = chosen.filter(([path]) => isZip(path) && !path.includes("/"));
  for (const [path, file] of zips) await importOne(path, file, true);
  const loose = chosen.filter((entry) => !zips.includes(entry));
  const [first] =
    loose.find(([path]) => isModel(path) || isTable(path)) ?? (zips.length > 0 ? [] : (loose[0] ?? ["The folder"]));
  if (first) await importOne(first.split("/")[0], loose, apart);
}

function unpack(source: Blob | Chosen): Promise<Unpacked> {
  const worker = new Worker(new URL("./unpack.ts", import.meta.url), { type: "module" });
  worker.postMessage(source);
  return new Promise<Unpacked>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ fault: "The files could not be read. Check the connection and try again." });
  }).finally(() => worker.terminate());
}

async function importOne(origin: string, source: Blob | Chosen, apart: boolean): Promise<void> {
  const unpacked = await notifyWhile(`Reading ${origin}…`, unpack(source));
  if ("fault" in unpacked) throw new WorkspaceError(unpacked.fault);
  if ("workspace" in unpacked) return openWorkspace(unpacked.workspace, { keep: true });
  if ("library" in unpacked) return addLibrary(unpacked.library, unpacked.library.zip.buffer);

  const { entries } = unpacked;
  const paths = [...entries.keys()].sort();
  const read = (path: string) => ({ path, text: decodeText(path, entries.get(path) ?? new Uint8Array()) });
  // One degree sign from Excel must not cost a whole file of data. The import step asks for that unit.
  const readData = (path: string) => ({ path, text: new TextDecoder().decode(entries.get(path)) });
  const [models, tables] = [paths.filter(isModel).map(read), paths.filter(isTable).map(readData)];
  // A text file may be anything, so it is taken only as a model's table.
  const readers = [...models, ...sources.value];
  const texts = paths.filter((path) => /\.txt$/i.test(path) && isNamedIn(readers, path)).map(read);
  if (models.length + tables.length + texts.length === 0) {
    throw new WorkspaceError(
      `${origin} holds nothing to open. Orrery reads .mo, .jl, .ngpc and .csv files, folders and zips.`,
    );
  }
  // Single files join the user's own work; otherwise they get a workspace to themselves.
  const joins =
    !apart &&
    !paths.some((path) => path.includes("/")) &&
    example.value === undefined &&
    saveState.value !== "untouched";
  if (models.length > 0 && !joins) {
    const workspace = createWorkspace({
      name: isModel(origin) || isZip(origin) ? origin.replace(/\.\w+$/, "") : origin,
      files: [...models, ...tables, ...texts],
    });
    return openWorkspace(workspace, { keep: true });
  }
  for (const { path, text } of [...models, ...texts]) addFile(path, text);
  for (const { path, text } of tables) overlayTable(path, text);
}
