// Reads a zip, and refuses what cannot be read truly.
import { gzipSync, inflateSync, strToU8, type UnzipFileInfo, unzipSync } from "fflate";
import { isClutter } from "./kinds.ts";
import { WorkspaceError } from "./workspace.ts";

/** The most that the wanted entries of a zip may expand to. */
export const MAX_ARCHIVE_BYTES = 512 * 2 ** 20;

/** File contents by relative path. */
export type Entries = Map<string, Uint8Array>;

/** The zip format's numbers for "stored" and for Deflate. */
const METHODS = [0, 8];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

interface Listing {
  locked: boolean;
  isUtf8: boolean;
  checksum: number;
  /** Where its local header begins. */
  header: number;
}

/** What fflate does not tell about each entry, in the order in which it visits them (APPNOTE 4.3.12 to 4.3.16). */
function* directoryOf(zip: Uint8Array): Generator<Listing, never> {
  const view = viewOf(zip);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  let end = zip.length - 22;
  while (long(end) !== 0x06054b50) end--;
  const isZip64 = end >= 20 && long(end - 20) === 0x07064b50;
  let at = isZip64 ? long(long(end - 12) + 48) : long(end + 16);
  for (; ; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    const flags = short(at + 8);
    yield { locked: (flags & 1) === 1, isUtf8: (flags & 0x800) !== 0, checksum: long(at + 16), header: long(at + 42) };
  }
}

/** fflate gives its CRC-32 only as part of a gzip file, eight bytes from the end. */
function checksumOf(bytes: Uint8Array): number {
  const wrapped = gzipSync(bytes, { level: 0 });
  return viewOf(wrapped).getUint32(wrapped.length - 8, true);
}

/** macOS writes names as UTF-8 without marking them so, and fflate then gives one character for each byte. */
function pathOf(name: string, isUtf8: boolean): string {
  const decoded = isUtf8 ? name : new TextDecoder().decode(strToU8(name, true));
  return (decoded.includes("\ufffd") ? name : decoded).replaceAll("\\", "/").replace(/^\.\//, "");
}

/** Expands the entries that `wanted` accepts, leaving out folders and clutter. A zip that we packed is `trusted`. */
export function readArchive(zip: Uint8Array, wanted = (_path: string) => true, { trusted = false } = {}): Entries {
  const directory = directoryOf(zip);
  const listed = new Map<string, { path: string; checksum: number }>();
  let size = 0;
  const filter = ({ name, originalSize, compression }: UnzipFileInfo): boolean => {
    const { locked, isUtf8, checksum } = directory.next().value;
    const path = pathOf(name, isUtf8);
    if (/^\/|^\w:|(^|\/)\.\.(\/|$)/.test(path)) throw new WorkspaceError(`The zip entry ${name} leaves its folder.`);
    if (path === "" || isClutter(path) || !wanted(path) || path.endsWith("/")) return false;
    if (locked) throw new WorkspaceError("This zip is locked with a password. Unpack it, and open the folder.");
    if (!METHODS.includes(compression)) {
      throw new WorkspaceError(`The zip entry ${name} is not compressed with Deflate. Zip it again.`);
    }
    size += originalSize;
    if (size > MAX_ARCHIVE_BYTES) {
      throw new WorkspaceError(`This zip expands to more than the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
    }
    listed.set(name, { path, checksum });
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(zip, { filter }));
    const damaged = trusted
      ? undefined
      : entries.find(([name, bytes]) => checksumOf(bytes) !== listed.get(name)?.checksum);
    if (damaged) throw new WorkspaceError(`This zip file is damaged: ${damaged[0]} does not match its checksum.`);
    return new Map(entries.map(([name, bytes]) => [listed.get(name)?.path ?? name, bytes]));
  } catch (error) {
    throw error instanceof WorkspaceError ? error : new WorkspaceError("This zip file is damaged or incomplete.");
  }
}

/** The paths in a zip, with nothing expanded. With `folders`, also those that end in a slash. */
export function listArchive(zip: Uint8Array, { folders = false } = {}): string[] {
  const paths: string[] = [];
  readArchive(zip, (path) => paths.push(path) === 0);
  return folders ? paths : paths.filter((path) => !path.endsWith("/"));
}

/** For a zip that we packed: by path, a function that expands that file alone (APPNOTE 4.3.7). */
export function indexArchive(zip: Uint8Array): Map<string, () => Uint8Array> {
  const [directory, view] = [directoryOf(zip), viewOf(zip)];
  const index = new Map<string, () => Uint8Array>();
  const filter = ({ name, size, originalSize, compression }: UnzipFileInfo): boolean => {
    const { isUtf8, header } = directory.next().value;
    if (name.endsWith("/")) return false;
    index.set(pathOf(name, isUtf8), () => {
      const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
      const stored = zip.subarray(start, start + size);
      return compression === 0 ? stored : inflateSync(stored, { out: new Uint8Array(originalSize) });
    });
    return false;
  };
  unzipSync(zip, { filter });
  return index;
}
