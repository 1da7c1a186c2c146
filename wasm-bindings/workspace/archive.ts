// A downloaded workspace is a zip of its files, with everything else in `orrery.json`.
import { strToU8, zipSync } from "fflate";
import { bytesOfFile } from "./bytes.ts";
import { fileFromBytes } from "./contents.ts";
import { folderOf, isClutter, isHidden, isModel, nameOf } from "./kinds.ts";
import { inPackageOrder } from "./packages.ts";
import { decodeText, FORMAT, parseWorkspace, type Workspace, WorkspaceError, withFilesRenamed } from "./workspace.ts";
import type { Entries } from "./zip.ts";

const MANIFEST = "orrery.json";

/** A link may call a file anything, but in a zip it must stay in its folder, be read again, and have its own name. */
function entryName(path: string, taken: Set<string>): string {
  const parts = path
    .toWellFormed()
    .replace(/^(\w):/, "$1_")
    .split(/[/\\]/);
  let name = parts
    .map((part, depth) => {
      const ignored = isClutter(depth < parts.length - 1 ? `${part}/` : part);
      return ignored || /^(\.*|__proto__)$/.test(part) ? `_${part}` : part;
    })
    .join("/");
  if (name === MANIFEST) name = `_${name}`;
  while (name !== path && taken.has(name)) name = `_${name}`;
  taken.add(name);
  return name;
}

export function writeArchive(workspace: Workspace): Uint8Array<ArrayBuffer> {
  const taken = new Set(workspace.files.map(({ path }) => path));
  const entries = workspace.files.map((file) => [entryName(file.path, taken), bytesOfFile(file)] as const);
  const manifest = { format: FORMAT, ...workspace, files: entries.map(([name]) => name) };
  const folders = (workspace.folders ?? []).map(
    (folder) => [`${entryName(folder.slice(0, -1), taken)}/`, new Uint8Array()] as const,
  );
  const zip = zipSync({
    ...Object.fromEntries([...entries, ...folders]),
    [MANIFEST]: strToU8(JSON.stringify(manifest, null, 2)),
  });
  return new Uint8Array(zip);
}

/** macOS splits the accents off a name's letters. */
const spellings = (path: string): string[] => [path, path.normalize("NFC"), path.normalize("NFD")];

/** The manifest of a download, zipped again inside a folder or not. One that lies inside a project is just a file. */
export function manifestAmong(paths: string[]): string | undefined {
  const [outermost] = paths
    .filter((path) => nameOf(path) === MANIFEST && !isHidden(path))
    .sort((a, b) => a.length - b.length);
  const folder = folderOf(outermost ?? "");
  return paths.some((path) => isModel(path) && !path.startsWith(folder)) ? undefined : outermost;
}

/** The workspace in a download, with the files as they are now: some may have been added, renamed or deleted. */
export function archivedWorkspace(entries: Entries): Workspace | undefined {
  const manifest = manifestAmong([...entries.keys()]);
  if (manifest === undefined) return undefined;
  const folder = folderOf(manifest);
  const unlisted = new Map(
    [...entries].flatMap(([path, bytes]) =>
      path !== manifest && path.startsWith(folder) ? [[path.slice(folder.length), bytes] as const] : [],
    ),
  );
  const { format, files: paths, ...rest } = parseManifest(decodeText(manifest, entries.get(manifest)));
  const listed = paths.map((path) => {
    const name = spellings(path).find((spelling) => unlisted.has(spelling)) ?? "";
    const bytes = unlisted.get(name);
    unlisted.delete(name);
    return bytes && fileFromBytes(path, bytes);
  });
  const added = inPackageOrder(Array.from(unlisted, ([path, bytes]) => fileFromBytes(path, bytes)));

  // The only file of its kind that has gone, and the only one that has come, are one file renamed.
  const gone = paths.filter((_, index) => !listed[index]);
  const renamed = new Map<unknown, string>();
  for (const path of gone) {
    const alike = (other: string): boolean => other.endsWith(path.slice(path.lastIndexOf(".")));
    const [file, another] = added.filter((each) => alike(each.path));
    if (!file || another || gone.filter(alike).length > 1) continue;
    listed[paths.indexOf(path)] = file;
    renamed.set(path, file.path);
  }
  const files = [...new Set([...listed, ...added])].filter((file) => file !== undefined);
  if (files.length === 0 && gone.length > 0) {
    throw new WorkspaceError(`The workspace lists ${gone[0]}, but does not hold it.`);
  }
  const workspace = parseWorkspace(format, { ...rest, files });
  return { ...workspace, ...withFilesRenamed({ view: workspace.view, setups: workspace.setups }, renamed) };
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
