// A downloaded workspace is a zip of its files, with everything else in `orrery.json`.
import { strFromU8, strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { decodeText, FORMAT, parseWorkspace, type Workspace, WorkspaceError } from "./workspace.ts";

const MANIFEST = "orrery.json";
/** The zip format's numbers for "stored" and for Deflate. */
const METHODS = [0, 8];

/** The most that the wanted entries of a zip may expand to. */
export const MAX_ARCHIVE_BYTES = 512 * 2 ** 20;

/** File contents by relative path. */
export type Entries = Map<string, Uint8Array>;

/** A link may call a file anything, but in a zip it must stay in its folder, be visible, and have its own name. */
function entryName(path: string, taken: Set<string>): string {
  const parts = path
    .toWellFormed()
    .replace(/^(\w):/, "$1_")
    .split(/[/\\]/);
  let name = parts.map((part) => part.replace(/^$|^\.|^__(?=MACOSX$|proto__$)|^(?=orrery\.json$)/, "_")).join("/");
  while (name !== path && taken.has(name)) name = `_${name}`;
  taken.add(name);
  return name;
}

export function writeArchive(workspace: Workspace): Uint8Array<ArrayBuffer> {
  const taken = new Set(workspace.files.map(({ path }) => path));
  const entries = workspace.files.map(({ path, text }) => [entryName(path, taken), strToU8(text)] as const);
  const manifest = { format: FORMAT, ...workspace, files: entries.map(([name]) => name) };
  const zip = zipSync({ ...Object.fromEntries(entries), [MANIFEST]: strToU8(JSON.stringify(manifest, null, 2)) });
  return new Uint8Array(zip);
}

/** Expands the entries of a zip that `wanted` accepts, leaving out folders and the hidden files that systems add. */
export function readArchive(zip: Uint8Array, wanted: (path: string) => boolean = () => true): Entries {
  const slashed = (name: string): string => name.replaceAll("\\", "/").replace(/^\.\//, "");
  let size = 0;
  const filter = ({ name, originalSize, compression }: UnzipFileInfo): boolean => {
    const path = slashed(name);
    if (/^\/|^\w:|(^|\/)\.\.(\/|$)/.test(path)) throw new WorkspaceError(`The zip entry ${name} leaves its folder.`);
    if (/^$|\/$|(^|\/)(\.|__MACOSX\/)/.test(path) || !wanted(path)) return false;
    if (!METHODS.includes(compression)) {
      throw new WorkspaceError(`The zip entry ${name} is encrypted, or not compressed with Deflate. Zip it again.`);
    }
    size += originalSize;
    if (size > MAX_ARCHIVE_BYTES) {
      throw new WorkspaceError(`This zip expands to more than the limit of ${MAX_ARCHIVE_BYTES / 2 ** 20} MB.`);
    }
    return true;
  };
  try {
    return new Map(Object.entries(unzipSync(zip, { filter })).map(([name, bytes]) => [slashed(name), bytes]));
  } catch (error) {
    throw error instanceof WorkspaceError ? error : new WorkspaceError("This zip file is damaged or incomplete.");
  }
}

/** macOS splits the accents off a name's letters, and some programs do not mark a name as UTF-8. */
function spellings(path: string): string[] {
  const forms = [path, path.normalize("NFC"), path.normalize("NFD")];
  return [...forms, ...forms.map((form) => strFromU8(strToU8(form), true))];
}

/** The workspace in a download, zipped again inside a folder or not; undefined if the entries hold no manifest. */
export function archivedWorkspace(entries: Entries): Workspace | undefined {
  const found = [...entries].find(([path]) => path === MANIFEST || path.endsWith(`/${MANIFEST}`));
  if (!found) return undefined;
  const folder = found[0].slice(0, -MANIFEST.length);
  const { format, files: paths, ...rest } = parseManifest(decodeText(...found));
  const files = paths.map((path) => {
    const bytes = spellings(path)
      .map((name) => entries.get(folder + name))
      .find(Boolean);
    if (!bytes) throw new WorkspaceError(`The workspace lists ${path}, but does not hold it.`);
    return { path, text: decodeText(path, bytes) };
  });
  return parseWorkspace(format, { ...rest, files });
}

function parseManifest(text: string): { format: number; files: string[] } {
  try {
    const manifest = JSON.parse(text);
    const listsFiles =
      Array.isArray(manifest?.files) && manifest.files.every((path: unknown) => typeof path === "string");
    if (listsFiles && typeof manifest.format === "number") return manifest;
  } catch (error) {
    throw new WorkspaceError(`${MANIFEST} is not valid JSON: ${(error as Error).message}`);
  }
  throw new WorkspaceError(`${MANIFEST} lacks its "format" or its "files".`);
}
