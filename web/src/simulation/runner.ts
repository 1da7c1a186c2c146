// Keeps the results in step with the workspace. One job runs at a time, and only the latest request follows it.

import { batch, effect, untracked } from "@preact/signals";
import { orreryError } from "../../../wasm-bindings/api/errors.ts";
import { OrreryError, type Parameters, type Settings, type Variable } from "../../../wasm-bindings/api/types.ts";
import { Interrupted } from "../engine/client.ts";
import type { Begun } from "../engine/host.ts";
import { quantityOf } from "../engine/names.ts";
import { loadLibraries, neededLibraries } from "../storage/libraries.ts";
import { notify } from "../ui/Notices.tsx";
import { chosenModel, opened, overrides, settings, sources, view } from "../workspace/state.ts";
import { playhead } from "./clock.ts";
import { extend, type Result } from "./result.ts";
import * as state from "./state.ts";
import { sweepPoints } from "./sweep.ts";
import { watched } from "./watching.ts";

const { simulator } = state;

const TYPING_PAUSE_MS = 250;
const SLICE_MS = 40;
const LONGEST_SLICE_MS = 200;
/** A model that took longer than this waits for Run after an edit. */
const QUICK_MS = 3000;
/** For this long a new run stays out of sight, unless it has caught up with the time shown. */
const CATCH_UP_MS = 200;
/** How long a call may go on once it is no longer wanted: after Stop, and after a change. */
const STOP_GRACE_MS = 300;
const CHANGE_GRACE_MS = 3000;
const MAX_PRINTED_LINES = 200;

interface Job {
  simulate: boolean;
  /** `soon` lets it show something first, so that a dragged slider is followed. */
  cancelled?: "now" | "soon";
}

let active: Job | undefined;
let next: Job | undefined;
let slow = false;
let lastId = 0;
let typing: ReturnType<typeof setTimeout> | undefined;
/** The overrides as the runner itself last pruned them, which is no reason to run again. */
let pruned: Parameters | undefined;

export function run(): void {
  request(true, "now");
}

export function stop(): void {
  clearTimeout(typing);
  next = undefined;
  if (!active) return;
  active.cancelled = "now";
  slow = true;
  state.phase.value = "stopped";
  simulator.impose(STOP_GRACE_MS);
}

function request(simulate: boolean, cancel: "now" | "soon"): void {
  clearTimeout(typing);
  next = { simulate };
  if (!active) {
    void drain();
    return;
  }
  if (active.cancelled !== "now") active.cancelled = cancel;
  simulator.impose(CHANGE_GRACE_MS);
}

async function drain(): Promise<void> {
  while (next) {
    const job = next;
    active = job;
    next = undefined;
    // Leave the effect that asked, so that what the job reads is not tracked.
    await Promise.resolve();
    try {
      await perform(job);
    } catch (error) {
      if (job.cancelled !== "now") report(error);
    }
  }
  active = undefined;
  void fillColumns();
}

function report(error: unknown): void {
  batch(() => {
    state.phase.value = error instanceof Interrupted ? "stopped" : "failed";
    if (error instanceof Interrupted) return;
    const cause = error instanceof OrreryError ? error : orreryError("internal", "page", String(error));
    state.diagnostics.value = cause.diagnostics;
  });
}

function check(job: Job): void {
  if (job.cancelled === "now") throw new Interrupted();
}

async function perform(job: Job): Promise<void> {
  simulator.useLibraries(await loadLibraries(neededLibraries.value));
  check(job);
  state.phase.value = "compiling";
  state.compiles.value = false;
  await restorePins(job);
  const began = performance.now();
  const name = await chooseClass();
  check(job);
  const wanted = overrides.value;
  const preparing = prepare(job, name, wanted, true);
  // A slider mostly only tunes the model, so its run is asked for without waiting to hear that.
  const early = job.simulate && held ? begin({ parameters: wanted, main: true, onlyIfTuned: true }) : undefined;
  early?.catch(() => {});
  const parameters = await preparing;
  if (state.model.value) state.diagnostics.value = state.model.value.diagnostics;
  state.compiles.value = true;
  if (!job.simulate) {
    state.phase.value = "outdated";
    return;
  }

  const compiled = performance.now();
  state.phase.value = "running";
  const usable = count(parameters) === count(wanted) && (await early);
  check(job);
  const outcome = await simulate(job, usable || (await start({ parameters, main: true })), compiled);
  if (outcome === "running") return;
  const ended = performance.now();
  slow = ended - compiled > QUICK_MS;
  state.timing.value = { compile: compiled - began, simulate: ended - compiled };
  await sweep(job, name, parameters);
  check(job);
  state.phase.value = outcome;
}

async function chooseClass(): Promise<string | undefined> {
  state.diagnosed.value = sources.value;
  state.modelNames.value = await simulator.useFiles(sources.value);
  return state.chosenClass.value;
}

/** The model that the worker holds, which during a sweep is not the one shown. */
let held = state.model.peek();
let heldWritten = state.written.peek();

const count = (parameters: Parameters): number => Object.keys(parameters).length;

async function prepare(job: Job, name: string | undefined, wanted: Parameters, show: boolean): Promise<Parameters> {
  const prepared = await simulator.call("prepare", name, wanted);
  const byName = (variables: Variable[]): Map<string, Variable> => new Map(variables.map((v) => [v.name, v]));
  if (prepared.info) held = { ...prepared.info, byName: byName(prepared.info.variables) };
  if (prepared.written) heldWritten = byName(prepared.written);
  check(job);
  if (!show) return prepared.parameters;

  // A value typed into the text wins over an earlier move of its slider.
  const before = state.written.value;
  const retyped = (parameter: string): boolean =>
    before.has(parameter) && String(before.get(parameter)?.values) !== String(heldWritten.get(parameter)?.values);
  const kept = Object.fromEntries(Object.entries(prepared.parameters).filter(([parameter]) => !retyped(parameter)));
  batch(() => {
    state.model.value = held;
    state.written.value = heldWritten;
    if (count(kept) < count(wanted) && overrides.value === wanted) overrides.value = pruned = kept;
  });
  return count(kept) < count(prepared.parameters) ? prepare(job, name, kept, show) : kept;
}

interface Launch {
  parameters: Parameters;
  asked?: Partial<Settings>;
  label?: string;
  /** Only the main run is animated. */
  main?: boolean;
  onlyIfTuned?: boolean;
  /** Runs that must stay in the worker besides those shown. */
  keep?: Result[];
}

/** A run with its first slice, which has not been added to it yet. */
interface Started extends Pick<Begun, "slice"> {
  run: Result;
  names: string[];
}

/** Starts the model that the worker holds. Undefined only with `onlyIfTuned`. */
async function begin({
  parameters,
  asked = settings.value,
  label = "",
  main = false,
  onlyIfTuned = false,
  keep = [],
}: Launch): Promise<Started | undefined> {
  const { files } = simulator;
  if (!held || !files) throw new Interrupted();
  const run = { id: ++lastId, model: held, files, parameters, label };
  const names = wantedOf(run);
  const alive = [state.result.value, ...state.pinned.value, ...state.swept.value, ...keep].flatMap(
    (other) => other?.id ?? [],
  );
  const begun = await simulator.call("begin", run.id, { settings: asked, alive, onlyIfTuned }, SLICE_MS, names, main);
  if (!begun) return undefined;
  const empty = { finished: false, time: new Float64Array(), columns: new Map() };
  return { run: { ...run, ...empty, asked: begun.asked, settings: begun.settings }, names, slice: begun.slice };
}

async function start(launch: Launch): Promise<Started> {
  const started = await begin(launch);
  if (!started) throw new Interrupted();
  return started;
}

function wantedOf({ model }: Pick<Result, "model">): string[] {
  return watched.value.filter((name) => quantityOf(name, model.byName));
}

async function withColumns(result: Result, names: string[]): Promise<Result> {
  const missing = names.filter((name) => !result.columns.has(name));
  if (missing.length === 0 || result.time.length === 0) return result;
  const values = await simulator.call("values", result.id, missing, result.time.length);
  return { ...result, columns: new Map([...result.columns, ...missing.map((name, i) => [name, values[i]] as const)]) };
}

async function simulate(job: Job, started: Started, began: number): Promise<"running" | "done" | "failed"> {
  let { run: current, names, slice } = started;
  let output: string[] = [];
  let milliseconds = SLICE_MS;
  for (;;) {
    check(job);
    current = extend(current, names, slice);
    if (slice.diagnostics.length > 0) state.diagnostics.value = [...state.diagnostics.value, ...slice.diagnostics];
    if (slice.output.length > 0) output = [...output, ...slice.output].slice(-MAX_PRINTED_LINES);
    const caughtUp = current.poses && slice.time >= playhead.value;
    if (current.finished || caughtUp || performance.now() - began >= CATCH_UP_MS) {
      batch(() => {
        state.result.value = current;
        if (output.length + state.printed.value.length > 0) state.printed.value = output;
      });
      if (current.finished || job.cancelled) return slice.status;
    }

    names = wantedOf(current);
    current = await withColumns(current, names);
    check(job);
    const asked = performance.now();
    slice = await simulator.call("advance", current.id, milliseconds, names, true);
    // The solver idles while the page draws, so where drawing is slow it gets longer turns.
    milliseconds = Math.min(LONGEST_SLICE_MS, Math.max(SLICE_MS, 3 * (performance.now() - asked - milliseconds)));
  }
}

/** A run to compare with, out of sight until it is whole. Undefined if the job ends first. */
async function runAside(job: Job, launch: Launch): Promise<Result | undefined> {
  let { run: current, names, slice } = await start(launch);
  for (;;) {
    check(job);
    current = extend(current, names, slice);
    const faults = slice.diagnostics.filter(({ severity }) => severity === "error");
    const labelled = faults.map((fault) => ({ ...fault, message: `with ${launch.label}: ${fault.message}` }));
    if (faults.length > 0) state.diagnostics.value = [...state.diagnostics.value, ...labelled];
    if (current.finished) return current;
    if (job.cancelled) return undefined;
    slice = await simulator.call("advance", current.id, SLICE_MS, names, false);
  }
}

async function sweep(job: Job, name: string | undefined, parameters: Parameters): Promise<void> {
  const family: Result[] = [];
  for (const point of sweepPoints(view.sweep.value, state.written.value)) {
    if (job.cancelled) return;
    const swept = await prepare(job, name, { ...parameters, ...point.parameters }, false);
    const member = await runAside(job, { parameters: swept, label: point.label, keep: family });
    if (!member) return;
    family.push(member);
    state.swept.value = [...family, ...state.swept.value.slice(family.length)];
  }
  if (family.length !== state.swept.value.length) state.swept.value = family;
}

/** Pins that cannot be made again here, perhaps for want of a library. They stay in the workspace. */
const unrestorable = new WeakSet<object>();

/** Before the main run, since the worker holds one text at a time and must be left with the workspace's. */
async function restorePins(job: Job): Promise<void> {
  for (const pin of view.pins.value ?? []) {
    if (unrestorable.has(pin) || state.pinned.value.some((run) => run.pin === pin)) continue;
    try {
      await simulator.useFiles(pin.files ?? []);
      const parameters = await prepare(job, pin.model, pin.parameters, false);
      const made = await runAside(job, { parameters, asked: pin.settings, label: "a pinned run" });
      if (made) state.pinned.value = [...state.pinned.value, { ...made, pin }];
    } catch (error) {
      // A pin that was stopped must not hold up every later run.
      if (error instanceof Interrupted && state.phase.value !== "stopped") throw error;
      unrestorable.add(pin);
      if (error instanceof Interrupted) throw error;
      notify(`A pinned run could not be repeated: ${(error as Error).message}`);
    }
  }
}

/** Fetches what has come to be shown since the runs were made. */
async function fillColumns(): Promise<void> {
  for (const old of [state.result.peek(), ...state.pinned.peek(), ...state.swept.peek()]) {
    if (!old || active) continue;
    const filled = await withColumns(
      old,
      untracked(() => wantedOf(old)),
    ).catch((error: unknown) => {
      if (!(error instanceof Interrupted)) report(error);
      return old;
    });
    if (filled === old) continue;
    const merged = <Run extends Result>(other: Run): Run =>
      other.id === old.id ? { ...other, columns: new Map([...other.columns, ...filled.columns]) } : other;
    batch(() => {
      state.result.value &&= merged(state.result.value);
      state.pinned.value = state.pinned.value.map(merged);
      state.swept.value = state.swept.value.map(merged);
    });
  }
}

export function startRunner(): void {
  const read = () => ({
    opened: opened.value,
    model: chosenModel.value,
    libraries: neededLibraries.value,
    sources: sources.value,
    settings: settings.value,
    overrides: overrides.value,
    sweep: view.sweep.value,
  });
  let last: ReturnType<typeof read> | undefined;
  effect(() => {
    const now = read();
    const before = last;
    last = now;
    if (now.opened === 0) return;
    untracked(() => {
      if (now.opened !== before?.opened || now.model !== before.model) {
        state.clearResults();
        if (now.opened !== before?.opened) state.pinned.value = [];
        state.phase.value = "compiling";
        run();
      } else if (now.libraries !== before.libraries || now.settings !== before.settings || now.sweep !== before.sweep) {
        run();
      } else if (now.overrides !== before.overrides && now.overrides !== pruned) {
        request(true, "soon");
      } else if (now.sources !== before.sources) {
        clearTimeout(typing);
        typing = setTimeout(() => {
          performance.mark("orrery:edited");
          request(!slow, "now");
        }, TYPING_PAUSE_MS);
      }
    });
  });
  watched.subscribe(() => void fillColumns());
}
