// The user's Modelica folder. It holds `Name version/` or `Name version.mo` (Modelica 3.6, section 18.8.3).
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { fittingVersion } from "../workspace/catalogue.ts";
import { usesOf } from "../workspace/mentions.ts";
import { usageError } from "./arguments.ts";
import { disk } from "./disk.ts";

export interface Installed {
  name: string;
  version: string;
  /** As the engine spells it. */
  path: string;
}

export const modelicaFolder = (): string =>
  resolve(process.env.ORRERY_LIBRARIES || join(homedir(), ".orrery", "libraries")).replaceAll(sep, "/");

/** Newest first. */
export function installedLibraries(): Installed[] {
  const folder = modelicaFolder();
  return disk
    .list(folder)
    .flatMap((entry) => {
      const [, name, version = ""] = /^(\w+)(?: (.+))?(?:\/|\.mo)$/.exec(entry) ?? [];
      return name ? [{ name, version, path: `${folder}/${entry.replace(/\/$/, "")}` }] : [];
    })
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
}

/** The installed version that fits the wanted one, or else the newest. */
export function findInstalled(name: string, wanted?: string): Installed | undefined {
  const all = installedLibraries().filter((library) => library.name === name);
  const version =
    wanted &&
    fittingVersion(
      all.map((library) => library.version),
      wanted,
    );
  return all.find((library) => library.version === version) ?? all[0];
}

export function usesOfInstalled({ path }: Installed): Map<string, string> {
  return usesOf(new TextDecoder().decode(disk.read(`${path}/package.mo`) ?? disk.read(path)));
}

/** The libraries, then the installed ones that they use, directly or not, apart from those `given` some other way. */
export function withThoseUsed(libraries: Installed[], given: string[] = []): Installed[] {
  const found = new Set(libraries);
  for (const user of found) {
    for (const [name, version] of usesOfInstalled(user)) {
      const isThere = given.includes(name) || [...found].some((library) => library.name === name);
      const used = isThere ? undefined : findInstalled(name, version);
      if (used) found.add(used);
    }
  }
  return [...found];
}

/** Reads `NAME[@VERSION]`. */
export function parseLibraryName(text: string): [name: string, version?: string] | undefined {
  const [, name, version] = /^([A-Za-z_]\w*)(?:@v?(\w[\w.+-]*))?$/.exec(text) ?? [];
  return name ? [name, version] : undefined;
}

/** The installed library that a `--library` names, unless that is a path. */
export function installedFor(option: string): Installed | undefined {
  const [name, version] = (existsSync(option) ? undefined : parseLibraryName(option)) ?? [];
  if (name === undefined) return undefined;
  const library = findInstalled(name, version);
  if (library && (version === undefined || version === library.version)) return library;
  throw usageError(`there is no file, folder or installed library ${option}; see orrery install`);
}
