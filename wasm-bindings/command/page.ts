// The commands that hand out the built page.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join, resolve, sep } from "node:path";
import sirv from "sirv";
import { packEdition, splitStandard } from "../workspace/editions.ts";
import { EDITIONS, editionFile } from "../workspace/kinds.ts";
import { isLibraryFile, type PackedLibrary, packLibrary } from "../workspace/library.ts";
import type { Entries } from "../workspace/zip.ts";
import { numberOption, type Options, usageError } from "./arguments.ts";
import { compileLibraries } from "./c-ahead.ts";
import { isFolder, PACKAGE_ROOT, printLine } from "./disk.ts";
import { existingPath, isZipFile, readZip, unpack } from "./inputs.ts";
import { findInstalled, installedFor, withThoseUsed } from "./installed.ts";

const DEFAULT_PORT = 8080;
/** Every visitor downloads a library whole, and its pictures and manuals can far outweigh its models. */
const MAX_READING_MATTER = 2 * 2 ** 20;

function builtPage(): string {
  const folder = join(PACKAGE_ROOT, "web/dist");
  if (!existsSync(join(folder, "index.html"))) throw usageError("the page is not built; run npm start");
  return folder;
}

export async function serve(paths: string[], options: Options): Promise<void> {
  if (paths.length > 0) throw usageError("serve takes no PATH; open files in the page");
  const port = options.port === undefined ? DEFAULT_PORT : numberOption("port", options.port);
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw usageError("--port takes a number from 0 to 65535");
  const server = createServer(sirv(builtPage(), { dev: true, etag: true }));
  await new Promise<void>((listening, reject) => {
    server.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EADDRINUSE" && options.port === undefined) server.listen(0, "127.0.0.1");
      else reject(usageError(`cannot serve on port ${port}: ${error.message}`));
    });
    server.listen(port, "127.0.0.1", listening);
  });
  await printLine(`Orrery is at http://localhost:${(server.address() as AddressInfo).port}/`);
}

async function libraryEntries(path: string): Promise<Entries> {
  if (isZipFile(path)) return unpack(path, ({ readArchive }) => readArchive(readZip(path), isLibraryFile));
  if (!isFolder(path)) throw usageError(`${path} is neither a folder nor a zip`);
  const top = basename(resolve(path));
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => isLibraryFile(file) && !isFolder(join(path, file)));
  const entries = new Map(files.map((file) => [`${top}/${file}`, readFileSync(join(path, file))]));
  // These parts of the standard library lie beside its folder.
  const version = /^Modelica( .*|)$/.exec(top)?.[1];
  for (const name of version === undefined ? [] : ["Complex", "ObsoleteModelica3", "ObsoleteModelica4"]) {
    const companion = join(path, "..", `${name}${version}.mo`);
    if (existsSync(companion)) entries.set(basename(companion), readFileSync(companion));
  }
  return entries;
}

/** Those that are given, the installed ones that they use, and the installed standard library. */
async function siteLibraries(given: string[]): Promise<PackedLibrary[]> {
  const libraries: PackedLibrary[] = [];
  const add = async (path: string): Promise<void> => {
    const library = packLibrary(await libraryEntries(path), MAX_READING_MATTER);
    if (!library) throw usageError(`${path} holds no package.mo`);
    libraries.push(library);
  };
  for (const option of given) await add(installedFor(option)?.path ?? existingPath(option));
  const used = withThoseUsed(given.flatMap((option) => installedFor(option) ?? []));
  for (const { name, path } of [...used, findInstalled("Modelica") ?? []].flat()) {
    // Orrery has its own services, and `Complex` comes with the standard library.
    const isNeeded =
      !/^(Complex|ModelicaServices)$/.test(name) && !libraries.some(({ packages }) => packages.includes(name));
    if (isNeeded) await add(path);
  }
  return libraries;
}

/** Also as a script, which is all that a sandboxed embed can load from a plain host. */
function writeLibraryFile(site: string, name: string, content: Uint8Array | string): void {
  const path = join(site, "libraries", name);
  writeFileSync(path, content);
  writeFileSync(
    `${path}.js`,
    `document.currentScript.dataset.base64 = "${Buffer.from(content).toString("base64")}";\n`,
  );
}

export async function site(paths: string[], options: Options): Promise<void> {
  const [folder, ...others] = paths;
  if (folder === undefined || others.length > 0) throw usageError("site takes one folder; see orrery --help");
  const page = builtPage();
  const isOnDemand = ({ packages }: PackedLibrary): boolean => packages[0] === "Modelica" && !options["no-built-in"];
  const libraries = (await siteLibraries(options.library ?? [])).flatMap((library) =>
    isOnDemand(library) ? splitStandard(library) : library,
  );
  const onDemand = libraries.filter(isOnDemand);
  const compiled = await compileLibraries(libraries);
  const course =
    options.course === undefined ? undefined : await (await import("./course.ts")).courseFiles(options.course, options);
  try {
    cpSync(page, folder, { recursive: true });
    mkdirSync(join(folder, "libraries"), { recursive: true });
    for (const { name, zip } of libraries) writeLibraryFile(folder, `${name}.zip`, zip);
    for (const { name, zip } of onDemand) {
      for (const edition of EDITIONS) writeLibraryFile(folder, editionFile(name, edition), packEdition(zip, edition));
    }
    for (const [name, content] of compiled) writeLibraryFile(folder, name, content);
    if (course) mkdirSync(join(folder, "course"), { recursive: true });
    for (const [name, content] of course ?? []) writeFileSync(join(folder, name), content);
    const offered = libraries.flatMap(({ packages }) => packages);
    const index = libraries.map(({ name, packages, uses }) => ({
      name,
      packages,
      uses: uses?.filter((used) => offered.includes(used)),
      onDemand: onDemand.some((library) => library.name === name) || undefined,
    }));
    writeLibraryFile(folder, "index.json", JSON.stringify(index));
  } catch (error) {
    throw usageError(`cannot write ${folder}: ${(error as Error).message}`);
  }
  if (course) await printLine("The course begins at the site's address followed by #course");
  if (libraries.length > 0) await printLine(`The site carries ${libraries.map(({ name }) => name).join(", ")}`);
}
