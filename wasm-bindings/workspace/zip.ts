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

/** A number too large for its field is all ones, and stands in Zip64's extra field instead (APPNOTE 4.5.3). */
function headerOf(view: DataView, listed: number): number {
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  const isElsewhere = (field: number): boolean => long(listed + field) === 0xffffffff;
  if (!isElsewhere(42)) return long(listed + 42);
  let extra = listed + 46 + short(listed + 28);
  while (short(extra) !== 1) extra += 4 + short(extra + 2);
  return long(extra + 4 + 8 * [20, 24].filter(isElsewhere).length);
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
    yield {
      locked: (flags & 1) === 1,
      isUtf8: (flags & 0x800) !== 0,
      checksum: long(at + 16),
      header: headerOf(view, at),
    };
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

/** Any fault that is not yet worded is one of the bytes. */
function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof WorkspaceError ? error : new WorkspaceError("This zip file is damaged or incomplete.");
  }
}

/** One entry's bytes, which follow its local header (APPNOTE 4.3.7). */
function expand(zip: Uint8Array, entry: UnzipFileInfo, { header, checksum }: Listing, trusted: boolean): Uint8Array {
  const view = viewOf(zip);
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  const stored = zip.subarray(start, start + entry.size);
  const bytes =
    entry.compression === 0 ? new Uint8Array(stored) : inflateSync(stored, { out: new Uint8Array(entry.originalSize) });
  if (trusted || checksumOf(bytes) === checksum) return bytes;
  throw new WorkspaceError(`This zip file is damaged: ${entry.name} does not match its checksum.`);
}

/**
 * For each entry that `wanted` accepts, other than folders and clutter, a function that expands it alone. A zip that we
 * packed is `trusted`.
 */
export function indexArchive(
  zip: Uint8Array,
  wanted = (_path: string) => true,
  { trusted = false } = {},
): Map<string, () => Uint8Array> {
  const directory = directoryOf(zip);
  const index = new Map<string, () => Uint8Array>();
  let size = 0;
  const filter = (entry: UnzipFileInfo): boolean => {
    const { name, originalSize, compression } = entry;
    const listing = directory.next().value;
    const path = pathOf(name, listing.isUtf8);
    if (/^\/|^\w:|(^|\/)\.\.(\/|$)/.test(path)) throw new WorkspaceError(`The zip entry ${name} leaves its folder.`);
    if (path === "" || isClutter(path) || !wanted(path) || path.endsWith("/")) return false;
    if (listing.locked) throw new WorkspaceError("This zip is locked with a password. Unpack it, and open the folder.");
    if (!METHODS.includes(compression)) {
      throw new WorkspaceError(`The zip entry ${name} is not compressed with Deflate. Zip it again.`);
    }
    size += originalSize;
    if (size > MAX_ARCHIVE_BYTES) {
      throw new WorkspaceError(`This zip expands to more than the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
    }
    index.set(path, () => reading(() => expand(zip, entry, listing, trusted)));
    return false;
  };
  reading(() => unzipSync(zip, { filter }));
  return index;
}

/** The same, with all of them expanded. */
export function readArchive(...request: Parameters<typeof indexArchive>): Entries {
  return new Map(Array.from(indexArchive(...request), ([path, expanded]) => [path, expanded()]));
}

/** The paths in a zip, with nothing expanded. With `folders`, also those that end in a slash. */
export function listArchive(zip: Uint8Array, { folders = false } = {}): string[] {
  const paths: string[] = [];
  readArchive(zip, (path) => paths.push(path) === 0);
  return folders ? paths : paths.filter((path) => !path.endsWith("/"));
}
