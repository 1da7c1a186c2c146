// The commands that hand out the built page.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join, resolve, sep } from "node:path";
import sirv from "sirv";
import { isLibraryFile, packLibrary } from "../workspace/library.ts";
import type { Entries } from "../workspace/zip.ts";
import { numberOption, type Options, usageError } from "./arguments.ts";
import { isFolder, PACKAGE_ROOT } from "./disk.ts";
import { existingPath, isZipFile, readZip, unpack } from "./inputs.ts";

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
  console.log(`Orrery is at http://localhost:${(server.address() as AddressInfo).port}/`);
}

async function libraryEntries(path: string): Promise<Entries> {
  if (isZipFile(path)) return unpack(path, ({ readArchive }) => readArchive(readZip(path), isLibraryFile));
  if (!isFolder(path)) throw usageError(`${path} is neither a folder nor a zip`);
  const top = basename(resolve(path));
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => isLibraryFile(file) && !isFolder(join(path, file)));
  return new Map(files.map((file) => [`${top}/${file}`, readFileSync(join(path, file))]));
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
  const libraries = [];
  for (const path of (options.library ?? []).map(existingPath)) {
    const library = packLibrary(await libraryEntries(path), MAX_READING_MATTER);
    if (!library) throw usageError(`${path} holds no package.mo`);
    libraries.push(library);
  }
  try {
    cpSync(page, folder, { recursive: true });
    mkdirSync(join(folder, "libraries"), { recursive: true });
    for (const { name, zip } of libraries) writeLibraryFile(folder, `${name}.zip`, zip);
    const offered = libraries.flatMap(({ packages }) => packages);
    const index = libraries.map(({ name, packages, uses }) => ({
      name,
      packages,
      uses: uses?.filter((used) => offered.includes(used)),
    }));
    writeLibraryFile(folder, "index.json", JSON.stringify(index));
  } catch (error) {
    throw usageError(`cannot write ${folder}: ${(error as Error).message}`);
  }
}
