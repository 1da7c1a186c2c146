// Keeps the results in step with the workspace. One job runs at a time, and only the latest request follows it.
import { batch, effect, untracked } from "@preact/signals";
import { OrreryError, type Parameters, type SourceFile, type Variable } from "../../../wasm-bindings/api/types.ts";
import { Interrupted, pageError } from "../engine/client.ts";
import { loadLibraries, neededLibraries } from "../libraries/store.ts";
import { playhead } from "../playback/clock.ts";
import { chosenModel, opened, overrides, settings, view } from "../workspace/state.ts";
import { quantityOf } from "./names.ts";
import { extend, type Result } from "./result.ts";
import * as state from "./state.ts";
import { sweepPoints } from "./sweep.ts";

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
let sent: { files: SourceFile[]; generation: number } | undefined;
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
    const cause = error instanceof OrreryError ? error : pageError("internal", "page", String(error));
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
  if (sent?.generation !== simulator.generation) state.engineVersion.value = await simulator.call("version");
  const began = performance.now();
  const name = await sendFiles();
  check(job);
  const parameters = await prepare(job, name, overrides.value, true);
  state.diagnostics.value = state.model.value?.diagnostics ?? [];
  state.compiles.value = true;
  if (!job.simulate) {
    state.phase.value = "outdated";
    return;
  }

  const compiled = performance.now();
  state.phase.value = "running";
  const outcome = await simulate(job, parameters);
  if (outcome === "running") return;
  const ended = performance.now();
  slow = ended - compiled > QUICK_MS;
  state.timing.value = { compile: compiled - began, simulate: ended - compiled };
  await sweep(job, name, parameters);
  check(job);
  state.phase.value = outcome;
}

/** Returns the class to simulate. */
async function sendFiles(): Promise<string | undefined> {
  const files = state.sources.value;
  state.diagnosed.value = files;
  if (sent?.files !== files || sent.generation !== simulator.generation) {
    sent = undefined;
    state.modelNames.value = await simulator.call("setFiles", files);
    sent = { files, generation: simulator.generation };
  }
  const chosen = chosenModel.value;
  const names = state.modelNames.value;
  // A workspace with no model of its own may run one of a library's.
  return chosen !== undefined && (names.includes(chosen) || names.length === 0) ? chosen : names.at(-1);
}

/** The model that the worker holds, which during a sweep is not the one shown. */
let held = state.model.peek();
let heldWritten = state.written.peek();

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
  const count = (parameters: Parameters): number => Object.keys(parameters).length;
  batch(() => {
    state.model.value = held;
    state.written.value = heldWritten;
    if (count(kept) < count(wanted) && overrides.value === wanted) overrides.value = pruned = kept;
  });
  return count(kept) < count(prepared.parameters) ? prepare(job, name, kept, show) : kept;
}

async function begin(parameters: Parameters, label: string, keep: Result[]): Promise<Result> {
  if (!held) throw new Interrupted();
  const id = ++lastId;
  const alive = [state.result.value, ...state.pinned.value, ...state.swept.value, ...keep];
  simulator
    .call(
      "keepRuns",
      alive.flatMap((result) => result?.id ?? []),
    )
    .catch(() => {});
  const used = await simulator.call("start", id, settings.value);
  return {
    id,
    model: held,
    parameters,
    settings: used,
    label,
    finished: false,
    time: new Float64Array(),
    columns: new Map(),
  };
}

function wantedOf(result: Result): string[] {
  return state.watched.value.filter((name) => quantityOf(name, result.model.byName));
}

async function withColumns(result: Result, names: string[]): Promise<Result> {
  const missing = names.filter((name) => !result.columns.has(name));
  if (missing.length === 0 || result.time.length === 0) return result;
  const values = await simulator.call("values", result.id, missing, result.time.length);
  return { ...result, columns: new Map([...result.columns, ...missing.map((name, i) => [name, values[i]] as const)]) };
}

async function simulate(job: Job, parameters: Parameters): Promise<"running" | "done" | "failed"> {
  let current = await begin(parameters, "", []);
  const began = performance.now();
  let output: string[] = [];
  let milliseconds = SLICE_MS;
  for (;;) {
    const names = wantedOf(current);
    current = await withColumns(current, names);
    const asked = performance.now();
    const slice = await simulator.call("advance", current.id, milliseconds, names, true);
    // The solver idles while the page draws, so where drawing is slow it gets longer turns.
    milliseconds = Math.min(LONGEST_SLICE_MS, Math.max(SLICE_MS, 3 * (performance.now() - asked - milliseconds)));
    check(job);
    current = extend(current, names, slice);
    if (slice.diagnostics.length > 0) state.diagnostics.value = [...state.diagnostics.value, ...slice.diagnostics];
    if (slice.output.length > 0) output = [...output, ...slice.output].slice(-MAX_PRINTED_LINES);
    const caughtUp = current.poses && slice.time >= playhead.value;
    if (!current.finished && !caughtUp && performance.now() - began < CATCH_UP_MS) continue;
    batch(() => {
      state.result.value = current;
      state.printed.value = output;
    });
    if (current.finished || job.cancelled) return slice.status;
  }
}

async function sweep(job: Job, name: string | undefined, parameters: Parameters): Promise<void> {
  const family: Result[] = [];
  for (const point of sweepPoints(view.sweep.value, state.written.value)) {
    let current = await begin(
      await prepare(job, name, { ...parameters, ...point.parameters }, false),
      point.label,
      family,
    );
    const names = wantedOf(current);
    while (!current.finished) {
      if (job.cancelled) return;
      const slice = await simulator.call("advance", current.id, SLICE_MS, names, false);
      current = extend(current, names, slice);
      const faults = slice.diagnostics.filter(({ severity }) => severity === "error");
      const labelled = faults.map((fault) => ({ ...fault, message: `with ${point.label}: ${fault.message}` }));
      if (faults.length > 0) state.diagnostics.value = [...state.diagnostics.value, ...labelled];
    }
    check(job);
    family.push(current);
    state.swept.value = [...family, ...state.swept.value.slice(family.length)];
  }
  if (family.length !== state.swept.value.length) state.swept.value = family;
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
    const merged = (other: Result): Result =>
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
    sources: state.sources.value,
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
  state.watched.subscribe(() => void fillColumns());
}
