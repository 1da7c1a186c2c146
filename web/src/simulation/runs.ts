// The runs in the simulating worker: how the page starts one, advances it and fetches its columns.
import { batch, untracked } from "@preact/signals";
import type { Parameters, RunSettings, Variable } from "../../../wasm-bindings/api/types.ts";
import { Interrupted } from "../engine/client.ts";
import type { ModelInfo } from "../engine/host.ts";
import { quantityOf } from "../engine/names.ts";
import type { Inputs } from "./inputs.ts";
import { type CompiledModel, extend, NO_ROWS, type Result, withNamed } from "./result.ts";
import { mainRun, pinned, simulator, swept } from "./state.ts";
import { isDerivative, watched } from "./watching.ts";

export const SLICE_MS = 40;

let lastId = 0;
/** The model that the worker holds, which during a sweep is not the one shown. */
let held: CompiledModel | undefined;
let heldWritten: ReadonlyMap<string, Variable> = new Map();

const byName = (variables: Variable[]): Map<string, Variable> => new Map(variables.map((v) => [v.name, v]));

export const indexed = (info: ModelInfo): CompiledModel => ({ ...info, byName: byName(info.variables) });
export const newRunId = (): number => ++lastId;

export interface Prepared {
  model?: CompiledModel;
  written: ReadonlyMap<string, Variable>;
  /** Those of the wanted ones that the model has. */
  parameters: Parameters;
}

/** Has the worker compile or tune a model of the files that it holds. */
export async function prepare(name: string | undefined, wanted: Parameters, chosen: RunSettings): Promise<Prepared> {
  const { info, written, parameters } = await simulator.call("prepare", name, wanted, chosen.recording !== undefined);
  if (info) held = indexed(info);
  if (written) heldWritten = byName(written);
  return { model: held, written: heldWritten, parameters };
}

export const shownRuns = (): Result[] => [mainRun.peek() ?? [], pinned.peek(), swept.peek()].flat();

/** Whether the worker that made it has been ended, so that it can give nothing more. */
export const isLost = (run: Result): boolean => run.worker !== simulator.generation;

export function wantedOf({ model }: Pick<Result, "model">): string[] {
  return untracked(() => watched.value).filter((name) => quantityOf(name, model.byName));
}

/** A derivative that the run has not confirmed is never fetched from it. */
function readableOf(run: Pick<Result, "model" | "derivatives">): string[] {
  return wantedOf(run).filter((name) => !isDerivative(name) || run.derivatives.includes(name));
}

export const missingOf = (run: Result): string[] => readableOf(run).filter((name) => !run.columns.has(name));

interface Launch extends Partial<Pick<Result, "label" | "varied">> {
  /** Only the main run is animated. */
  main?: boolean;
  onlyIfTuned?: boolean;
}

/** Starts the model that the worker holds, and takes its first slice. Undefined only with `onlyIfTuned`. */
export async function begin(inputs: Inputs, launch: Launch): Promise<Result | undefined> {
  const { main = false, onlyIfTuned = false, label = "", varied } = launch;
  if (!held && onlyIfTuned) return undefined;
  if (!held) throw new Interrupted();
  const run = { ...inputs, id: newRunId(), worker: simulator.generation, model: held, label, varied };
  const names = readableOf(run);
  const derivatives = inputs.derivatives.filter((name) => quantityOf(name, run.model.byName));
  const order = { settings: inputs.chosen, derivatives, alive: shownRuns().map(({ id }) => id), onlyIfTuned };
  const begun = await simulator.call("begin", run.id, order, SLICE_MS, names, main);
  if (!begun) return undefined;
  const empty = { ...NO_ROWS, pass: 1, status: "running", confirming: false, diagnostics: [], printed: [] } as const;
  return extend({ ...run, ...empty, asked: begun.asked, settings: begun.settings }, names, begun.slice);
}

export async function start(inputs: Inputs, launch: Launch): Promise<Result> {
  const run = await begin(inputs, launch);
  if (!run) throw new Interrupted();
  return run;
}

async function withColumns(run: Result): Promise<Result> {
  const missing = missingOf(run);
  if (missing.length === 0 || run.time.length === 0) return run;
  const { columns, impulses } = await simulator.call("values", run.id, run.pass, missing, run.time.length);
  return {
    ...run,
    columns: withNamed(run.columns, missing, columns),
    impulses: withNamed(run.impulses, missing, impulses),
  };
}

/** The run after one more slice. The rows of a finer pass are all fetched, so that they replace the old ones whole. */
export async function advance(before: Result, milliseconds: number, withPoses: boolean): Promise<Result> {
  const names = readableOf(before);
  let run = await withColumns(before);
  do run = extend(run, names, await simulator.call("advance", run.id, milliseconds, names, withPoses));
  while (run.pass !== before.pass && !run.finished);
  return run;
}

/** Changes a run wherever it is shown: the main run may be pinned too. */
export function update(id: number, change: (run: Result) => Result): void {
  batch(() => {
    if (mainRun.peek()?.id === id) mainRun.value &&= change(mainRun.value);
    if (swept.peek().some((run) => run.id === id))
      swept.value = swept.peek().map((run) => (run.id === id ? change(run) : run));
    if (pinned.peek().some((run) => run.id === id))
      pinned.value = pinned
        .peek()
        .map((run) => (run.id === id ? { ...change(run), pin: run.pin, poses: undefined } : run));
  });
}

/** Fetches what has come to be shown since the runs were made, for as long as it `mayGoOn`. */
export async function fillColumns(mayGoOn: () => boolean): Promise<void> {
  for (const old of shownRuns()) {
    if (isLost(old) || missingOf(old).length === 0 || !mayGoOn()) continue;
    const { columns, impulses = [], time } = await withColumns(old);
    update(old.id, (run) =>
      run.time === time
        ? {
            ...run,
            columns: new Map([...run.columns, ...columns]),
            impulses: new Map([...(run.impulses ?? []), ...impulses]),
          }
        : run,
    );
  }
}
