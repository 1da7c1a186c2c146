import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic, Parameters, SourceFile, Variable } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { chosenModel, overrides } from "../workspace/state.ts";
import type { Pin } from "../workspace/view.ts";
import type { CompiledModel, Result } from "./result.ts";

const LINGER_MS = 250;

export const simulator = new EngineClient();

export type Phase = "compiling" | "running" | "done" | "failed" | "stopped" | "outdated";

export const phase = signal<Phase>("compiling");
export const busy = computed(() => phase.value === "compiling" || phase.value === "running");
/** Busy for long enough to say so. Saying it at once would flicker under a slider. */
export const lingering = signal(false);
effect(() => {
  lingering.value = false;
  if (!busy.value) return;
  const timer = setTimeout(() => {
    lingering.value = true;
  }, LINGER_MS);
  return () => clearTimeout(timer);
});

export const modelNames = signal<string[]>([]);
/** The class to run, whether or not it compiles. A workspace with no model of its own may run one of a library's. */
export const chosenClass = computed(() => {
  const [chosen, names] = [chosenModel.value, modelNames.value];
  return chosen !== undefined && (names.includes(chosen) || names.length === 0) ? chosen : names.at(-1);
});
/** The last model that compiled. It stays while the text has errors. */
export const model = signal<CompiledModel | undefined>();
/** Whether the text as it stands does. */
export const compiles = signal(true);
/** The settable parameters, with the values that the text gives them. */
export const written = signal<ReadonlyMap<string, Variable>>(new Map());
export const diagnostics = signal<Diagnostic[]>([]);
/** The texts that the diagnostics are about. */
export const diagnosed = signal<SourceFile[] | undefined>();
export const printed = signal<string[]>([]);
export const timing = signal<{ compile: number; simulate: number } | undefined>();

export type PinnedRun = Result & { pin: Pin };

export const result = signal<Result | undefined>();
export const pinned = signal<PinnedRun[]>([]);
export const swept = signal<Result[]>([]);

/** The changed values of the parameters that this model has. */
export function overridesOf({ byName }: CompiledModel): Parameters {
  return Object.fromEntries(Object.entries(overrides.value).filter(([name]) => byName.get(name)?.settable));
}

export function clearResults(): void {
  batch(() => {
    model.value = result.value = timing.value = undefined;
    written.value = new Map();
    diagnostics.value = [];
    swept.value = [];
  });
}
