// Reads a folder, a zip, a link or one file as a whole workspace.
import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { workspaceAmong } from "../teaching/handins.ts";
import { isClutter } from "../workspace/kinds.ts";
import { decodeLink } from "../workspace/link.ts";
import { type Workspace, WorkspaceError } from "../workspace/workspace.ts";
import { type Entries, MAX_ARCHIVE_BYTES, readArchive } from "../workspace/zip.ts";
import { disk, isFolder } from "./disk.ts";
import { existingPath, isLink, isZipFile, readZip } from "./inputs.ts";

/** Symbolic links are passed over, since one in a hand-in could lead to the solution. */
function pathsUnder(root: string, folder = ""): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (isClutter(path)) return [];
    return entry.isDirectory() ? pathsUnder(root, `${path}/`) : entry.isFile() ? [path] : [];
  });
}

export function entriesUnder(root: string): Entries {
  const paths = pathsUnder(root).sort();
  if (paths.reduce((size, path) => size + statSync(join(root, path)).size, 0) > MAX_ARCHIVE_BYTES) {
    throw new WorkspaceError(`These files are past the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
  }
  return new Map(paths.map((path) => [path, readZip(join(root, path))]));
}

export async function readWorkspace(given: string): Promise<Workspace> {
  if (isLink(given)) return decodeLink(given);
  const path = existingPath(given);
  const name = basename(resolve(path));
  if (isFolder(path)) return workspaceAmong(entriesUnder(path), name);
  const bytes = disk.read(path) ?? new Uint8Array();
  return workspaceAmong(isZipFile(path) ? readArchive(bytes) : new Map([[name, bytes]]), name);
}
