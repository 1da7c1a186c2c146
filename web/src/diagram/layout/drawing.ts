import type { ELK } from "elkjs/lib/elk-api";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";
import type { Diagram, DiagramOptions } from "../../../../wasm-bindings/api/editor-types.ts";
import type { Parameters } from "../../../../wasm-bindings/api/types.ts";
import { ask } from "../../assistant/ask.ts";
import { arrange } from "./arrange.ts";

/** More than this are left in the engine's plain rows. */
const MOST_COMPONENTS = 300;

let elk: Promise<ELK> | undefined;

export interface Drawing {
  diagram: Diagram;
  /** What gives this diagram. */
  options: DiagramOptions;
}

/** ELK is fetched only when a component has no place. */
export async function draw(model: string, component: string | undefined): Promise<Drawing> {
  const plain = { component, elements: true };
  const diagram = await ask("diagram", model, plain);
  const { components, bondGraph } = diagram;
  if (
    bondGraph ||
    components.length < 2 ||
    components.length > MOST_COMPONENTS ||
    components.every(({ placed }) => placed)
  ) {
    return { diagram, options: plain };
  }
  elk ??= import("elkjs/lib/elk-api").then(({ default: Elk }) => new Elk({ workerUrl, algorithms: ["layered"] }));
  const options = { ...plain, layout: await arrange(diagram, await elk) };
  return { diagram: await ask("diagram", model, options), options };
}

/** The same drawing, with the values of sliders in its labels. */
export async function relabel(model: string, drawing: Drawing, parameters: Parameters): Promise<Drawing> {
  if (Object.keys(parameters).length === 0) return drawing;
  const options = { ...drawing.options, parameters };
  return { diagram: await ask("diagram", model, options), options };
}
