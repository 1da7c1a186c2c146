// Downloads a release of a library, and picks its packages out of the zip.
import { folderOf, isPackageFile, nameOf } from "../workspace/kinds.ts";
import { isLibraryFile } from "../workspace/library.ts";
import { mentionsOf } from "../workspace/mentions.ts";
import { readCapped, WorkspaceError } from "../workspace/workspace.ts";
import { type Entries, listArchive, MAX_ARCHIVE_BYTES, readArchive } from "../workspace/zip.ts";
import { usageError } from "./arguments.ts";

async function download(address: string): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new WorkspaceError(`the server answered with status ${response.status}`);
  }
  let size = 0;
  const progress = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      size += chunk.length;
      if (process.stderr.isTTY) process.stderr.write(`\r${(size / 2 ** 20).toFixed(1)} MB`);
      controller.enqueue(chunk);
    },
  });
  try {
    const zip = await readCapped(response.body.pipeThrough(progress), MAX_ARCHIVE_BYTES, "It");
    return new Uint8Array(await zip.arrayBuffer());
  } catch (error) {
    throw error instanceof WorkspaceError ? error : new WorkspaceError("the download was cut short");
  } finally {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}

/** The outermost file in the zip that defines a top-level class. Its folder may be named after the repository. */
function definitionOf(zip: Uint8Array, name: string): string | undefined {
  const paths = listArchive(zip).filter(isLibraryFile);
  const packages = new Set(paths.filter(isPackageFile).map(folderOf));
  const candidates = new Set(
    paths.filter((path) => {
      const folder = folderOf(path);
      if (isPackageFile(path)) return folder === "" || !packages.has(folderOf(folder.slice(0, -1)));
      return !packages.has(folder) && nameOf(path).replace(/ .*(?=\.mo$)/, "") === `${name}.mo`;
    }),
  );
  return [...readArchive(zip, (path) => candidates.has(path))]
    .filter(([path, bytes]) => {
      const { within, outermost } = mentionsOf({ path, text: new TextDecoder().decode(bytes) });
      return within === "" && outermost[0] === name;
    })
    .map(([path]) => path)
    .sort((a, b) => a.split("/").length - b.split("/").length)[0];
}

/** A top-level class, with its files as they are to lie in the Modelica folder. */
export interface Unpacked {
  name: string;
  /** Its folder or file there. */
  entry: string;
  text: string;
  files: Entries;
}

function unpack(zip: Uint8Array, name: string, version: string): Unpacked | undefined {
  const own = definitionOf(zip, name);
  if (own === undefined) return undefined;
  const folder = isPackageFile(own) ? folderOf(own) : undefined;
  const entry = `${name} ${version}${folder === undefined ? ".mo" : ""}`;
  const found = readArchive(zip, (path) =>
    folder === undefined ? path === own : path.startsWith(folder) && isLibraryFile(path),
  );
  const place = (path: string): string => (folder === undefined ? entry : `${entry}/${path.slice(folder.length)}`);
  const files = new Map(Array.from(found, ([path, bytes]) => [place(path), bytes]));
  return { name, entry, text: new TextDecoder().decode(found.get(own)), files };
}

/** The library `name` comes first, then those of the `others` that the zip holds. Nothing is written yet. */
export async function fetchRelease(
  address: string,
  version: string,
  name: string,
  others: string[],
): Promise<Unpacked[]> {
  try {
    const zip = await download(address);
    const main = unpack(zip, name, version);
    if (!main) throw new WorkspaceError(`the zip holds no library called ${name}`);
    return [main, ...others.flatMap((other) => unpack(zip, other, version) ?? [])];
  } catch (error) {
    // `fetch` keeps the reason, such as an unknown host, in the cause.
    const { cause } = error as { cause?: NodeJS.ErrnoException };
    const reason = error instanceof WorkspaceError ? error.message : cause && (cause.message || cause.code);
    if (!reason) throw error;
    throw usageError(
      `cannot get ${name} ${version} from ${address}: ${reason.replace(/\.$/, "")}. Nothing was installed.`,
    );
  }
}
