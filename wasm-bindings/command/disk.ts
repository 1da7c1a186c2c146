import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { FileSystem } from "../api/index.ts";
import { usageError } from "./arguments.ts";

/** Both this folder and the bundle's are two below the package's root. */
export const PACKAGE_ROOT = join(import.meta.dirname, "../..");

function orAbsent<Result>(path: string, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR" || code === "EISDIR") return undefined;
    throw usageError(`cannot read ${path}: ${message}`);
  }
}

export function isFolder(path: string): boolean {
  return orAbsent(path, () => fs.statSync(path).isDirectory()) ?? false;
}

export const disk: FileSystem = {
  read: (path) => orAbsent(path, () => fs.readFileSync(path)),
  list: (folder) =>
    (orAbsent(folder, () => fs.readdirSync(folder || ".", { withFileTypes: true })) ?? [])
      .filter(({ name }) => !name.startsWith("."))
      .map((entry) => {
        const opens = entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory();
        return opens ? `${entry.name}/` : entry.name;
      }),
};

/** Writes to a file, which stays as it was unless all goes well, or else to standard output. */
export async function writeOutput(path: string | undefined, parts: Iterable<string>): Promise<void> {
  if (path === undefined) {
    for (const part of parts) await new Promise((written) => process.stdout.write(part, written));
    return;
  }
  // A device or a pipe cannot be replaced, and a link must keep its target.
  const existing = orAbsent(path, () => fs.statSync(path));
  const target = existing?.isFile() ? fs.realpathSync(path) : path;
  const draft = existing?.isFile() === false ? target : join(dirname(target), `.${basename(target)}.${process.pid}`);
  try {
    const file = fs.openSync(draft, "w", existing?.mode);
    try {
      for (const part of parts) fs.writeFileSync(file, part);
    } finally {
      fs.closeSync(file);
    }
    if (draft !== target) fs.renameSync(draft, target);
  } catch (error) {
    if (draft !== target && fs.existsSync(draft)) fs.rmSync(draft);
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? usageError(`cannot write ${path}: ${message.split(",")[0]}`) : error;
  }
}
