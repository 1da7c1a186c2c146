// A worker that decides what the user's files are, since a large library takes seconds to unzip and pack.

import {
  archivedWorkspace,
  type Entries,
  MAX_ARCHIVE_BYTES,
  readArchive,
} from "../../../wasm-bindings/workspace/archive.ts";
import { isModel, isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import { isLibraryFile, packLibrary } from "../../../wasm-bindings/workspace/library.ts";
import { type Workspace, WorkspaceError } from "../../../wasm-bindings/workspace/workspace.ts";
import type { Chosen } from "./files.ts";

export type Unpacked =
  | { workspace: Workspace }
  | { library: NonNullable<ReturnType<typeof packLibrary>> }
  | { entries: Entries }
  | { fault: string };

/** A package folder with more files than this is used as a library, since so many tabs would serve nobody. */
const MAX_TABS = 40;

const isWanted = (path: string): boolean =>
  (isModel(path) || isLibraryFile(path) || isTable(path) || /(^|\/)orrery\.json$/.test(path)) && !/(^|\/)\./.test(path);

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

/** Takes a zip, or loose files. */
async function unpack(source: Blob | Chosen): Promise<Unpacked> {
  const zipped = source instanceof Blob;
  const files: Chosen = zipped ? [["", source]] : source.filter(([path]) => isWanted(path));
  if (files.reduce((size, [, file]) => size + file.size, 0) > MAX_ARCHIVE_BYTES) {
    throw new WorkspaceError(`These files are past the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
  }
  const entries = zipped
    ? readArchive(await bytesOf(source), isWanted)
    : new Map(await Promise.all(files.map(async ([path, file]) => [path, await bytesOf(file)] as const)));
  const workspace = archivedWorkspace(entries);
  if (workspace) return { workspace };
  const library = zipped || [...entries.keys()].filter(isModel).length > MAX_TABS ? packLibrary(entries) : undefined;
  return library ? { library } : { entries };
}

self.onmessage = async ({ data }: MessageEvent<Blob | Chosen>): Promise<void> => {
  self.postMessage(await unpack(data).catch((error: Error): Unpacked => ({ fault: error.message })));
};
