import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic, SourceFile, Variable } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { files } from "../workspace/state.ts";
import type { CompiledModel, Result } from "./result.ts";

export const simulator = new EngineClient();

export type Phase = "compiling" | "running" | "done" | "failed" | "stopped" | "outdated";

export const phase = signal<Phase>("compiling");
export const busy = computed(() => phase.value === "compiling" || phase.value === "running");
export const engineVersion = signal<string | undefined>();
export const modelNames = signal<string[]>([]);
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

export const result = signal<Result | undefined>();
export const pinned = signal<Result[]>([]);
export const swept = signal<Result[]>([]);

export const sources = computed((): SourceFile[] => files.value.filter((file) => /\.(mo|jl|ngpc)$/i.test(file.path)));

const watchers = signal<Record<string, string[]>>({});

/** The results that something on the page shows. */
export const watched = computed(() => [...new Set(["time", ...Object.values(watchers.value).flat()])]);

export function watch(watcher: string, names: string[]): void {
  if (watchers.peek()[watcher]?.join() !== names.join()) watchers.value = { ...watchers.peek(), [watcher]: names };
}

export function clearResults(): void {
  batch(() => {
    model.value = result.value = timing.value = undefined;
    written.value = new Map();
    diagnostics.value = [];
    swept.value = [];
  });
}
