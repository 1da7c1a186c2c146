// Decides which libraries a workspace gets.
import { packageOf } from "../../../wasm-bindings/workspace/kinds.ts";
import type { LibraryInfo } from "../../../wasm-bindings/workspace/library.ts";

export interface Library extends LibraryInfo {
  origin: "site" | "user";
}

export interface Resolution {
  /** Those that the text names, itself or through one another. A link names only these. */
  used: Library[];
  /** Those, and the ones that are there to be browsed. */
  loaded: Library[];
  /** Chosen, but not here in any version. */
  missing: string[];
  substituted: [wanted: string, used: string][];
}

/** `chosen` are the workspace's own choices, which come before the order of `available`. */
export function resolveLibraries(
  named: ReadonlySet<string>,
  chosen: string[],
  browsed: string[],
  available: Library[],
): Resolution {
  const versionFor = (name: string): Library | undefined =>
    available.find((library) => library.name === name) ??
    available.find(({ packages }) => packages[0] === packageOf(name));
  const ticked = chosen.flatMap((name) => versionFor(name) ?? []);
  const looked = browsed.flatMap((name) => available.filter((library) => library.name === name));
  // A `Modelica` replaces the built-in one only where it is chosen, unless the site does without that one.
  const implied = available.filter(
    ({ origin, packages, onDemand }) => (origin === "site" && !onDemand) || !packages.includes("Modelica"),
  );
  const candidates = [...ticked, ...looked, ...implied];

  const providersOf = (start: string[]): Library[] => {
    const [names, found] = [new Set(start), new Set<Library>()];
    for (const name of names) {
      const library = candidates.find(({ packages }) => packages.includes(name));
      if (!library || found.has(library)) continue;
      found.add(library);
      for (const used of library.uses ?? ticked.flatMap(({ packages }) => packages)) names.add(used);
    }
    return [...new Set(candidates)].filter((library) => found.has(library));
  };
  const used = providersOf([...named]);
  return {
    used,
    loaded: providersOf([...named, ...[...ticked, ...looked].map(({ packages }) => packages[0])]),
    missing: chosen.filter((name) => !versionFor(name)),
    substituted: chosen.flatMap((name): Resolution["substituted"] => {
      const library = versionFor(name);
      return library && library.name !== name && used.includes(library) ? [[name, library.name]] : [];
    }),
  };
}
