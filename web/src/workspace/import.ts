// Decides what the user's files are: a downloaded workspace, a library, models, or measured data.
import {
  archivedWorkspace,
  type Entries,
  MAX_ARCHIVE_BYTES,
  readArchive,
} from "../../../wasm-bindings/workspace/archive.ts";
import { isLibraryFile, packLibrary } from "../../../wasm-bindings/workspace/library.ts";
import { createWorkspace, decodeText, WorkspaceError } from "../../../wasm-bindings/workspace/workspace.ts";
import { addLibrary } from "../libraries/store.ts";
import { isTable, overlayTable } from "../plots/overlay.ts";
import { saveState } from "../storage/autosave.ts";
import { type Chosen, openWorkspace } from "./open.ts";
import { addFile, example } from "./state.ts";

/** A package folder with more files than this is used as a library, since so many tabs would serve nobody. */
const MAX_TABS = 40;

const isModel = (path: string): boolean => /\.(mo|jl|ngpc)$/i.test(path);
const isWanted = (path: string): boolean =>
  isModel(path) || isLibraryFile(path) || isTable(path) || /(^|\/)orrery\.json$/.test(path);

export async function importFiles(chosen: Chosen, apart: boolean): Promise<void> {
  const zips = chosen.filter(([path]) => /^[^/]*\.zip$/i.test(path));
  const loose = chosen.filter(([path]) => isWanted(path) && !/(^|\/)\./.test(path));
  if ([...zips, ...loose].reduce((size, [, file]) => size + file.size, 0) > MAX_ARCHIVE_BYTES) {
    throw new WorkspaceError(`These files are past the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
  }
  const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  for (const [path, file] of zips)
    await importEntries(path, readArchive(await bytesOf(file), isWanted), { zipped: true, apart: true });
  if (loose.length === 0 && zips.length > 0) return;
  const entries = await Promise.all(loose.map(async ([path, file]) => [path, await bytesOf(file)] as const));
  await importEntries((loose[0] ?? chosen[0])?.[0].split("/")[0] ?? "The folder", new Map(entries), {
    zipped: false,
    apart,
  });
}

async function importEntries(
  origin: string,
  entries: Entries,
  { zipped, apart }: { zipped: boolean; apart: boolean },
): Promise<void> {
  const downloaded = archivedWorkspace(entries);
  if (downloaded) return openWorkspace(downloaded, { keep: true });

  const paths = [...entries.keys()].sort();
  const library = zipped || paths.filter(isModel).length > MAX_TABS ? packLibrary(entries) : undefined;
  if (library) return addLibrary(library, library.zip.buffer);

  const read = (path: string) => ({ path, text: decodeText(path, entries.get(path) ?? new Uint8Array()) });
  const [models, tables] = [paths.filter(isModel).map(read), paths.filter(isTable).map(read)];
  if (models.length + tables.length === 0) {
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
    const workspace = createWorkspace({ name: origin.replace(/\.(mo|zip)$/i, ""), files: [...models, ...tables] });
    return openWorkspace(workspace, { keep: true });
  }
  for (const { path, text } of models) addFile(path, text);
  for (const { path, text } of tables) overlayTable(path, text);
}
