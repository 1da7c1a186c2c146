// Libraries that the user dropped, and those that this site offers.

import { batch, computed, effect, signal } from "@preact/signals";
import { diagnostic, orreryError } from "../../../wasm-bindings/api/errors.ts";
import type { Diagnostic } from "../../../wasm-bindings/api/types.ts";
import { type Edition, editionFile, isUnknownName, packageOf } from "../../../wasm-bindings/workspace/kinds.ts";
import type { LibraryInfo } from "../../../wasm-bindings/workspace/library.ts";
import { foreignNames } from "../../../wasm-bindings/workspace/mentions.ts";
import { embedded } from "../ui/framing.ts";
import { notify } from "../ui/Notices.tsx";
import { chosenModel, libraries, opened, sources, view } from "../workspace/state.ts";
import { committed, database, describeStorageFault } from "./database.ts";
import { askToKeep } from "./keeping.ts";
import { type Library, resolveLibraries } from "./resolution.ts";
import { readFromSite } from "./site.ts";

export const available = signal<Library[]>([]);
/** Just added, and so loaded to be browsed in this visit, without becoming part of any workspace. */
const browsed = signal<string[]>([]);
const revision = signal(0);
/** By the key that they are stored under: a library's name, or the file name of one of its editions. */
const zips = new Map<string, Promise<ArrayBuffer>>();

export async function findLibraries(): Promise<void> {
  const [site, stored] = await Promise.all([
    readFromSite("libraries/index.json")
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

const named = computed(() => {
  const pinned = (view.pins.value ?? []).flatMap(({ files = [], model }) => [...foreignNames(files, model)]);
  return new Set([...foreignNames(sources.value, chosenModel.value), ...pinned]);
});

export const resolution = computed(() =>
  resolveLibraries(named.value, libraries.value, browsed.value, available.value),
);

// As text, so that an edit which leaves the list alone is not seen as a change.
const neededKey = computed(() => {
  const { loaded, missing } = resolution.value;
  // The built-in library must not stand in unseen for the one that was meant.
  const required = missing.filter((name) => packageOf(name) === "Modelica" && named.value.has("Modelica"));
  return JSON.stringify([[...loaded.map(({ name }) => name), ...required], missing, revision.value]);
});

export const neededLibraries = computed((): string[] => JSON.parse(neededKey.value)[0]);

/** The full standard libraries that could take the built-in one's place. None once one has. */
export const standardLibraries = computed(() => {
  const isStandard = ({ packages }: Library): boolean => packages.includes("Modelica");
  return resolution.value.loaded.some(isStandard) ? [] : available.value.filter(isStandard);
});

const substitutions = computed(() =>
  resolution.value.substituted
    .map(([wanted, used]) => `This was made with ${wanted}, which is not here. ${used} is used, so results may differ.`)
    .join(" "),
);
effect(() => {
  if (opened.value > 0 && substitutions.value) notify(substitutions.value, { stays: true });
});

function describeMissing(name: string): string {
  return embedded
    ? `this model needs the library ${name}, which this site does not offer; open it in Orrery to add the library`
    : `this workspace needs the library ${name}; drop its zip on the page, or choose another under Libraries`;
}

/** A missing library is a fault only if the model turns out to need a class that is not there. */
export function withMissingLibraries(diagnostics: Diagnostic[]): Diagnostic[] {
  const missing = diagnostics.some(isUnknownName) ? resolution.peek().missing : [];
  return [
    ...missing.map((name) => diagnostic("error", "model", "missing-library", describeMissing(name))),
    ...diagnostics,
  ];
}

const libraryNamed = (name: string): Library | undefined => available.peek().find((library) => library.name === name);

/** The `edition` applies to a library that has editions. */
export function loadLibraries(names: string[], edition: Edition = "lean"): Promise<ArrayBuffer[]> {
  return Promise.all(names.map((name) => load(name, libraryNamed(name)?.onDemand ? editionFile(name, edition) : name)));
}

/** The fullest first. */
const keysOf = (name: string): string[] => [name, editionFile(name, "documented"), editionFile(name, "lean")];

/** If an engine has this file from a lean edition: the library, and the file's path in it. */
export function leanLibraryOf(file: string): { name: string; path: string } | undefined {
  const [, index, path] = /^\/libraries\/(\d+)\/(.*)/.exec(file) ?? [];
  const name = neededLibraries.peek()[Number(index)];
  return libraryNamed(name)?.onDemand ? { name, path } : undefined;
}

/** Engines that ask at once share one download. One that failed is tried again. */
function load(name: string, key: string): Promise<ArrayBuffer> {
  const zip = zips.get(key) ?? read(name, key);
  zips.set(key, zip);
  zip.catch(() => zips.get(key) === zip && zips.delete(key));
  return zip;
}

async function read(name: string, key: string): Promise<ArrayBuffer> {
  const library = libraryNamed(name);
  const stored = async (): Promise<ArrayBuffer | undefined> => {
    const db = await database();
    // A fuller form serves as well. So does any, once the site no longer offers the library.
    for (const other of keysOf(name)) {
      const zip = await db.get("zips", other);
      if (zip || (other === key && library?.origin === "site")) return zip;
    }
    return undefined;
  };
  const fetched = library?.origin === "site" ? await fetchFromSite(library, key).catch(() => undefined) : undefined;
  const zip = library && (fetched ?? (await stored().catch(() => undefined)));
  if (zip) return zip;
  const unreachable = `the library ${name} could not be fetched; check the connection, and press Run`;
  throw orreryError("model", "missing-library", library?.origin === "site" ? unreachable : describeMissing(name));
}

/** The site's copy is the one that counts; the stored one serves offline. */
async function fetchFromSite(library: Library, key: string): Promise<ArrayBuffer | undefined> {
  const isWhole = key === library.name;
  const { ok, body } = await readFromSite(`libraries/${encodeURIComponent(isWhole ? `${key}.zip` : key)}`);
  if (!ok) return undefined;
  const zip = await new Response(isWhole ? body : body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  await persist(library, zip, key).catch(() => {});
  return zip;
}

async function persist({ name, packages, uses }: LibraryInfo, zip: ArrayBuffer, key = name): Promise<void> {
  const transaction = (await database()).transaction(["libraries", "zips"], "readwrite");
  const writes = [
    transaction.objectStore("libraries").put({ name, packages, uses }),
    transaction.objectStore("zips").put(zip, key),
  ];
  await committed(transaction, Promise.all(writes));
}

/** Uses a library in the open workspace, in place of any other version of it. */
export function chooseLibrary(library: LibraryInfo, used: boolean): void {
  const others = libraries.value.filter((name) => packageOf(name) !== library.packages[0]);
  batch(() => {
    browsed.value = browsed.value.filter((name) => name !== library.name);
    if (used || others.length < libraries.value.length) libraries.value = used ? [...others, library.name] : others;
  });
}

export async function addLibrary({ name, packages, uses }: LibraryInfo, zip: ArrayBuffer): Promise<void> {
  const library: Library = { name, packages, uses, origin: "user" };
  // The standard library replaces the built-in one only where it is chosen.
  const wanted = packages.some((each) => each === "Modelica" || named.value.has(each));
  void askToKeep();
  await persist(library, zip).then(
    () => notify(`The library ${name} is stored in this browser${wanted ? ", and used in this workspace" : ""}.`),
    (error) => notify(`${name} is loaded for this visit only: ${describeStorageFault(error)}.`, { alert: true }),
  );
  zips.set(name, Promise.resolve(zip));
  batch(() => {
    available.value = [...available.value.filter((other) => other.name !== name), library];
    if (wanted) chooseLibrary(library, true);
    else browsed.value = [name, ...browsed.value];
    revision.value++;
  });
}

export async function removeLibrary(name: string): Promise<void> {
  const transaction = (await database()).transaction(["libraries", "zips"], "readwrite");
  const deletions = [
    transaction.objectStore("libraries").delete(name),
    ...keysOf(name).map((key) => transaction.objectStore("zips").delete(key)),
  ];
  await committed(transaction, Promise.all(deletions));
  zips.delete(name);
  available.value = available.value.filter((library) => library.name !== name);
}
