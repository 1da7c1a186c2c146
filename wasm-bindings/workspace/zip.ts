// Reads a zip, and refuses what cannot be read truly.
import { gzipSync, type UnzipFileInfo, unzipSync } from "fflate";
import { isClutter } from "./kinds.ts";
import { WorkspaceError } from "./workspace.ts";

/** The most that the wanted entries of a zip may expand to. */
export const MAX_ARCHIVE_BYTES = 512 * 2 ** 20;

/** File contents by relative path. */
export type Entries = Map<string, Uint8Array>;

/** The zip format's numbers for "stored" and for Deflate. */
const METHODS = [0, 8];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** What fflate does not tell about each entry, in the order in which it visits them (APPNOTE 4.3.12 to 4.3.16). */
function* directoryOf(zip: Uint8Array): Generator<{ locked: boolean; checksum: number }, never> {
  const view = viewOf(zip);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  let end = zip.length - 22;
  while (long(end) !== 0x06054b50) end--;
  const isZip64 = end >= 20 && long(end - 20) === 0x07064b50;
  let at = isZip64 ? long(long(end - 12) + 48) : long(end + 16);
  for (; ; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    yield { locked: (short(at + 8) & 1) === 1, checksum: long(at + 16) };
  }
}

/** fflate gives its CRC-32 only as part of a gzip file, eight bytes from the end. */
function checksumOf(bytes: Uint8Array): number {
  const wrapped = gzipSync(bytes, { level: 0 });
  return viewOf(wrapped).getUint32(wrapped.length - 8, true);
}

/** Expands the entries that `wanted` accepts, leaving out folders and clutter. A zip that we packed is `trusted`. */
export function readArchive(zip: Uint8Array, wanted = (_path: string) => true, { trusted = false } = {}): Entries {
  const slashed = (name: string): string => name.replaceAll("\\", "/").replace(/^\.\//, "");
  const directory = directoryOf(zip);
  const checksums = new Map<string, number>();
  let size = 0;
  const filter = ({ name, originalSize, compression }: UnzipFileInfo): boolean => {
    const { locked, checksum } = directory.next().value;
    const path = slashed(name);
    if (/^\/|^\w:|(^|\/)\.\.(\/|$)/.test(path)) throw new WorkspaceError(`The zip entry ${name} leaves its folder.`);
    if (/^$|\/$/.test(path) || isClutter(path) || !wanted(path)) return false;
    if (locked) throw new WorkspaceError("This zip is locked with a password. Unpack it, and open the folder.");
    if (!METHODS.includes(compression)) {
      throw new WorkspaceError(`The zip entry ${name} is not compressed with Deflate. Zip it again.`);
    }
    size += originalSize;
    if (size > MAX_ARCHIVE_BYTES) {
      throw new WorkspaceError(`This zip expands to more than the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
    }
    checksums.set(name, checksum);
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(zip, { filter }));
    const damaged = trusted ? undefined : entries.find(([name, bytes]) => checksumOf(bytes) !== checksums.get(name));
    if (damaged) throw new WorkspaceError(`This zip file is damaged: ${damaged[0]} does not match its checksum.`);
    return new Map(entries.map(([name, bytes]) => [slashed(name), bytes]));
  } catch (error) {
    throw error instanceof WorkspaceError ? error : new WorkspaceError("This zip file is damaged or incomplete.");
  }
}

/** The paths in a zip, with nothing expanded. */
export function listArchive(zip: Uint8Array): string[] {
  const paths: string[] = [];
  readArchive(zip, (path) => paths.push(path) === 0);
  return paths;
}
