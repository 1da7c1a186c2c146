// Turns to the full standard library when the built-in one lacks a name.
import type { Diagnostic, SourceFile } from "../../../wasm-bindings/api/types.ts";
import { isUnknownName, lacksBuiltIn } from "../../../wasm-bindings/workspace/kinds.ts";
import { foreignNames } from "../../../wasm-bindings/workspace/mentions.ts";
import { EngineClient, Interrupted } from "../engine/client.ts";
import { chooseLibrary, loadLibraries, neededLibraries, standardLibraries } from "../storage/libraries.ts";
import { notify, notifyWhile } from "../ui/Notices.tsx";
import { asLooking } from "../workspace/history.ts";
import { opened, sources } from "../workspace/state.ts";

const trial = new EngineClient();
const TRIAL_MS = 20_000;
/** An error that the library is about to cure does not flash up, but a slow connection does not hide a real one. */
const HOLD_BACK_MS = 2000;

/** The notice is about one workspace. */
let withdraw: (() => void) | undefined;
opened.subscribe(() => withdraw?.());

const placeOf = ({ range }: Diagnostic): string => [range?.file, range?.line, range?.column].join();

/** Whether the library has one of the unknown names. A slip of the pen must not change the workspace's library. */
async function cures(
  library: string,
  files: SourceFile[],
  model: string | undefined,
  unknown: Diagnostic[],
): Promise<boolean> {
  // It comes last, so that the files of the others keep their paths.
  const zips = loadLibraries([...neededLibraries.peek(), library]);
  trial.useLibraries(await notifyWhile("Fetching the full Modelica Standard Library…", zips));
  const answer = Promise.all([trial.useFiles(files), trial.call("check", model)]);
  trial.impose(TRIAL_MS);
  const [, diagnostics] = await answer;
  const left = new Set(diagnostics.filter(isUnknownName).map(placeOf));
  return unknown.some((problem) => !left.has(placeOf(problem)));
}

async function adopt(files: SourceFile[], model: string | undefined, diagnostics: Diagnostic[]): Promise<void> {
  const [workspace, needed] = [opened.peek(), neededLibraries.peek()];
  const named = foreignNames(files, model);
  for (const library of standardLibraries.peek()) {
    // It also brings packages of other names, such as `ObsoleteModelica4`.
    const isNamed = library.packages.some((each) => each !== "Modelica" && named.has(each));
    const unknown = diagnostics.filter(isNamed ? isUnknownName : lacksBuiltIn);
    if (unknown.length === 0 || !(await cures(library.name, files, model, unknown))) continue;
    if (opened.peek() !== workspace || sources.peek() !== files || neededLibraries.peek() !== needed) return;
    trial.terminate();
    asLooking(() => chooseLibrary(library, true));
    const text = `This model needs more than the built-in library has, so it now uses the full ${library.name}.`;
    withdraw?.();
    withdraw = notify(text, { stays: true });
    return;
  }
}

/** Chooses a full standard library for the workspace, if one is at hand that cures these errors. That starts a new job. */
export function tryFullLibrary(
  files: SourceFile[],
  model: string | undefined,
  diagnostics: Diagnostic[],
): Promise<unknown> {
  const adopting = adopt(files, model, diagnostics).catch((error: Error) => {
    if (!(error instanceof Interrupted)) withdraw = notify(error.message, { alert: true });
  });
  return Promise.race([adopting, new Promise((resolve) => setTimeout(resolve, HOLD_BACK_MS))]);
}
