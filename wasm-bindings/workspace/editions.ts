// The standard library as a page fetches it on demand: without pictures or C sources, and at first without documentation.
import { gzipSync, strToU8, zipSync } from "fflate";
import { type Edition, isModelica, isSource } from "./kinds.ts";
import { type PackedLibrary, packLibrary } from "./library.ts";
import { withoutDocumentation } from "./mentions.ts";
import { readArchive } from "./zip.ts";

/** What a model or the compiler may read, and what must go with every copy. */
const RESOURCE = /\/Resources\/(Data|Licenses|Scripts\/Conversion)\//;

/** A zip that is compressed as a whole, with gzip. That halves it, since a library's many small files are alike. */
export function packEdition(zip: Uint8Array, edition: Edition): Uint8Array {
  const entries = readArchive(zip, (path) => isSource(path) || RESOURCE.test(path), { trusted: true });
  for (const [path, bytes] of entries) {
    const text =
      edition === "lean" && isModelica(path) ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) : undefined;
    if (text !== undefined && !text.includes("\ufffd")) entries.set(path, strToU8(withoutDocumentation(text)));
  }
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return gzipSync(zipSync(Object.fromEntries(sorted), { level: 0 }), { level: 9, mem: 12 });
}

/** The standard library, apart from the other packages that lay beside it, such as its tests. */
export function splitStandard(library: PackedLibrary): PackedLibrary[] {
  const isStandard = (path: string): boolean => /^(Modelica|Complex|ModelicaServices|ObsoleteModelica\d)\b/.test(path);
  if (library.packages.every(isStandard)) return [library];
  const [standard, others] = [true, false].map((wanted) =>
    packLibrary(readArchive(library.zip, (path) => isStandard(path) === wanted, { trusted: true })),
  );
  return standard && others ? [standard, others] : [library];
}
