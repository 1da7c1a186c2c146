// The command that downloads libraries into the user's Modelica folder.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { addressOf, CATALOGUE, type Catalogue, fittingVersion } from "../workspace/catalogue.ts";
import { usesOf } from "../workspace/mentions.ts";
import { type Options, usageError } from "./arguments.ts";
import { disk, printLine } from "./disk.ts";
import { fetchRelease, type Unpacked } from "./download.ts";
import { existingPath } from "./inputs.ts";
import { installedLibraries, modelicaFolder, parseLibraryName, usesOfInstalled } from "./installed.ts";

// Names and versions become the names of folders.
const className = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, "not the name of a package"));
const catalogueSchema = v.record(
  className,
  v.strictObject({
    url: v.pipe(v.string(), v.regex(/^https?:\/\//, "not an http or https address"), v.url()),
    versions: v.pipe(v.array(v.pipe(v.string(), v.regex(/^\w[\w.+-]*$/, "not a version"))), v.nonEmpty("no version")),
    with: v.optional(v.array(className)),
  }),
);

/** The user's entries take the place of those with the same names. */
function readCatalogue(option: string | undefined): Catalogue {
  const path = option === undefined ? `${modelicaFolder()}/catalogue.json` : existingPath(option);
  const bytes = disk.read(path);
  if (!bytes && option === undefined) return CATALOGUE;
  try {
    const own = v.parse(catalogueSchema, JSON.parse(new TextDecoder().decode(bytes)));
    return new Map([...CATALOGUE, ...Object.entries(own)]);
  } catch (error) {
    const where = v.isValiError(error) ? `${v.getDotPath(error.issues[0]) ?? "top"}: ` : "";
    throw usageError(`${path} is not a catalogue in JSON (${where}${(error as Error).message})`);
  }
}

async function list(catalogue: Catalogue): Promise<void> {
  const installed = installedLibraries();
  const width = Math.max(...Array.from(catalogue.keys(), (name) => name.length)) + 2;
  for (const [name, { versions }] of catalogue) {
    const present = installed.filter((library) => library.name === name).map(({ version }) => version);
    const all = Array.from(new Set([...versions, ...present]), (each) =>
      present.includes(each) ? `${each} (installed)` : each,
    );
    await printLine(name.padEnd(width) + all.join(", "));
  }
  await printLine(`\norrery install NAME[@VERSION] puts one into ${modelicaFolder()}`);
}

function requested(catalogue: Catalogue, word: string): [name: string, version: string] {
  const [typed, wanted] = parseLibraryName(word) ?? [];
  if (typed === undefined) throw usageError(`install takes NAME or NAME@VERSION, not "${word}"`);
  const name = catalogue.has(typed)
    ? typed
    : [...catalogue.keys()].find((each) => each.toLowerCase() === typed.toLowerCase());
  const versions = catalogue.get(name ?? "")?.versions ?? [];
  const version = wanted ?? versions[0];
  if (name === undefined) throw usageError(`the catalogue has no library ${typed}; orrery install lists those it has`);
  if (version === undefined || !versions.includes(version)) {
    throw usageError(`the catalogue has ${name} ${versions.join(", ")}, but not ${version}`);
  }
  return [name, version];
}

/** Downloads what is wanted and what that uses, unless it is installed. Each comes after those that it uses. */
async function gather(catalogue: Catalogue, wanted: [name: string, version: string][]): Promise<Unpacked[]> {
  const installed = installedLibraries();
  const gathered: Unpacked[] = [];
  const seen = new Set<string>();

  const visit = async (name: string, version: string): Promise<void> => {
    const listing = catalogue.get(name);
    if (!listing || seen.has(`${name} ${version}`)) return;
    seen.add(`${name} ${version}`);
    const present = installed.find((library) => library.name === name && library.version === version);
    const address = addressOf(listing, version);
    console.error(
      present ? `${name} ${version} is installed already` : `Downloading ${name} ${version} from ${address}`,
    );
    const release = present ? [] : await fetchRelease(address, version, name, listing.with ?? []);
    for (const [used, asked] of present ? usesOfInstalled(present) : usesOf(release[0]?.text ?? "")) {
      if (listing.with?.includes(used)) continue;
      const [provider, { versions = [] } = {}] =
        [...catalogue].find(([each]) => each === used) ??
        [...catalogue].find(([, other]) => other.with?.includes(used)) ??
        [];
      const fitting = fittingVersion(versions, asked);
      if (provider && fitting) await visit(provider, fitting);
      else if (!installed.some((library) => library.name === used)) {
        console.error(`warning: ${name} uses ${used} ${asked}, which is not in the catalogue; give it with --library`);
      }
    }
    gathered.push(...release.reverse());
  };

  for (const [name, version] of wanted) await visit(name, version);
  return gathered;
}

/** Writes into a hidden folder, and moves the libraries out of it only once all are whole. */
function place(libraries: Unpacked[], folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  const draft = fs.mkdtempSync(join(folder, ".partial-"));
  try {
    for (const [path, bytes] of libraries.flatMap(({ files }) => [...files])) {
      fs.mkdirSync(dirname(join(draft, path)), { recursive: true });
      fs.writeFileSync(join(draft, path), bytes);
    }
    for (const { entry } of libraries) {
      if (!fs.existsSync(join(folder, entry))) fs.renameSync(join(draft, entry), join(folder, entry));
    }
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

export async function install(words: string[], options: Options): Promise<void> {
  const catalogue = readCatalogue(options.catalogue);
  if (words.length === 0) return list(catalogue);
  const libraries = await gather(
    catalogue,
    words.map((word) => requested(catalogue, word)),
  );
  if (libraries.length === 0) return;
  const folder = modelicaFolder();
  // A signal that has a handler waits until the files are written.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => {});
  try {
    place(libraries, folder);
  } catch (error) {
    throw usageError(`cannot write into ${folder}: ${(error as Error).message}`);
  }
  await printLine(`Installed ${libraries.map(({ entry }) => entry.replace(/\.mo$/, "")).join(", ")} in ${folder}`);
}
