// The jobs that the scheduler starts. Each looks between its calls to see whether it is still wanted.
import { batch, untracked } from "@preact/signals";
import { OrreryError, type Parameters } from "../../../wasm-bindings/api/types.ts";
import { Interrupted } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { notify } from "../ui/Notices.tsx";
import { asConsequence } from "../workspace/history.ts";
import { overrides, settings, sources, view } from "../workspace/state.ts";
import type { Pin } from "../workspace/view.ts";
import { playhead } from "./clock.ts";
import { tryFullLibrary } from "./fallback.ts";
import { type Inputs, sameFiles, sameInputs, withParameters } from "./inputs.ts";
import { live } from "./live.ts";
import type { Result } from "./result.ts";
import { retypedBetween, type Shown } from "./retyped.ts";
import * as runs from "./runs.ts";
import { cancellation, type Outcome } from "./scheduler.ts";
import * as state from "./state.ts";
import { sweepPoints } from "./sweep.ts";
import { coversWatched, watchedDerivatives } from "./watching.ts";

const { simulator } = state;

const LONGEST_SLICE_MS = 200;
/** A slider that moves during a confirmation waits for one such slice. */
const CONFIRMING_SLICE_MS = 8;
/** A model that took longer than this waits for Run after an edit. */
const QUICK_MS = 3000;
/** For this long a new run stays out of sight, unless it has caught up with the time shown. */
const CATCH_UP_MS = 200;

export interface Report {
  /** Absent if the job was cut short. */
  outcome?: Outcome;
  slow?: boolean;
}

const cancelled = (): ReturnType<typeof cancellation> => cancellation(state.schedule.peek());

function check(): void {
  if (cancelled() === "now") throw new Interrupted();
}

let lastShown: Shown | undefined;

/** The overrides as a job last pruned them, which is no reason to run again. */
export let pruned: Parameters | undefined;

async function useLibraries(): Promise<string[]> {
  const libraries = neededLibraries.value;
  simulator.useLibraries(await loadLibraries(libraries));
  check();
  return libraries;
}

/** Compiles the workspace's model, and if it is `toRun`, draws the first pass of it and of its sweep. */
export async function update(toRun: boolean, compiled: () => void): Promise<Report> {
  const libraries = await useLibraries();
  // A slider must not take down the views of the compiled model, which would lose their zoom and their place.
  if (!lastShown || !sameFiles(lastShown.files, sources.value)) state.compiles.value = false;
  await restorePins(libraries);
  const began = performance.now();
  const files = sources.value;
  const names = await simulator.modelsIn(files);
  check();
  state.modelNames.value = names;
  // That may have changed the model, and with it the settings.
  check();
  const name = state.chosenClass.value;
  const derivatives = watchedDerivatives.value;
  const wanted = { files, libraries, parameters: overrides.value, chosen: settings.value, derivatives };
  const preparing = show(name, wanted).finally(() => {
    state.diagnosed.value = files;
  });
  // A slider mostly only tunes the model, so its run is asked for without waiting to hear that.
  const early = toRun ? runs.begin(wanted, { main: true, onlyIfTuned: true }) : undefined;
  early?.catch(() => {});
  const inputs = { ...wanted, parameters: await preparing.catch((error) => refuse(name, files, error)) };
  state.compiles.value = true;
  if (!toRun) return { outcome: "outdated" };

  compiled();
  const ready = performance.now();
  const usable = sameInputs(inputs, wanted) && (await early);
  check();
  const main = await follow(usable || (await runs.start(inputs, { main: true })), ready);
  if (!main.finished) return {};
  const elapsed = performance.now() - ready;
  state.timing.value = { compile: ready - began, simulate: elapsed };
  await sweep(name, inputs);
  return { outcome: main.status === "failed" ? "failed" : "done", slow: elapsed > QUICK_MS };
}

/** If a slider's value is what fails, the model is shown as it is written, so that there is a slider to move back. */
async function refuse(name: string | undefined, files: Inputs["files"], error: unknown): Promise<never> {
  if (error instanceof Interrupted) throw error;
  state.compiles.value = false;
  if (error instanceof OrreryError) await tryFullLibrary(files, name, error.diagnostics);
  check();
  if (state.model.value || Object.keys(overrides.value).length === 0) throw error;
  const asWritten = await runs.prepare(name, {}, {}).catch(() => undefined);
  check();
  batch(() => {
    state.model.value = asWritten?.model;
    state.written.value = asWritten?.written ?? new Map();
  });
  throw error;
}

/** Prepares the model and makes it the one shown. Gives the parameters that apply to it. */
async function show(name: string | undefined, inputs: Inputs): Promise<Parameters> {
  const { files, parameters: wanted } = inputs;
  const { model, written, parameters } = await runs.prepare(name, wanted, inputs.chosen);
  check();
  const shown = { model: model?.name, files, written, parameters: wanted };
  const retyped = state.model.value ? await retypedBetween(lastShown, shown) : [];
  check();
  const kept = Object.fromEntries(Object.entries(wanted).filter(([parameter]) => !retyped.includes(parameter)));
  lastShown = { ...shown, parameters: kept };
  batch(() => {
    state.model.value = model;
    state.written.value = written;
    state.reported.value = model?.diagnostics ?? [];
    if (retyped.length === 0 || overrides.value !== wanted) return;
    asConsequence(() => {
      overrides.value = pruned = kept;
    });
  });
  return retyped.length > 0 ? show(name, { ...inputs, parameters: kept }) : parameters;
}

/** Draws the main run as it goes, to the end of its first pass unless the job is cancelled. */
async function follow(first: Result, began: number): Promise<Result> {
  let milliseconds = runs.SLICE_MS;
  for (let run = first; ; ) {
    check();
    const caughtUp = run.poses && (run.time.at(-1) ?? 0) >= playhead.value;
    if (run.finished || caughtUp || performance.now() - began >= CATCH_UP_MS) {
      state.mainRun.value = run;
      if (run.finished || cancelled()) return run;
    }
    const asked = performance.now();
    run = await runs.advance(run, milliseconds, true);
    // The solver idles while the page draws, so where drawing is slow it gets longer turns.
    milliseconds = Math.min(LONGEST_SLICE_MS, Math.max(runs.SLICE_MS, 3 * (performance.now() - asked - milliseconds)));
  }
}

/** A run to compare with, out of sight until it is whole. Undefined if the job ends first. */
async function runAside(
  name: string | undefined,
  inputs: Inputs,
  launch: Pick<Result, "label" | "varied">,
): Promise<Result | undefined> {
  const { parameters } = await runs.prepare(name, inputs.parameters, inputs.chosen);
  check();
  let run = await runs.start({ ...inputs, parameters }, launch);
  while (!run.finished && !cancelled()) run = await runs.advance(run, runs.SLICE_MS, false);
  check();
  return run.finished ? run : undefined;
}

/** Members whose inputs have not changed are kept, as when the swept parameter's own slider is dragged. */
async function sweep(name: string | undefined, base: Inputs): Promise<void> {
  const points = sweepPoints(view.sweep.value, state.written.value);
  const earlier = state.swept.value;
  const family: Result[] = [];
  for (const [index, { label, parameters: varied }] of points.entries()) {
    const inputs = withParameters(base, varied);
    let member = earlier.find((run) => !runs.isLost(run) && run.label === label && sameInputs(run, inputs));
    try {
      if (!member && !cancelled()) member = await runAside(name, inputs, { label, varied });
    } catch (error) {
      // A value that does not compile, such as a mass of 0, costs only its own curve.
      if (!(error instanceof OrreryError)) throw error;
      check();
      state.reported.value = [...state.reported.value, ...state.errorsWith(label, error.diagnostics)];
      continue;
    }
    if (!member) return;
    family.push(member);
    const later = points.slice(index + 1).map((point) => point.label);
    state.swept.value = [...family, ...earlier.filter((run) => later.includes(run.label))];
  }
  if (family.length !== state.swept.value.length) state.swept.value = family;
}

/** Pins that cannot be made again here, perhaps for want of a library. They stay in the workspace. */
const unrestorable = new WeakSet<Pin>();

function isLacking(run: Result): boolean {
  if (!untracked(() => coversWatched(run.derivatives))) return true;
  return runs.isLost(run) && (run.confirming || runs.missingOf(run).length > 0);
}

/** Those that have no run, or one that lacks something which it cannot give any more. */
export function missingPins(): Pin[] {
  return (view.pins.peek() ?? []).filter((pin) => {
    const run = state.pinned.peek().find((other) => other.pin === pin);
    return !unrestorable.has(pin) && (!run || isLacking(run));
  });
}

/** Before the main run, since the worker holds one text at a time and must be left with the workspace's. */
async function restorePins(libraries: string[]): Promise<void> {
  for (const pin of missingPins()) {
    try {
      const { files = [], parameters, settings: chosen } = pin;
      const inputs = { files, libraries, parameters, chosen, derivatives: watchedDerivatives.value };
      await simulator.useFiles(inputs.files);
      const made = await runAside(pin.model, inputs, { label: "a pinned run" });
      if (!made) return;
      const all = [{ ...made, pin }, ...state.pinned.value];
      state.pinned.value = (view.pins.value ?? []).flatMap((each) => all.find((run) => run.pin === each) ?? []);
    } catch (error) {
      // A pin that was stopped must not hold up every later run.
      if (error instanceof Interrupted && state.schedule.value.activity.is !== "stopping") throw error;
      unrestorable.add(pin);
      if (error instanceof Interrupted) throw error;
      notify(`A pinned run could not be repeated: ${(error as Error).message}`);
    }
  }
}

export async function restore(): Promise<Report> {
  try {
    await restorePins(await useLibraries());
  } catch (error) {
    // Without its libraries no pin can be made, and trying again would never end.
    if (!cancelled()) for (const pin of missingPins()) unrestorable.add(pin);
    throw error;
  }
  await simulator.useFiles(sources.value);
  return { outcome: "done" };
}

/** The next run to confirm, the main one first. Those of earlier inputs are not worth the time. */
export function unconfirmedRun(): Result | undefined {
  const current = state.stale.peek() || live.peek() ? [] : [state.mainRun.peek() ?? [], state.family.peek()].flat();
  return [...current, ...state.pinned.peek()].find((run) => run.confirming && !runs.isLost(run));
}

export async function confirm(): Promise<Report> {
  for (let run = unconfirmedRun(); run; run = unconfirmedRun()) {
    const next = await runs.advance(run, CONFIRMING_SLICE_MS, run.id === state.mainRun.peek()?.id);
    // Most slices change nothing that is drawn. The others are kept even if the job is cancelled: they come only once.
    const changed = next.pass !== run.pass || !next.confirming || next.diagnostics !== run.diagnostics;
    if (changed || next.columns.size !== run.columns.size) runs.update(run.id, () => next);
    check();
    await runs.fillColumns(() => !cancelled());
  }
  return { outcome: state.mainRun.peek()?.status === "failed" ? "failed" : "done" };
}
