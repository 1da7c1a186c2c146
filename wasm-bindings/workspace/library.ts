// A library as the page stores it and a site serves it: a zip of a folder of packages.
import { type Zippable, zipSync } from "fflate";
import { isClutter, isHidden, isModelica, isPackageFile } from "./kinds.ts";
import { foreignNames, mentionsOf, namedFiles } from "./mentions.ts";
import type { Entries } from "./zip.ts";

/** An entry of a site's `libraries/index.json`; the zip lies beside it as `<name>.zip`. */
export interface LibraryInfo {
  /** The main package and its version, such as `Modelica 4.1.0`. */
  name: string;
  /** The top-level packages that it holds. */
  packages: string[];
  /** The names in its text that may be other libraries' packages. Unknown for one that format 1 stored. */
  uses?: string[];
  /** A site's standard library that waits until the built-in one lacks a name. Its editions lie beside the zip. */
  onDemand?: boolean;
}

export type PackedLibrary = LibraryInfo & { zip: Uint8Array<ArrayBuffer> };

/** All but machine code, which nothing here can run. */
export const isLibraryFile = (path: string): boolean =>
  !isClutter(path) && !isHidden(path) && !/\.(a|dll|dylib|exe|lib|o|so)$/i.test(path);

const PACKED = /\.(gif|jpe?g|pdf|png|zip)$/i;
const FOR_READERS = /\.(docx?|gif|html?|jpe?g|pdf|png|pptx?|svg)$/i;

/** Leaves out the pictures and manuals that only documentation refers to, if they come to more than `limit` bytes. */
function limitReadingMatter(files: Entries, isNamed: (path: string) => boolean, limit: number): void {
  const matter = [...files].filter(([path]) => FOR_READERS.test(path) && !isNamed(path));
  if (matter.reduce((size, [, bytes]) => size + bytes.length, 0) > limit)
    for (const [path] of matter) files.delete(path);
}

/** Undefined if the entries hold no `package.mo`. */
export function packLibrary(entries: Entries, readingMatter = Number.POSITIVE_INFINITY): PackedLibrary | undefined {
  const depth = (path: string): number => path.split("/").length;
  const [top] = [...entries.keys()].filter(isPackageFile).sort((a, b) => depth(a) - depth(b));
  if (top === undefined) return undefined;
  const head = (path: string): string => new TextDecoder().decode(entries.get(path));

  // A zip of a package's contents has no folder to give the package its name.
  const lone = top === "package.mo";
  const added = lone ? `${mentionsOf({ path: top, text: head(top) }).outermost[0] ?? "Library"}/` : "";
  const root = lone ? "" : top.replace(/[^/]*\/package\.mo$/, "");
  const sizes = new Map<string, number>();
  const kept: Entries = new Map();
  for (const [path, bytes] of entries) {
    if (!path.startsWith(root) || !isLibraryFile(path)) continue;
    const inside = added + path.slice(root.length);
    const [first = ""] = inside.split("/");
    if (!lone && !entries.has(`${root}${first}/package.mo`) && !first.endsWith(".mo")) continue;
    kept.set(inside, bytes);
    if (isModelica(path)) sizes.set(first, (sizes.get(first) ?? 0) + bytes.length);
  }
  const folders = [...sizes].sort((a, b) => b[1] - a[1]).map(([folder]) => folder);
  const packages = folders.map((folder) => folder.replace(/( .*|\.mo)$/, ""));
  const main = lone ? top : `${root}${folders[0]}${folders[0]?.endsWith(".mo") ? "" : "/package.mo"}`;
  // The library's own version, not one inside `uses(Other(version = …))`.
  const version = /[(,]\s*version\s*=\s*"([\w.+ -]+)"/.exec(
    head(main).replace(/\buses\s*\((?:[^()]|\([^()]*\))*\)/g, ""),
  )?.[1];
  const name = [packages[0], version].filter(Boolean).join(" ");
  const models = [...kept]
    .filter(([path]) => isModelica(path))
    .map(([path, bytes]) => ({ path, text: new TextDecoder().decode(bytes) }));
  const declared = new Set(models.flatMap((file) => mentionsOf(file).declared));
  const uses = [...foreignNames(models)].filter((used) => used !== "" && !declared.has(used));
  limitReadingMatter(kept, namedFiles(models), readingMatter);
  const zippable: Zippable = {};
  for (const [path, bytes] of kept) zippable[path] = [bytes, { level: PACKED.test(path) ? 0 : 3 }];
  return { name, packages, uses, zip: new Uint8Array(zipSync(zippable)) };
}
