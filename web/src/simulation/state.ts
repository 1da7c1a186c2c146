import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic, SourceFile, Variable } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { isModel } from "../workspace/kinds.ts";
import { files } from "../workspace/state.ts";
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

export type PinnedRun = Result & { pin: Pin };

export const result = signal<Result | undefined>();
export const pinned = signal<PinnedRun[]>([]);
export const swept = signal<Result[]>([]);

export const sources = computed((): SourceFile[] => files.value.filter((file) => isModel(file.path)));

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
