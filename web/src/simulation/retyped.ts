// A value typed into the text wins over an earlier move of its slider. Nothing else takes a slider's value away.
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { askAbout } from "../assistant/ask.ts";
import { splitName, startedBy } from "../engine/names.ts";
import type { Inputs } from "./inputs.ts";

/** A model that compiled, with the values that its text gives and those that the sliders do. */
export interface Shown extends Pick<Inputs, "files" | "parameters"> {
  model: string | undefined;
  written: ReadonlyMap<string, Variable>;
}

async function expressionOf({ files, model = "" }: Shown, parameter: string): Promise<string | undefined> {
  const started = startedBy(parameter);
  const parts = splitName(started?.replace(/\[[\d,]+\]$/, "") ?? parameter);
  const owner = await askAbout(files, "describe", model, parts.slice(0, -1).join(".")).catch(() => undefined);
  return owner?.members.find(({ name }) => name === parts.at(-1))?.[started ? "start" : "value"];
}

export async function retypedBetween(before: Shown | undefined, now: Shown): Promise<string[]> {
  if (!before || before.model !== now.model) return [];
  const retyped: string[] = [];
  for (const [parameter, value] of Object.entries(now.parameters)) {
    const [old, fresh] = [before.written.get(parameter), now.written.get(parameter)];
    if (before.parameters[parameter] !== value) continue;
    if (!fresh && startedBy(parameter) && before.files !== now.files) {
      if ((await expressionOf(now, parameter)) !== (await expressionOf(before, parameter))) retyped.push(parameter);
      continue;
    }
    if (!old || !fresh || String(old.values) === String(fresh.values)) continue;
    // Its value also changes with the parameters that it is written in terms of.
    const expression = await expressionOf(now, parameter);
    if (!expression || expression !== (await expressionOf(before, parameter))) retyped.push(parameter);
  }
  return retyped;
}
