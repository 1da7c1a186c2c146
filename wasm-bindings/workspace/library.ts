// A library as the page stores it and a site serves it: a zip of a folder of packages, without what no model reads.
import { zipSync } from "fflate";
import type { Entries } from "./archive.ts";

/** An entry of a site's `libraries/index.json`; the zip lies beside it as `<name>.zip`. */
export interface LibraryInfo {
  /** The main package and its version, such as `Modelica 4.1.0`. */
  name: string;
  /** The top-level packages that it holds. */
  packages: string[];
}

export function isLibraryFile(path: string): boolean {
  return /(\.(mo|txt|csv|mat)|(^|\/)package\.order)$/i.test(path);
}

/** Undefined if the entries hold no `package.mo`. */
export function packLibrary(entries: Entries): (LibraryInfo & { zip: Uint8Array<ArrayBuffer> }) | undefined {
  const depth = (path: string): number => path.split("/").length;
  const [top] = [...entries.keys()]
    .filter((path) => /(^|\/)package\.mo$/.test(path))
    .sort((a, b) => depth(a) - depth(b));
  if (top === undefined) return undefined;
  const head = (path: string): string => new TextDecoder().decode(entries.get(path));

  // A zip of a package's contents has no folder to give the package its name.
  const lone = top === "package.mo";
  const added = lone ? `${/^\s*(?:encapsulated\s+)?package\s+(\w+)/m.exec(head(top))?.[1] ?? "Library"}/` : "";
  const root = lone ? "" : top.replace(/[^/]*\/package\.mo$/, "");
  const sizes = new Map<string, number>();
  const kept: Record<string, Uint8Array> = {};
  for (const [path, bytes] of entries) {
    if (!path.startsWith(root) || !isLibraryFile(path)) continue;
    const inside = added + path.slice(root.length);
    const [first = ""] = inside.split("/");
    if (!lone && !entries.has(`${root}${first}/package.mo`) && !first.endsWith(".mo")) continue;
    kept[inside] = bytes;
    sizes.set(first, (sizes.get(first) ?? 0) + bytes.length);
  }
  const folders = [...sizes].sort((a, b) => b[1] - a[1]).map(([folder]) => folder);
  const packages = folders.map((folder) => folder.replace(/( .*|\.mo)$/, ""));
  const main = lone ? top : `${root}${folders[0]}${folders[0]?.endsWith(".mo") ? "" : "/package.mo"}`;
  // The library's own version, not one inside `uses(Other(version = …))`.
  const version = /[(,]\s*version\s*=\s*"([\w.+ -]+)"/.exec(
    head(main).replace(/\buses\s*\((?:[^()]|\([^()]*\))*\)/g, ""),
  )?.[1];
  const name = [packages[0], version].filter(Boolean).join(" ");
  return { name, packages, zip: new Uint8Array(zipSync(kept, { level: 3 })) };
}
