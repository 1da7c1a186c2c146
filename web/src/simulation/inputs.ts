// What a run was made from, so that the page can tell whether its curves still hold.
import type { Parameters, RunSettings, SourceFile } from "../../../wasm-bindings/api/types.ts";
import { sameContent, type WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";

export interface Inputs {
  files: SourceFile[];
  libraries: string[];
  /** The changed values of the parameters that the model has. */
  parameters: Parameters;
  /** The settings that the user changed, and what they did in Live. */
  chosen: RunSettings;
  /** Those that are shown. The others are not confirmed, since in a stiff model that may be slow or impossible. */
  derivatives: string[];
}

export function sameFiles(a: WorkspaceFile[], b: WorkspaceFile[]): boolean {
  return a.length === b.length && a.every((file, index) => file.path === b[index].path && sameContent(file, b[index]));
}

export function sameFields<Fields extends object>(a: Fields, b: Fields): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Fields)[]).every((name) => a[name] === b[name]);
}

export function sameInputs(a: Inputs, b: Inputs): boolean {
  return (
    sameFields(a.parameters, b.parameters) &&
    sameFields(a.chosen, b.chosen) &&
    sameFields(a.libraries, b.libraries) &&
    sameFields(a.derivatives, b.derivatives) &&
    sameFiles(a.files, b.files)
  );
}

export function withParameters(inputs: Inputs, parameters: Parameters): Inputs {
  const { files, libraries, chosen, derivatives } = inputs;
  return { files, libraries, chosen, derivatives, parameters: { ...inputs.parameters, ...parameters } };
}
