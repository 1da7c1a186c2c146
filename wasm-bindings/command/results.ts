// The files that a run leaves, other than its CSV.
import { lstatSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { diagnostic } from "../api/errors.ts";
import type { Diagnostic, Run } from "../api/index.ts";
import { type Options, usageError } from "./arguments.ts";
import { refuseIfRead, writeOutput } from "./disk.ts";

const CHUNK_BYTES = 8e6;

/** In chunks, since the engine may have no room for a whole file beside its run. */
export function* matChunks(run: Run, { variable, even }: Options): Generator<Uint8Array> {
  yield run.mat(variable, { to: 1, even });
  for (let [from, count] = [1, 16]; ; ) {
    const chunk = run.mat(variable, { from, to: from + count, even });
    if (chunk.length === 0) return;
    yield chunk;
    from += count;
    count = Math.ceil((count * CHUNK_BYTES) / chunk.length);
  }
}

/** The names on the way to a file. None can lead out of a folder, or into a hidden one. */
function namesOf(path: string): string[] {
  return path
    .split(/[/\\:]/)
    .map((name) => name.replace(/^\.+/, "").replace(/\p{Cc}/gu, "_"))
    .filter((name) => name !== "");
}

const shown = (path: string): string => JSON.stringify(path);

/** A link could lead out of the folder, so only plain folders and files may be on the way. */
function placeFor(path: string, folder: string): string {
  const names = namesOf(path);
  if (names.length === 0) throw usageError(`the model wrote ${shown(path)}, which is no name for a file`);
  let place = folder;
  for (const [index, name] of names.entries()) {
    place = join(place, name);
    const existing = lstatSync(place, { throwIfNoEntry: false });
    const isLast = index === names.length - 1;
    if (existing && !(isLast ? existing.isFile() : existing.isDirectory()))
      throw usageError(
        `cannot write the model's ${shown(path)}: ${place} is not a plain ${isLast ? "file" : "folder"}`,
      );
  }
  refuseIfRead(place);
  return place;
}

async function saveAll(files: ReturnType<Run["files"]>, folder: string, options: Options): Promise<Diagnostic[]> {
  const placed = files.map((file) => ({ ...file, place: placeFor(file.path, folder) }));
  const taken = new Set([options.output, options.stats].flatMap((path) => (path ? resolve(path) : [])));
  for (const { path, place } of placed) {
    if (taken.has(resolve(place))) throw usageError(`the model's ${shown(path)} would overwrite ${place}`);
    taken.add(resolve(place));
  }
  for (const { place, bytes } of placed) {
    mkdirSync(dirname(place), { recursive: true });
    await writeOutput(place, [bytes]);
  }
  return placed
    .filter(({ path, place }) => join(folder, path) !== place)
    .map(({ path, place }) => diagnostic("note", "run", "written-files", `the model's ${shown(path)} is in ${place}`));
}

/** Writes the model's own files into the folder of `--files`, or else only names them. Gives its notes. */
export async function saveModelFiles(run: Run, options: Options): Promise<Diagnostic[]> {
  const files = run.files();
  if (files.length === 0) return [];
  if (options.files === undefined) {
    const names = files.map(({ path }) => shown(path)).join(", ");
    return [diagnostic("note", "run", "written-files", `the model wrote ${names}; give --files DIR to save that`)];
  }
  try {
    return await saveAll(files, options.files, options);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? usageError(`cannot write into ${options.files}: ${message}`) : error;
  }
}
