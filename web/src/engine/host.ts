// What the worker does for the page. It keeps the compiled model, so that a new parameter value only reruns it.

import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Attempt, Derivation, Verdict } from "../../../wasm-bindings/api/derivation-types.ts";
import type { Editor } from "../../../wasm-bindings/api/editor-types.ts";
import { diagnostic } from "../../../wasm-bindings/api/errors.ts";
import type {
  ExplainedJump,
  ImpulseTrain,
  Modes,
  RunEvent,
  RunMode,
  StepSpan,
} from "../../../wasm-bindings/api/explanation-types.ts";
import type { LinearQuestion, LinearSystem } from "../../../wasm-bindings/api/linear-types.ts";
import type { Control, LiveDefaults } from "../../../wasm-bindings/api/live-types.ts";
import {
  type Diagnostic,
  type Documentation,
  type Engine,
  type FileRows,
  type Model,
  type Parameters,
  POSE,
  type Progress,
  type Rows,
  type Run,
  type RunOptions,
  type RunSettings,
  type Scene,
  type Settings,
  type SourceFile,
  type Statistics,
  type Variable,
} from "../../../wasm-bindings/api/types.ts";
import { type Trial, type TrialResult, trialsOn } from "../../../wasm-bindings/teaching/trial.ts";
import { withCCode } from "./c-code.ts";
import { type Excerpt, Explained, type Lists, type Overview } from "./explained.ts";
import { LiveHost } from "./live-host.ts";
import { elementCount, isSettable } from "./names.ts";
import { widen } from "./range.ts";
import type { StudyHost } from "./study-host.ts";

export interface ModelInfo {
  name: string;
  settings: Settings;
  variables: Variable[];
  switches: Record<string, string>;
  documentation: Documentation;
  /** What Live gives a slider, a button or a toggle. */
  controls: Control[];
  liveDefaults: LiveDefaults;
  diagnostics: Diagnostic[];
}

export interface Prepared {
  /** Absent when the model last prepared was only tuned. */
  info?: ModelInfo;
  /** The variables with the values that the text gives them. Absent unless the text or the model changed. */
  written?: Variable[];
  /** Those of the requested parameters that the model has. */
  parameters: Parameters;
}

export interface Poses {
  times: Float64Array;
  values: Float32Array;
}

export interface Slice extends Progress {
  /** The new rows of the requested columns. */
  columns: Float64Array[];
  /** All those of the requested columns, with the last rows of a pass. */
  impulses?: ImpulseTrain[];
  poses?: Poses;
  scene?: Scene;
  statistics?: Statistics;
}

export interface Begun {
  /** The settings that were asked for, with a longer interval if the rows would not have fitted. */
  asked: RunSettings;
  settings: Settings;
  slice: Slice;
}

interface RunState {
  run: Run;
  /** Those that the page has been sent. */
  rows: number;
  /** The pass that they belong to. */
  pass: number;
  /** The last pass whose impulses it has been sent. */
  impulsesOf?: number;
  /** How far the run is, while that is ahead of the page. */
  backlog?: Progress;
  scene?: Scene;
}

interface Compiled {
  model: Model;
  info: ModelInfo;
  byName: Map<string, Variable>;
  /** Those that it was compiled with, as JSON. */
  parameters: string;
  /** About how many numbers a row of results takes. */
  rowSize: number;
}

/** Beyond this many numbers, the 3D view gets only some of the rows. */
const POSE_BUDGET = 2 ** 24;
/** More in one message would hold up the page. */
const MAX_SLICE_ROWS = 40_000;
/** The numbers that one run may store: 320 MB, since the last run is kept while the next is made. */
const ROW_BUDGET = 40e6;
/** What a row costs besides its states, the page's copies included. */
const ROW_OVERHEAD = 20;

interface Order {
  settings: RunSettings;
  /** To be confirmed with the public variables. */
  derivatives: string[];
  alive: number[];
  onlyIfTuned: boolean;
}

export class Host {
  readonly #engine: Engine;
  readonly #runs = new Map<number, RunState>();
  #files: SourceFile[] = [];
  /** The model as written, and as last compiled with other structural parameters. */
  #written: Compiled | undefined;
  #variant: Compiled | undefined;
  #current: Compiled | undefined;
  #onlyTuned = false;
  /** The models are compiled to replay a recording. */
  #replaying = false;
  readonly #live: LiveHost;
  #explained: Explained | undefined;
  #studies: StudyHost | undefined;
  #trials: ReturnType<typeof trialsOn> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#live = new LiveHost(engine, (model) => this.#describe(model));
  }

  /** A file that is left out is the one that was in its place. */
  setFiles(files: (SourceFile | undefined)[]): void {
    this.forgetModels();
    this.#files = files.map((file, index) => file ?? this.#files[index]);
    this.#engine.setFiles(this.#files);
  }

  models(): string[] {
    return this.#engine.models();
  }

  prepare(name: string | undefined, wanted: Parameters, replaying = false): Prepared {
    const before = this.#current;
    this.#onlyTuned = false;
    if (name !== this.#written?.info.name || replaying !== this.#replaying) this.forgetModels();
    this.#replaying = replaying;
    const fresh = !this.#written;
    this.#written ??= this.#compile(name, {});
    const known = (compiled: Compiled): Parameters =>
      Object.fromEntries(Object.entries(wanted).filter(([parameter]) => isSettable(parameter, compiled.byName)));

    // A model that replays cannot be tuned, so it serves only for the parameters that it was compiled with.
    const serves = (compiled: Compiled): boolean =>
      replaying ? JSON.stringify(known(compiled)) === compiled.parameters : compiled.model.tune(known(compiled));
    let chosen = [this.#variant, this.#written].find((compiled) => compiled && serves(compiled));
    if (!chosen) {
      chosen = this.#compile(name, known(this.#written));
      // A structural parameter can bring in components with parameters of their own.
      const all = known(chosen);
      if (Object.keys(all).length > Object.keys(known(this.#written)).length) {
        chosen.model.dispose();
        chosen = this.#compile(name, all);
      }
      this.#variant?.model.dispose();
      this.#variant = chosen;
    }
    this.#current = chosen;
    this.#onlyTuned = chosen === before;
    return {
      info: chosen === before ? undefined : chosen.info,
      written: fresh ? this.#written.info.variables.filter((variable) => variable.settable) : undefined,
      parameters: known(chosen),
    };
  }

  /** A worker that makes trials does nothing else, since they replace its files. */
  trial(trial: Trial, seconds: number): TrialResult {
    this.#trials ??= trialsOn(this.#engine);
    return this.#trials(trial, seconds);
  }

  check(name: string | undefined): Diagnostic[] {
    return this.#engine.check(name);
  }

  documentation(name: string): Documentation {
    return this.#engine.documentation(name);
  }

  resource(name: string, model: string): Uint8Array<ArrayBuffer> | undefined {
    return this.#engine.resource(name, model);
  }

  explain(name: string, parameters: Parameters): Overview {
    this.#explained = new Explained(this.#engine.explain(name, parameters));
    return this.#explained.overview;
  }

  /** A part of the last explanation. */
  excerpt(list: keyof Lists, query: string, from: number, count: number): Excerpt<Lists[keyof Lists]> {
    if (!this.#explained) throw new RunGone();
    return this.#explained.excerpt(list, query, from, count);
  }

  /** It becomes the last explanation. */
  explainMode(id: number, mode: RunMode): Overview {
    this.#explained = new Explained(this.#state(id).run.explainMode(mode));
    return this.#explained.overview;
  }

  modes(id: number): Modes {
    return this.#state(id).run.modes();
  }

  jumps(id: number, numbers: Rows): ExplainedJump[] {
    return this.#state(id).run.explainJumps(numbers);
  }

  events(id: number, numbers: Rows): RunEvent[] {
    return this.#state(id).run.events(numbers);
  }

  steps(id: number): StepSpan[] {
    return this.#state(id).run.steps();
  }

  derivations(name: string, parameters: Parameters): Derivation[] {
    return this.#engine.derivations(name, parameters);
  }

  judge(attempt: Attempt, name: string, parameters: Parameters): Verdict {
    return this.#engine.judge(attempt, name, parameters);
  }

  /** The one that was last prepared. */
  model(): Model {
    if (!this.#current) throw new Error("no model is compiled");
    return this.#current.model;
  }

  start(id: number, settings: RunSettings, options?: RunOptions): Settings {
    const run = this.model().start(settings, options);
    this.#runs.set(id, { run, rows: 0, pass: 1 });
    return run.settings;
  }

  /** Frees all runs but those `alive`, starts one and takes its first slice, so that the page waits only once. */
  begin(
    id: number,
    { settings, derivatives, alive, onlyIfTuned }: Order,
    ...first: [milliseconds: number, names: string[], withPoses: boolean]
  ): Begun | undefined {
    if (onlyIfTuned && !this.#onlyTuned) return undefined;
    this.keepRuns(alive);
    const options = { publicOutputs: true, outputs: derivatives };
    const used = this.start(id, settings, options);
    const span = used.stopTime - used.startTime;
    const fitting = Math.max(1, Math.floor(ROW_BUDGET / (this.#current?.rowSize ?? 1)));
    if (!(span / used.interval > fitting))
      return { asked: settings, settings: used, slice: this.advance(id, ...first) };

    this.keepRuns(alive);
    const decade = 10 ** Math.floor(Math.log10(fitting));
    const intervals = decade * Math.floor(fitting / decade);
    const asked = { ...settings, interval: span / intervals };
    const begun = { asked, settings: this.start(id, asked, options), slice: this.advance(id, ...first) };
    const message = `to fit in memory, results are stored at ${intervals + 1} times, every ${Number(asked.interval.toPrecision(4))} s`;
    begun.slice.diagnostics.unshift(diagnostic("warning", "model", "fewer-rows", message));
    return begun;
  }

  advance(id: number, milliseconds: number, names: string[], withPoses: boolean): Slice {
    const state = this.#state(id);
    const progress = state.backlog ?? state.run.advance(milliseconds);
    if (progress.pass !== state.pass) Object.assign(state, { pass: progress.pass, rows: 0 });
    const rows = { from: state.rows, to: Math.min(progress.rows, state.rows + MAX_SLICE_ROWS) };
    state.rows = rows.to;
    state.backlog = rows.to < progress.rows ? { ...progress, diagnostics: [], output: [] } : undefined;
    const slice: Slice = {
      ...progress,
      status: state.backlog ? "running" : progress.status,
      confirming: !state.backlog && progress.status === "running" && progress.confirming,
      rows: rows.to,
      columns: [],
    };
    if (slice.status !== "running" || slice.confirming) slice.statistics = state.run.statistics();
    if (slice.statistics && state.impulsesOf !== state.pass) {
      state.impulsesOf = state.pass;
      slice.impulses = state.run.impulses(names);
    }
    if (rows.to === rows.from) return slice;

    slice.columns = state.run.values(names, rows);
    if (!withPoses) return slice;
    if (!state.scene) slice.scene = state.scene = state.run.scene();
    if (state.scene.shapes.length > 0) slice.poses = readPoses(state.run, state.scene, rows, progress.rows);
    return slice;
  }

  values(
    id: number,
    pass: number,
    names: string[],
    rows: number,
  ): { columns: Float64Array[]; impulses: ImpulseTrain[] } {
    const state = this.#state(id);
    if (state.pass !== pass) throw new RunGone();
    return { columns: state.run.values(names, { from: 0, to: rows }), impulses: state.run.impulses(names) };
  }

  /** A whole array at each of some rows, row-major. */
  array(id: number, name: string, rows: number[]): Float64Array[] {
    const { run } = this.#state(id);
    return rows.map((row) => run.values([name], { from: row, to: row + 1 })[0]);
  }

  range(id: number, name: string, rows: number[]): [low: number, high: number] {
    return rows.reduce((range, row) => widen(this.array(id, name, [row])[0], range), widen(new Float64Array()));
  }

  csv(id: number, rows?: FileRows): string {
    return this.#state(id).run.csv(undefined, rows);
  }

  mat(id: number): Uint8Array<ArrayBuffer> {
    return this.#state(id).run.mat();
  }

  written(id: number): ReturnType<Run["files"]> {
    return this.#state(id).run.files();
  }

  measure(id: number, measurements: Measurement[]): number[] {
    return this.#state(id).run.measure(measurements);
  }

  /** Does work that compiles a model, and so may have to wait for its C code. */
  compiling<Value>(work: () => Value): Promise<Value> {
    return withCCode(work, () => this.forgetModels());
  }

  async study(method: keyof StudyHost, ...args: unknown[]): Promise<unknown> {
    this.#studies ??= new (await import("./study-host.ts")).StudyHost(this.#engine, this);
    return Reflect.apply(this.#studies[method], this.#studies, args);
  }

  ask(question: keyof Editor, args: unknown[]): unknown {
    const { editor } = this.#engine;
    return Reflect.apply(editor[question], editor, args);
  }

  live(method: keyof LiveHost, args: unknown[]): unknown {
    return Reflect.apply(this.#live[method], this.#live, args);
  }

  linearize(question: LinearQuestion, name: string, parameters: Parameters): LinearSystem {
    return this.#engine.linearize(question, name, parameters);
  }

  /** Frees every other run. */
  keepRuns(ids: number[]): void {
    for (const [id, { run }] of this.#runs) {
      if (ids.includes(id)) continue;
      run.dispose();
      this.#runs.delete(id);
    }
  }

  #state(id: number): RunState {
    const state = this.#runs.get(id);
    if (!state) throw new RunGone();
    return state;
  }

  #describe(model: Model): ModelInfo {
    const { name, settings, diagnostics } = model;
    return {
      name,
      settings,
      diagnostics,
      variables: model.variables(),
      documentation: this.#engine.documentation(name),
      controls: model.controls(),
      switches: model.switches(),
      liveDefaults: model.liveDefaults(),
    };
  }

  #compile(name: string | undefined, parameters: Parameters): Compiled {
    const model = this.#engine.compile(name, parameters, { live: this.#replaying });
    const info = this.#describe(model);
    const { variables } = info;
    return {
      model,
      info,
      parameters: JSON.stringify(parameters),
      byName: new Map(variables.map((variable) => [variable.name, variable])),
      rowSize: variables.reduce(
        (size, { kind, dimensions }) => size + (kind === "state" ? elementCount(dimensions) : 0),
        ROW_OVERHEAD,
      ),
    };
  }

  forgetModels(): void {
    this.#written?.model.dispose();
    this.#variant?.model.dispose();
    this.#written = this.#variant = this.#current = this.#trials = undefined;
  }
}

/** The page asked about a run that was freed, or lost with an earlier worker. */
export class RunGone extends Error {}

function readPoses(run: Run, scene: Scene, { from, to }: Required<Rows>, known: number): Poses {
  const width = scene.shapes.length * POSE.stride;
  const [times] = run.values(["time"], { from, to });
  const { startTime, stopTime, interval } = run.settings;
  const expectedRows = Math.max(known, (stopTime - startTime) / interval || 0);
  const step = Math.ceil((expectedRows * width) / POSE_BUDGET);
  if (step === 1) return { times, values: run.poses({ from, to }) };

  const rows = Array.from(times.keys()).filter((row) => (from + row) % step === 0 || times[row] === stopTime);
  const values = new Float32Array(rows.length * width);
  for (const [index, row] of rows.entries())
    values.set(run.poses({ from: from + row, to: from + row + 1 }), index * width);
  return { times: Float64Array.from(rows, (row) => times[row]), values };
}
