import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { FileSystem } from "../api/index.ts";
import { type Options, usageError } from "./arguments.ts";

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

const filesRead = new Set<string>();

export const disk: FileSystem = {
  read(path) {
    const bytes = orAbsent(path, () => fs.readFileSync(path));
    if (bytes) filesRead.add(path);
    return bytes;
  },
  list: (folder) =>
    (orAbsent(folder, () => fs.readdirSync(folder || ".", { withFileTypes: true })) ?? [])
      .filter(({ name }) => !name.startsWith("."))
      .map((entry) => {
        const opens = entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory();
        return opens ? `${entry.name}/` : entry.name;
      }),
};

/** The same for every name of one file, links included. */
function identityOf(path: string): string | undefined {
  const status = orAbsent(path, () => fs.statSync(path, { bigint: true }));
  return status?.isFile() ? `${status.dev} ${status.ino}` : undefined;
}

export function refuseIfRead(output: string | undefined): void {
  const identity = output === undefined ? undefined : identityOf(output);
  if (identity && [...filesRead].some((path) => identityOf(path) === identity)) {
    throw usageError(`${output} is an input of this command, and would be overwritten; write to another file`);
  }
}

/** The endings that promise a format. Any other, such as `.txt` or `.out`, takes whatever is written. */
const FORMATS =
  /\.(c|csv|fmu|h5|hdf5|html|jl|json|mat|mo|ngpc|np[yz]|ods|parquet|pdf|png|svg|tex|tsv|wasm|xlsx?|xml|zip)$/i;

export const isMatFile = (path = ""): boolean => /\.mat$/i.test(path);

function endingWritten(command: string, { json, latex, output }: Options): string {
  if (command === "simulate" && isMatFile(output)) return ".mat";
  if (["spectrum", "sample", "map", "sensitivity"].includes(command) && !json) return ".csv";
  if (json) return ".json";
  if (latex) return ".tex";
  return command === "simulate" || command === "mark" ? ".csv" : command === "export" ? ".mo" : ".txt";
}

/** Before any work is done, refuses a file name that promises another format than would be written. */
export function checkOutputs(command: string, options: Options): void {
  const { output, stats } = options;
  const outputs = [
    [output, command, endingWritten(command, options)],
    [stats, "--stats", ".json"],
  ];
  for (const [path = "", writer, ending] of outputs) {
    const promised = FORMATS.exec(path)?.[0].toLowerCase() ?? ending;
    if (promised === ending) continue;
    throw usageError(`cannot write ${path}: ${writer} writes a ${ending} file, not a ${promised} file`);
  }
  if (options.files !== undefined && (options.files === "" || identityOf(options.files))) {
    throw usageError(`--files takes a folder, which "${options.files}" is not`);
  }
  if (output && stats && resolve(output) === resolve(stats) && !output.startsWith("/dev/")) {
    throw usageError(`--output and --stats both name ${output}`);
  }
}

async function print(parts: Iterable<string | Uint8Array>): Promise<void> {
  // Each write is told of its own failure.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  for (const part of parts) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((written) =>
      process.stdout.write(part, written),
    );
    // A reader such as `head` may stop early.
    if (error?.code === "EPIPE") process.exit();
    if (error) throw usageError(`cannot write the output: ${error.message}`);
  }
}

export const printLine = (text: string): Promise<void> => print([`${text}\n`]);

/** Writes to a file, which stays as it was unless all goes well, or else to standard output. */
export async function writeOutput(path: string | undefined, parts: Iterable<string | Uint8Array>): Promise<void> {
  if (path === undefined) return print(parts);
  // A table may have been read only during the run.
  refuseIfRead(path);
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
