// An installed library is loaded only once a model has failed for want of it, so installing changes no model that ran.
import { diagnostic } from "../api/errors.ts";
import { type Diagnostic, type Engine, OrreryError } from "../api/types.ts";
import { CATALOGUE, fittingVersion } from "../workspace/catalogue.ts";
import { folderOf, isUnknownName, lacksBuiltIn } from "../workspace/kinds.ts";
import { usesOf } from "../workspace/mentions.ts";
import { findInstalled, type Installed, withThoseUsed } from "./installed.ts";

export function addInstalled(engine: Engine, libraries: Installed[]): void {
  if (libraries.length === 0) return;
  for (const { path } of withThoseUsed(libraries, engine.libraries())) engine.addLibrary(path);
}

/** What the `uses` annotation of a file, or of a package around it, asks for. */
function versionWanted(engine: Engine, file: string, library: string): string | undefined {
  let version = usesOf(engine.editor.source(file) ?? "").get(library);
  for (let folder = file; version === undefined && folder !== ""; ) {
    folder = folderOf(folder.replace(/\/$/, ""));
    version = usesOf(engine.editor.source(`${folder}package.mo`) ?? "").get(library);
  }
  return version;
}

/** The library that may have an unknown name. Without a range, the unknown name is the model's. */
function libraryFor(engine: Engine, problem: Diagnostic, model = ""): [name: string, version?: string] {
  const { range } = problem;
  const line = range && engine.editor.source(range.file)?.split(/\r\n?|\n/)[range.line - 1];
  const word = range ? (line?.slice(range.column - 1, range.endColumn - 1) ?? "") : model.replace(/\..*/, "");
  const name = lacksBuiltIn(problem) ? "Modelica" : word;
  const isKnown = CATALOGUE.has(name) || findInstalled(name) !== undefined;
  return [name, range && isKnown ? versionWanted(engine, range.file, name) : undefined];
}

/** How to get a library of the catalogue. */
export function installAdvice(name: string, wanted?: string): string | undefined {
  const versions = CATALOGUE.get(name)?.versions;
  const version = versions && wanted && fittingVersion(versions, wanted);
  return versions && `orrery install ${version ? `${name}@${version}` : name}`;
}

/** The same engine, but a call that fails on an unknown name is made again with the installed library that may have it. */
export function withInstalledLibraries(engine: Engine, model: string | undefined): Engine {
  const tried = new Set<string>();

  /** Whether to try again. If not, it adds advice to the diagnostics. */
  const supply = (diagnostics: Diagnostic[]): boolean => {
    const advice = new Set<string>();
    for (const problem of diagnostics.filter(isUnknownName)) {
      const [name, version] = libraryFor(engine, problem, model);
      const [library, command] = [findInstalled(name, version), installAdvice(name, version)];
      if (!(library || command) || tried.has(name) || engine.libraries().includes(name)) continue;
      if (!library) {
        const what = name === "Modelica" ? "the full Modelica Standard Library may have it" : `${name} is a library`;
        advice.add(`${what}; get that with: ${command}`);
        continue;
      }
      tried.add(name);
      addInstalled(engine, [library]);
      if (name === "Modelica")
        process.stderr.write(`note: the built-in library lacks a name, so ${library.path} is used\n`);
      return true;
    }
    diagnostics.push(...Array.from(advice, (text) => diagnostic("note", "model", "missing-library", text)));
    return false;
  };

  const retrying =
    <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
    (...args: Args): Result => {
      for (;;) {
        try {
          return call(...args);
        } catch (error) {
          if (!(error instanceof OrreryError && supply(error.diagnostics))) throw error;
        }
      }
    };

  return {
    ...engine,
    check(...args) {
      for (;;) {
        const diagnostics = engine.check(...args);
        if (!supply(diagnostics)) return diagnostics;
      }
    },
    compile: retrying(engine.compile),
    derivations: retrying(engine.derivations),
    dump: retrying(engine.dump),
    explain: retrying(engine.explain),
    explainAs: retrying(engine.explainAs),
    fit: retrying(engine.fit),
    linearize: retrying(engine.linearize),
    map: retrying(engine.map),
    optimize: retrying(engine.optimize),
    sample: retrying(engine.sample),
    sensitivities: retrying(engine.sensitivities),
  };
}
