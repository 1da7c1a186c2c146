// Keeps the files of the run's shapes loaded.
import { computed, effect, signal } from "@preact/signals";
import { isSource } from "../../../wasm-bindings/workspace/kinds.ts";
import { readResource } from "../assistant/ask.ts";
import { result } from "../simulation/state.ts";
import { isBuiltInForm } from "./geometry.ts";
import type { Piece } from "./part-files.ts";

/** For each shape that cannot be drawn, a sentence that says why. */
export const undrawn = signal<string[]>([]);

const scene = computed(() => result.value?.scene);
const types = computed(() =>
  [...new Set(scene.value?.shapes.map(({ type }) => type))].filter((type) => !isBuiltInForm(type)),
);

/** Calls `show` with the meshes by `shapeType`, anew whenever a file may have changed. */
export function followParts(show: (files: Map<string, Piece[]>) => void): () => void {
  let loaded: unknown[] = [];
  const load = async (inputs: unknown[], names: string[], model: string): Promise<void> => {
    const parts = await Promise.all(
      names.map((name) =>
        import("./part-files.ts").then(
          ({ loadPart }) => loadPart(name, (file) => readResource(file, model)),
          () => `${name} could not be loaded. Check the connection and reload the page.`,
        ),
      ),
    );
    if (inputs !== loaded) return;
    undrawn.value = parts.filter((part) => typeof part === "string");
    show(new Map(parts.flatMap((part, index) => (typeof part === "string" ? [] : [[names[index], part]]))));
  };
  const stop = effect(() => {
    const [run, names] = [result.value, types.value];
    if (!run?.scene) return;
    // Typing in a model and moving a slider leave these the same.
    const data = run.files.filter(({ path }) => !isSource(path));
    const inputs = names.length > 0 ? [...names, run.model.name, String(run.libraries), ...data] : [];
    if (inputs.length === loaded.length && inputs.every((input, index) => input === loaded[index])) return;
    loaded = inputs;
    void load(inputs, names, run.model.name);
  });
  return () => {
    stop();
    loaded = [];
    undrawn.value = [];
  };
}
