import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Diagnostic, Parameters, SourceFile, Variable } from "../../../wasm-bindings/api/types.ts";
import { EngineClient } from "../engine/client.ts";
import { isSettable } from "../engine/names.ts";
import { neededLibraries } from "../storage/libraries.ts";
import { chosenModel, overrides, settings, sources, view } from "../workspace/state.ts";
import type { Pin } from "../workspace/view.ts";
import { sameInputs, withParameters } from "./inputs.ts";
import type { CompiledModel, Result } from "./result.ts";
import { INITIAL, phaseOf } from "./scheduler.ts";

const LINGER_MS = 250;

export const simulator = new EngineClient();

export const schedule = signal(INITIAL);
/** Counts the jobs that ran to their end. */
export const completed = signal(0);

export const phase = computed(() => (schedule.value === INITIAL ? "compiling" : phaseOf(schedule.value)));
/** New curves are on their way. */
export const busy = computed(() => phase.value === "compiling" || phase.value === "running");
const confirming = computed(() => schedule.value.activity.is === "confirming");
/** At work for long enough to say so. Saying it at once would flicker under a slider. */
export const lingering = signal(false);
effect(() => {
  lingering.value = false;
  // Each job that completes starts the wait anew.
  void completed.value;
  if (!busy.value && !confirming.value) return;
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
/** From compiling, or from whatever ended a job. A run holds its own. */
export const reported = signal<Diagnostic[]>([]);
/** The texts that the diagnostics are about. */
export const diagnosed = signal<SourceFile[] | undefined>();
export const timing = signal<{ compile: number; simulate: number } | undefined>();

export type PinnedRun = Result & { pin: Pin };

/** The workspace's ordinary run. */
export const mainRun = signal<Result | undefined>();
/** While Live, the stretch of the live run that the charts show. */
export const liveRun = signal<Result | undefined>();
/** The run that is shown. */
export const result = computed(() => liveRun.value ?? mainRun.value);
export const isLive = computed(() => liveRun.value !== undefined);
export const pinned = signal<PinnedRun[]>([]);
export const swept = signal<Result[]>([]);

/** The changed values of the parameters that this model has. */
export function overridesOf({ byName }: CompiledModel): Parameters {
  return Object.fromEntries(Object.entries(overrides.value).filter(([name]) => isSettable(name, byName)));
}

/** The main run was made from other inputs than the workspace has now. */
export const stale = computed(() => {
  const run = mainRun.value;
  if (!run) return false;
  const parameters = overridesOf(run.model);
  return !sameInputs(run, {
    files: sources.value,
    libraries: neededLibraries.value,
    chosen: settings.value,
    derivatives: run.derivatives,
    parameters,
  });
});

/** Curves of earlier inputs pass for current only in the moment before new ones replace them. */
const imminent = computed(() => (busy.value && !lingering.value) || (schedule.value.typing && phase.value === "done"));
let marked: number | undefined;
/** Once they are marked, they stay so until they are replaced or hold again. */
export const outdated = computed(() => {
  const id = mainRun.value?.id;
  marked = !isLive.value && stale.value && (!imminent.value || marked === id) ? id : undefined;
  return marked !== undefined;
});

/** The swept runs to show: those that differ from the main run in the swept parameter alone. */
export const family = computed((): Result[] => {
  if (isLive.value) return [];
  const [main, all] = [mainRun.value, swept.value];
  if (!main || all.length === 0 || (imminent.value && !outdated.value)) return all;
  const parameter = view.sweep.value?.parameter ?? "";
  const own = all.filter((run) => run.varied?.[parameter] && sameInputs(run, withParameters(main, run.varied)));
  return own.length === all.length ? all : own;
});

/** How many charts say why the run is unconfirmed. While any does, the list of problems need not. */
export const doubtsExplained = signal(0);

const NONE: readonly never[] = [];
const ofCurrentRun = <Item>(pick: (run: Result) => readonly Item[]): ReadonlySignal<readonly Item[]> =>
  computed(() => {
    const items = result.value && !outdated.value ? pick(result.value) : NONE;
    return items.length > 0 ? items : NONE;
  });

export const printed = ofCurrentRun((run) => run.printed);
const ranInto = ofCurrentRun((run) => run.diagnostics);

/** A note that the model slides or rests. */
export const isContact = ({ code }: Diagnostic): boolean => code === "sliding" || code === "resting";

/** The errors of a swept run, each saying which. */
export const errorsWith = (label: string, all: readonly Diagnostic[]): Diagnostic[] =>
  all
    .filter(({ severity }) => severity === "error")
    .map((fault) => ({ ...fault, message: `with ${label}: ${fault.message}` }));

const othersRanInto = ofCurrentRun(() =>
  family.value.flatMap(({ label, diagnostics }) => errorsWith(label, diagnostics)),
);
export const diagnostics = computed(() => [...reported.value, ...ranInto.value, ...othersRanInto.value]);

export function clearResults(): void {
  batch(() => {
    model.value = mainRun.value = timing.value = undefined;
    written.value = new Map();
    reported.value = [];
    swept.value = [];
  });
}
