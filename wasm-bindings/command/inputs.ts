// Turns the command's paths, links and libraries into a loaded engine.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, posix, sep } from "node:path";
import type { Engine, FileSystem, Parameters, RunSettings } from "../api/index.ts";
import { loadWorkspaceEngine, type WorkspaceEngine } from "../workspace/engine.ts";
import {
  folderOf,
  isCSource,
  isModel,
  isSource,
  isTable,
  isUnknownName,
  isZip,
  packageOf,
} from "../workspace/kinds.ts";
import { foreignNames } from "../workspace/mentions.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Options, parametersOf, settingsOf, usageError } from "./arguments.ts";
import { disk, isFolder, PACKAGE_ROOT, refuseIfRead } from "./disk.ts";
import { addInstalled, installAdvice, withInstalledLibraries } from "./fallback.ts";
import { findInstalled, type Installed, installedFor } from "./installed.ts";

/** What to compile and how to run it: a workspace's choices, overridden by the options. */
export interface Job {
  engine: Engine;
  model: string | undefined;
  parameters: Parameters;
  settings: RunSettings;
  /** When the first file was about to be read, on the clock of `performance.now`. */
  began: number;
}

export const isLink = (path: string): boolean => /^(https?:\/\/|#)/.test(path) && !existsSync(path);
export const isZipFile = (path: string): boolean => isZip(path) && !isFolder(path);

/** The path as the engine spells it. */
export function existingPath(path: string): string {
  if (!existsSync(path)) throw usageError(`there is no file or folder ${path}`);
  const spelled = path.replaceAll(sep, "/").replace(/(.)\/+$/, "$1");
  // A zip's files are mounted under its path, which the engine asks for without "./" or "../".
  return isZipFile(path) ? posix.normalize(spelled) : spelled;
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
    ({ indexArchive, listArchive, readArchive, manifestAmong, archivedWorkspace, expandExample, WorkspaceError }) => {
      const zip = readZip(path);
      const paths = listArchive(zip);
      const sources = indexArchive(zip, isSource);
      // A file is expanded only when the engine reads it.
      engine.mount(path, paths, (wanted) => {
        try {
          return sources.get(wanted)?.() ?? readArchive(zip, (other) => other === wanted).get(wanted);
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
function requireLibraries({ engine, model, parameters }: Job, { libraries, files }: Workspace): void {
  const absent = libraries.filter((name) => !engine.libraries().includes(packageOf(name)));
  const versionOf = (name: string): string => name.slice(packageOf(name).length + 1);
  const missing: string[] = [];
  const installed: Installed[] = [];
  for (const name of absent) {
    const library = findInstalled(packageOf(name), versionOf(name));
    if (library) installed.push(library);
    else missing.push(name);
    if (library && library.version !== versionOf(name)) {
      process.stderr.write(`warning: this was made with ${name}; ${library.path} is used, so results may differ\n`);
    }
  }
  addInstalled(engine, installed);
  if (missing.length === 0) return;
  const standard = missing.filter(
    (name) => packageOf(name) === "Modelica" && foreignNames(files, model).has("Modelica"),
  );
  const needed = standard.length > 0 || !engine.check(model, parameters).some(isUnknownName) ? standard : missing;
  if (needed.length === 0) return;
  const advice = needed.flatMap((name) => installAdvice(packageOf(name), versionOf(name)) ?? []);
  const ways = ["give it with --library", ...advice].join(", or run ");
  throw usageError(`this workspace needs the library ${needed.join(", ")}; ${ways}`);
}

export async function refuseScript(path: string): Promise<void> {
  const bytes = /\.mos$/i.test(path) ? disk.read(path) : undefined;
  if (!bytes) return;
  const { explainScript, isScript, translateScript } = await import("./formats.ts");
  const text = new TextDecoder().decode(bytes);
  if (!isScript(path, text)) return;
  const translation = translateScript(text, folderOf(path));
  const [before, after] = explainScript(path, translation);
  throw usageError([before, ...translation.commands.map((command) => `  ${command}`), after].join("\n").trimEnd());
}

/** The outermost models, tables and packages under a folder that is not itself a package. */
function sourcesUnder(files: FileSystem, folder: string): string[] {
  const names = files.list(folder);
  if (names.includes("package.mo")) return [folder];
  return names.flatMap((name) => {
    if (name.endsWith("/")) return sourcesUnder(files, `${folder}/${name.slice(0, -1)}`);
    return isModel(name) || isTable(name) || isCSource(name) || /\.(txt|mat)$/i.test(name) ? [`${folder}/${name}`] : [];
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
  const named = options.library ?? [];
  for (const library of [...named.filter((option) => !installedFor(option)), ...searchPath].map(existingPath)) {
    if (isZipFile(library)) await mountZip(engine, library);
    engine.addLibrary(library);
  }
  addInstalled(
    engine,
    named.flatMap((option) => installedFor(option) ?? []),
  );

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
    await refuseScript(path);
    const archived = isZipFile(path) ? await mountZip(engine, path) : undefined;
    if (archived) open(archived);
    else for (const source of isZipFile(path) ? sourcesUnder(engine.files, path) : [path]) engine.addPath(source);
  }

  const model = options.model ?? workspace?.model;
  const saved = model === workspace?.model ? workspace : workspace?.setups[model ?? ""];
  const job = {
    engine: withInstalledLibraries(engine, model),
    model,
    parameters: { ...saved?.parameters, ...parameters },
    settings: { ...saved?.settings, ...settings },
    began,
  };
  if (workspace) requireLibraries(job, workspace);
  for (const output of [options.output, options.stats]) refuseIfRead(output);
  return job;
}
