// A worker that reads the user's files, since a large package takes seconds to unzip and pack.

import { archivedWorkspace, manifestAmong } from "../../../wasm-bindings/workspace/archive.ts";
import { fileFromBytes } from "../../../wasm-bindings/workspace/contents.ts";
import { isClutter, isLesson, isModel, isPackageFile, isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import { isLibraryFile, packLibrary } from "../../../wasm-bindings/workspace/library.ts";
import { inPackageOrder } from "../../../wasm-bindings/workspace/packages.ts";
import { type Workspace, WorkspaceError } from "../../../wasm-bindings/workspace/workspace.ts";
import { type Entries, listArchive, MAX_ARCHIVE_BYTES, readArchive } from "../../../wasm-bindings/workspace/zip.ts";
import type { Chosen } from "./files.ts";

export interface Order {
  /** A zip, or loose files. */
  source: Blob | Chosen;
  /** What to make of a package. Without it, the answer is only that there is one. */
  use?: "files" | "library";
}

export type Project = Pick<Workspace, "files" | "folders">;

export type Unpacked =
  | { workspace: Workspace }
  | { library: NonNullable<ReturnType<typeof packLibrary>> }
  | Project
  | { isPackage: true }
  | { fault: string };

function checkSize(files: Blob[]): void {
  if (files.reduce((size, file) => size + file.size, 0) <= MAX_ARCHIVE_BYTES) return;
  throw new WorkspaceError(`These files are past the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
}

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

async function open(
  source: Blob | Chosen,
): Promise<[string[], (wanted: (path: string) => boolean) => Promise<Entries>]> {
  if (source instanceof Blob) {
    checkSize([source]);
    const zip = await bytesOf(source);
    return [listArchive(zip, { folders: true }), async (wanted) => readArchive(zip, wanted)];
  }
  const kept = source.filter(([path]) => !isClutter(path));
  const read = async (wanted: (path: string) => boolean): Promise<Entries> => {
    const files = kept.filter(([path]) => wanted(path) && !path.endsWith("/"));
    checkSize(files.map(([, file]) => file));
    return new Map(await Promise.all(files.map(async ([path, file]) => [path, await bytesOf(file)] as const)));
  };
  return [kept.map(([path]) => path), read];
}

async function unpack({ source, use }: Order): Promise<Unpacked> {
  const [paths, read] = await open(source);
  if (use === "library") {
    const library = packLibrary(await read(isLibraryFile));
    return library ? { library } : { fault: "This is no library: it holds no package.mo." };
  }
  const isLoose = !(source instanceof Blob) && !paths.some((path) => path.includes("/"));
  const isDownload = manifestAmong(paths) !== undefined;
  if (!use && !isDownload && !isLoose && paths.some(isPackageFile)) return { isPackage: true };
  // Beside no model or lesson, only measured data is of any use.
  const entries = await read(
    isDownload || isLoose || paths.some(isModel) || paths.some(isLesson) ? () => true : isTable,
  );
  const workspace = archivedWorkspace(entries);
  if (workspace) return { workspace };
  const files = inPackageOrder(Array.from(entries, ([path, bytes]) => fileFromBytes(path, bytes)));
  const filled = new Set(
    paths.flatMap((path) => Array.from(path.matchAll(/\/(?!$)/g), ({ index }) => path.slice(0, index + 1))),
  );
  const folders = paths.filter((path) => path.endsWith("/") && !filled.has(path));
  return folders.length > 0 ? { files, folders } : { files };
}

self.onmessage = async ({ data }: MessageEvent<Order>): Promise<void> => {
  self.postMessage(await unpack(data).catch((error: Error): Unpacked => ({ fault: error.message })));
};
