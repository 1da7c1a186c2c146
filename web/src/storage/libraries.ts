// Libraries that the user dropped, and those that this site offers.

import { batch, computed, signal } from "@preact/signals";
import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import { packageOf } from "../../../wasm-bindings/workspace/kinds.ts";
import type { LibraryInfo } from "../../../wasm-bindings/workspace/library.ts";
import { notify } from "../ui/Notices.tsx";
import { libraries, sources } from "../workspace/state.ts";
import { askToKeep, committed, database, describeStorageFault } from "./database.ts";

export interface Library extends LibraryInfo {
  origin: "site" | "user";
}

export const available = signal<Library[]>([]);
const zips = new Map<string, ArrayBuffer>();

export async function findLibraries(): Promise<void> {
  const [site, stored] = await Promise.all([
    fetch("libraries/index.json")
      .then((response): Promise<LibraryInfo[]> => response.json())
      .catch(() => []),
    database()
      .then((db) => db.getAll("libraries"))
      .catch(() => []),
  ]);
  const own = stored.filter(({ name }) => !site.some((library) => library.name === name));
  available.value = [
    ...site.map((library): Library => ({ ...library, origin: "site" })),
    ...own.map((library): Library => ({ ...library, origin: "user" })),
  ];
}

/** Whether the text's use of a library is enough to load it. A user's own `Modelica` replaces ours only on request. */
export function isImplied(library: Library): boolean {
  if (library.origin === "user" && library.packages.includes("Modelica")) return false;
  const chosen = available.value.filter(({ name }) => name !== library.name && libraries.value.includes(name));
  if (chosen.some(({ packages }) => packages[0] === library.packages[0])) return false;
  const mention = new RegExp(`(?<![\\w.])${library.packages[0].replace(/\W/g, "")}[.;]`);
  return sources.value.some(({ text }) => mention.test(text));
}

// As text, so that an edit which leaves the list alone is not seen as a change.
const neededKey = computed(() => {
  const implied = available.value.filter(isImplied);
  const distinct = implied.filter(
    (library) => implied.find(({ packages }) => packages[0] === library.packages[0]) === library,
  );
  const names = [...new Set([...libraries.value, ...distinct.map(({ name }) => name)])];
  return JSON.stringify([names, available.value.map(({ name }) => name), revision.value]);
});
const revision = signal(0);

export const neededLibraries = computed((): string[] => JSON.parse(neededKey.value)[0]);

export function loadLibraries(names: string[]): Promise<ArrayBuffer[]> {
  return Promise.all(names.map(load));
}

async function load(name: string): Promise<ArrayBuffer> {
  const library = available.value.find((candidate) => candidate.name === name);
  const stored = (): Promise<ArrayBuffer | undefined> =>
    database()
      .then((db) => db.get("zips", name))
      .catch(() => undefined);
  const zip =
    library &&
    (zips.get(name) ?? (library.origin === "site" ? await fetchFromSite(library) : undefined) ?? (await stored()));
  if (!zip) {
    throw orreryError(
      "model",
      "missing-library",
      `this workspace needs the library ${name}; drop its zip on the page, or choose another under Libraries`,
    );
  }
  zips.set(name, zip);
  return zip;
}

/** The site's copy is the one that counts; the stored one serves offline. */
async function fetchFromSite(library: Library): Promise<ArrayBuffer | undefined> {
  const response = await fetch(`libraries/${encodeURIComponent(library.name)}.zip`).catch(() => undefined);
  if (!response?.ok) return undefined;
  const zip = await response.arrayBuffer();
  await persist(library, zip).catch(() => {});
  return zip;
}

async function persist({ name, packages }: LibraryInfo, zip: ArrayBuffer): Promise<void> {
  const transaction = (await database()).transaction(["libraries", "zips"], "readwrite");
  const writes = [
    transaction.objectStore("libraries").put({ name, packages }),
    transaction.objectStore("zips").put(zip, name),
  ];
  await committed(transaction, Promise.all(writes));
}

/** Uses a library in the open workspace, in place of any other version of it. */
export function chooseLibrary(library: LibraryInfo, used: boolean): void {
  const others = libraries.value.filter((name) => packageOf(name) !== library.packages[0]);
  libraries.value = used ? [...others, library.name] : others;
}

export async function addLibrary({ name, packages }: LibraryInfo, zip: ArrayBuffer): Promise<void> {
  askToKeep();
  await persist({ name, packages }, zip).then(
    () => notify(`The library ${name} is stored in this browser, and used in this workspace.`),
    (error) => notify(`${name} is loaded for this visit only: ${describeStorageFault(error)}.`, { alert: true }),
  );
  zips.set(name, zip);
  batch(() => {
    available.value = [
      ...available.value.filter((library) => library.name !== name),
      { name, packages, origin: "user" },
    ];
    chooseLibrary({ name, packages }, true);
    revision.value++;
  });
}

export async function removeLibrary(name: string): Promise<void> {
  const transaction = (await database()).transaction(["libraries", "zips"], "readwrite");
  const deletions = [transaction.objectStore("libraries").delete(name), transaction.objectStore("zips").delete(name)];
  await committed(transaction, Promise.all(deletions));
  zips.delete(name);
  available.value = available.value.filter((library) => library.name !== name);
}
