// Turns the command's paths, links and libraries into a loaded engine.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, sep } from "node:path";
import type { Engine, FileSystem, Parameters, Settings } from "../api/index.ts";
import { loadWorkspaceEngine, type WorkspaceEngine } from "../workspace/engine.ts";
import { isModel, isTable, isZip, lacksClass, packageOf } from "../workspace/kinds.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Options, parametersOf, settingsOf, usageError } from "./arguments.ts";
import { disk, isFolder, PACKAGE_ROOT, refuseIfRead } from "./disk.ts";

/** What to compile and how to run it: a workspace's choices, overridden by the options. */
export interface Job {
  engine: Engine;
  model: string | undefined;
  parameters: Parameters;
  settings: Partial<Settings>;
  /** When the first file was about to be read, on the clock of `performance.now`. */
  began: number;
}

const isLink = (path: string): boolean => /^(https?:\/\/|#)/.test(path) && !existsSync(path);
export const isZipFile = (path: string): boolean => isZip(path) && !isFolder(path);

/** The path as the engine spells it. */
export function existingPath(path: string): string {
  if (!existsSync(path)) throw usageError(`there is no file or folder ${path}`);
  return path.replaceAll(sep, "/").replace(/(.)\/+$/, "$1");
}

export const readZip = (path: string): Uint8Array => disk.read(path) ?? new Uint8Array();
const readExample = (path: string): string => readFileSync(join(PACKAGE_ROOT, "examples", path), "utf8");

/** Most commands meet no link or zip, and start sooner without their code. */
export async function unpack<Result>(
  path: string,
  use: (formats: typeof import("./formats.ts")) => Result | Promise<Result>,
): Promise<Result> {
  const formats = await import("./formats.ts");
  try {
    return await use(formats);
  } catch (error) {
    if (!(error instanceof formats.WorkspaceError)) throw error;
    throw usageError(isLink(path) ? error.message : `${path}: ${error.message}`);
  }
}

/** Makes the zip's files appear under its own path, and returns its workspace if it is one. */
function mountZip(engine: WorkspaceEngine, path: string): Promise<Workspace | undefined> {
  return unpack(
    path,
    ({ listArchive, readArchive, manifestAmong, archivedWorkspace, expandExample, WorkspaceError }) => {
      const zip = readZip(path);
      const paths = listArchive(zip);
      // A resource is expanded later, during the engine's call.
      engine.mount(path, paths, (wanted) => {
        try {
          return readArchive(zip, wanted);
        } catch (error) {
          throw error instanceof WorkspaceError ? usageError(`${path}: ${error.message}`) : error;
        }
      });
      const workspace = manifestAmong(paths) === undefined ? undefined : archivedWorkspace(readArchive(zip));
      return workspace && expandExample(workspace, readExample);
    },
  );
}

/** A library that the model can do without need not be given. The built-in one must not stand in for another unseen. */
async function requireLibraries({ engine, model, parameters }: Job, { libraries, files }: Workspace): Promise<void> {
  const missing = libraries.filter((name) => !engine.libraries().includes(packageOf(name)));
  if (missing.length === 0) return;
  const named = (await import("./formats.ts")).foreignNames(files, model);
  const needed =
    missing.find((name) => packageOf(name) === "Modelica" && named.has("Modelica")) ??
    (lacksClass(engine.check(model, parameters)) ? missing.join(", ") : undefined);
  if (needed) throw usageError(`this workspace needs the library ${needed}; give it with --library`);
}

/** The outermost models, tables and packages under a folder that is not itself a package. */
function sourcesUnder(files: FileSystem, folder: string): string[] {
  const names = files.list(folder);
  if (names.includes("package.mo")) return [folder];
  return names.flatMap((name) => {
    if (name.endsWith("/")) return sourcesUnder(files, `${folder}/${name.slice(0, -1)}`);
    return isModel(name) || isTable(name) || /\.(txt|mat)$/i.test(name) ? [`${folder}/${name}`] : [];
  });
}

export async function loadJob(paths: string[], options: Options): Promise<Job> {
  const settings = settingsOf(options);
  const parameters = parametersOf(options);
  if (paths.length === 0 && options.model === undefined) throw usageError("give a PATH or --model; see orrery --help");
  const engine = await loadWorkspaceEngine(disk);
  const began = performance.now();

  const searchPath = (process.env.MODELICAPATH ?? "")
    .split(delimiter)
    .filter((path) => disk.list(path).some((name) => /(\/|\.mo)$/.test(name)) && path !== "");
  for (const library of [...(options.library ?? []), ...searchPath].map(existingPath)) {
    if (isZipFile(library)) await mountZip(engine, library);
    engine.addLibrary(library);
  }

  let workspace: Workspace | undefined;
  const open = (opened: Workspace): void => {
    if (workspace) throw usageError("give only one link or workspace");
    workspace = opened;
    engine.setFiles(workspace.files);
  };
  for (const given of paths) {
    if (isLink(given)) {
      open(
        await unpack(given, async ({ decodeLink, expandExample }) =>
          expandExample(await decodeLink(given), readExample),
        ),
      );
      continue;
    }
    const path = existingPath(given);
    const archived = isZipFile(path) ? await mountZip(engine, path) : undefined;
    if (archived) open(archived);
    else for (const source of isZipFile(path) ? sourcesUnder(engine.files, path) : [path]) engine.addPath(source);
  }

  const model = options.model ?? workspace?.model;
  const saved = model === workspace?.model ? workspace : workspace?.setups[model ?? ""];
  const job = {
    engine,
    model,
    parameters: { ...saved?.parameters, ...parameters },
    settings: { ...saved?.settings, ...settings },
    began,
  };
  if (workspace) await requireLibraries(job, workspace);
  for (const output of [options.output, options.stats]) refuseIfRead(output);
  return job;
}
