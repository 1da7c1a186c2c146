// The engine's typed interface. Every call is synchronous, so a page runs it in a worker.

import type { Measurement, Spectrum, SpectrumQuestion } from "./curve-types.ts";
import type { Attempt, Derivation, Verdict } from "./derivation-types.ts";
import type { Editor } from "./editor-types.ts";
import type {
  ExplainedJump,
  Explanation,
  ImpulseTrain,
  Modes,
  RunEvent,
  RunMode,
  StepSpan,
} from "./explanation-types.ts";
import type { LinearQuestion, LinearSystem } from "./linear-types.ts";
import type { Control, Live, LiveDefaults, LiveOptions, Recording } from "./live-types.ts";
import type { Studies } from "./study-types.ts";

export interface SourceFile {
  path: string;
  text: string;
}

/** Files that the engine reads when it first needs them. Paths use `/`. */
export interface FileSystem {
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Names in a folder, those of subfolders ending in `/`; empty if there is no such folder. */
  list(folder: string): string[];
}

/** Lines and columns count from 1, columns in UTF-16 code units. The end is exclusive. */
export interface SourceRange {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Whose fault an error is. `model` includes input past a limit. */
export type Failure = "model" | "usage" | "run" | "unsupported" | "internal";

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  failure: Failure;
  /** Stable, such as `unknown-name`, or `not-built-in` for a name that the full standard library may have. */
  code: string;
  message: string;
  range?: SourceRange;
  /** Path of the component concerned. */
  instance?: string;
  notes: { message: string; range?: SourceRange }[];
  fixes: { range: SourceRange; replacement: string }[];
  /** All of the above as the command prints it. */
  text: string;
}

/** Thrown by any call that fails. `diagnostics` holds at least one error, and the warnings that came before it. */
export class OrreryError extends Error {
  override readonly name = "OrreryError";
  readonly failure: Failure;
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const error = diagnostics.find((diagnostic) => diagnostic.severity === "error");
    super(error?.message);
    this.failure = error?.failure ?? "internal";
    this.diagnostics = diagnostics;
  }
}

export const SOLVERS = ["auto", "adams", "bdf", "ida", "rk-like", "radau"] as const;
export type Solver = (typeof SOLVERS)[number];

export interface Settings {
  startTime: number;
  stopTime: number;
  /** Time between rows. Where neither the caller nor the model gives one, rows are added where the curves need them. */
  interval: number;
  tolerance: number;
  solver: Solver;
}

/** What the user has chosen for a run. */
export interface RunSettings extends Partial<Settings> {
  /** Replays a live run, by default up to its end. The model must have been compiled with `live`. */
  recording?: Recording;
}

/** New values by parameter name, each a Modelica expression in SI units. `x.start` sets a start value. */
export type Parameters = Record<string, string>;

/** A scalar or a whole array. Results name an array's elements `name[1,2]`. */
export interface Variable {
  name: string;
  /** Empty for a scalar. */
  dimensions: number[];
  type: "Real" | "Integer" | "Boolean" | "String" | "Enumeration";
  /** An array is a `state` if any of its elements is. `der(name)` of a state is a result too. */
  kind: "state" | "algebraic" | "discrete" | "parameter" | "constant";
  description: string;
  unit: string;
  displayUnit: string;
  /** A difference of temperatures (`absoluteValue = false`), which converts to °C or °F without an offset. */
  difference?: true;
  protected: boolean;
  /** As declared, at any depth. */
  causality?: "input" | "output";
  /** A parameter that `Parameters` may name. */
  settable: boolean;
  /** A settable parameter that `Model.tune` usually takes, with no need to compile again. */
  tunable: boolean;
  /** Of a parameter or constant, as compiled, row-major. Booleans are 0 and 1; enumerations count from 1. */
  values?: number[] | string[];
  min?: number;
  max?: number;
  /** The type's full name and its literals. */
  enumeration?: { name: string; literals: string[] };
}

export interface Axis {
  label: string;
  unit: string;
  min?: number;
  max?: number;
  log: boolean;
}

/** A preset from the standard `figures` annotation. */
export interface Figure {
  title: string;
  caption: string;
  preferred: boolean;
  plots: { title: string; x: Axis; y: Axis; curves: { x: string; y: string; legend: string }[] }[];
}

export interface Documentation {
  description: string;
  /** HTML as its author wrote it: sanitise it. */
  info: string;
  figures: Figure[];
}

/** An instance of one of the `ModelicaServices.Animation` classes. */
export interface Shape {
  /** A surface's points, in the frame of its pose, are `path.X`, `path.Y` and `path.Z`; `path.C` may colour them. */
  path: string;
  /** The `shapeType` of a shape (`box`, `sphere`, `cylinder`…, or a file), or `vector`, or `surface`. */
  type: string;
  /** What a vector stands for, such as `Force` or `Velocity`. Only a `RelativePosition` is in metres. */
  quantity: string;
  /** Of a surface, only the lines of the grid are drawn. */
  wireframe: boolean;
}

export interface Scene {
  /** A unit vector, against gravity where the model has any. */
  up: [number, number, number];
  shapes: Shape[];
}

/**
 * Where each quantity starts among the numbers that `Run.poses` gives for one shape at one time.
 * A shape begins at `position`, in the world's frame, and extends along its own x axis, as a vector does.
 */
export const POSE = {
  position: 0,
  /** x, y, z, w */
  quaternion: 3,
  /** Length along x, width along y, height along z. A vector's length is its magnitude, in its own unit. */
  size: 7,
  /** The shape's `extra`. For a vector, 1 if it is its head that lies at `position`. For a surface, its transparency. */
  extra: 10,
  /** Red, green and blue, from 0 to 1. */
  color: 11,
  specular: 14,
  stride: 15,
} as const;

/** Rows `from` up to `to`, by default all that there are so far. */
export interface Rows {
  from?: number;
  to?: number;
}

/** The rows that go into a file. Any run has the evenly spaced ones, so it need not be started in another way. */
export interface FileRows extends Rows {
  /** Only one row at each multiple of the interval, after any event there. `from` and `to` then count those. */
  even?: boolean;
}

export interface RunOptions {
  /** One pass, with no confirmation. Its rows, messages and printed lines are final as they come. */
  quick?: boolean;
  /** The results that must be confirmed besides the states; by default every variable and derivative. */
  outputs?: string[];
  /** Every public variable is an output too, and other results only if `outputs` names them. */
  publicOutputs?: boolean;
  /** With `outputs`: no other variable will be read, so the run stores those alone. */
  onlyOutputs?: boolean;
  /** A CSV file of inputs, as `--input` takes it, in place of any recording. The model must have been compiled with `live`. */
  input?: SourceFile;
}

/** How far a result can be trusted, from its comparison with a run at another tolerance. */
export interface Confirmation {
  /** The two agree to 0.1 % of each curve's range. */
  confirmed: boolean;
  /** Their largest difference, as a fraction of the curve's range. It is 1 at most, and 1 if nothing was compared. */
  errorEstimate: number;
  /** The time up to which they agree. */
  until: number;
  /** Why it is not confirmed: no tolerance settles it, as in chaos, or a finer one would take too long. */
  reason?: "sensitive" | "budget";
  /** The one that parts first. */
  variable?: string;
}

export interface Progress {
  status: "running" | "done" | "failed";
  time: number;
  rows: number;
  /** From 1. When it rises, all rows have been replaced by those of a later pass, and so have the events and steps. */
  pass: number;
  /** The first pass has ended. Further calls check its rows, and may replace them. */
  confirming: boolean;
  /** Once the status is `done`, unless the run is quick. */
  confirmation?: Confirmation;
  /**
   * Those that are new since the last call. They come from the result's pass alone, and so at the end unless the run
   * is quick. A failed run ends with an error, and keeps its rows.
   */
  diagnostics: Diagnostic[];
  /** Lines that the model printed, likewise. */
  output: string[];
}

/** The counts of work are those of the pass whose rows are the result. */
export interface Statistics {
  unknowns: number;
  states: number;
  codeBytes: number;
  steps: number;
  events: number;
  /** Of the derivatives, of their slopes along one direction, or of the conditions of events. */
  evaluations: number;
  jacobians: number;
  /** The solver that ran last, never `auto`. */
  solver: string;
  passes: number;
  /** In all passes. */
  totalEvaluations: number;
}

/** One simulation. To stop it, stop calling `advance`. It may outlive its model. */
export interface Run {
  readonly settings: Settings;
  /** Simulates for about this long or until `confirming` turns true, or else to the end. The first call initializes. */
  advance(milliseconds?: number): Progress;
  /**
   * A column for each name: `time`, or any variable but a string. An event has a row before and one after.
   * The column of a whole array holds all its elements, row-major, for one row after another.
   */
  values(names: string[], rows?: Rows): Float64Array<ArrayBuffer>[];
  /** The same as the text of a CSV file, with `time` first and, if `rows` starts at 0, a header. */
  csv(names?: string[], rows?: FileRows): string;
  /**
   * The result file of Dymola and OpenModelica, by default with every public variable and parameter. For some of the
   * rows it gives a part of that file; the parts make the whole when they are joined.
   */
  mat(names?: string[], rows?: FileRows): Uint8Array<ArrayBuffer>;
  /** What the model has written in the result's pass. The paths are the model's own, so do not trust them. */
  files(): { path: string; bytes: Uint8Array<ArrayBuffer> }[];
  /**
   * Of the solution itself, whatever the rows are. Each call may take one more pass, so ask for all at once. Until the
   * run has ended, it measures the rows so far.
   */
  measure(measurements: Measurement[]): number[];
  /** Of a run that has ended. It takes two more passes as a rule. */
  spectrum(question: SpectrumQuestion): Spectrum;
  scene(): Scene;
  /** For each row, for each shape of the scene, `POSE.stride` numbers. */
  poses(rows?: Rows): Float32Array<ArrayBuffer>;
  statistics(): Statistics;
  /** Those numbered `from` up to `to`, by default all. */
  events(numbers?: Rows): RunEvent[];
  /** One for each name of a scalar. `values` leaves impulses out, since they take no time. */
  impulses(names: string[]): ImpulseTrain[];
  modes(): Modes;
  /** How the equations are solved in one of `modes()`. It has no initialization. */
  explainMode(mode: Pick<RunMode, "positions">): Explanation;
  /** The jumps numbered `from` up to `to`, each with the balance that gave it. A long run has many, so ask for a few. */
  explainJumps(numbers?: Rows): ExplainedJump[];
  steps(): StepSpan[];
  /** Frees its memory. */
  dispose(): void;
}

/** A compiled model. Later changes to the engine's files do not affect it. */
export interface Model {
  readonly name: string;
  /** From the `experiment` annotation, or else the defaults. */
  readonly settings: Settings;
  /** Warnings and notes. */
  readonly diagnostics: Diagnostic[];
  variables(): Variable[];
  /** By a component's path, the top-level Boolean input or Boolean parameter that works it, if just one does. */
  switches(): Record<string, string>;
  /** Gives later runs these parameters in place of the present ones. False if that takes compiling again. */
  tune(parameters: Parameters): boolean;
  start(settings?: RunSettings, options?: RunOptions): Run;
  /** These two read the annotation from the engine's present files. */
  controls(): Control[];
  liveDefaults(): LiveDefaults;
  /** The model must have been compiled with `live`. */
  live(settings?: Partial<Settings>, options?: LiveOptions): Live;
  /** Frees its memory. */
  dispose(): void;
}

export const STAGES = ["flat", "scalar", "sorted", "program"] as const;
export type Stage = (typeof STAGES)[number];

/** The user's files and libraries, and the compiler. `model` defaults to the last of `models()`. */
export interface Engine extends Studies {
  readonly version: string;
  /** Replaces all the user's texts. Those that hold no models, such as `.csv` files, are there for tables to read. */
  setFiles(files: SourceFile[]): void;
  /** Adds a user's file or package folder from the engine's file system. */
  addPath(path: string): void;
  /** Adds a package folder, or a folder of packages, from the engine's file system. */
  addLibrary(path: string): void;
  /** Names of the top-level classes that `addLibrary` has brought. */
  libraries(): string[];
  /** Full names of the user's classes that can be simulated, in the order written. */
  models(): string[];
  /** Everything that compiling would report. It does not throw for a wrong model. */
  check(model?: string, parameters?: Parameters, options?: CompileOptions): Diagnostic[];
  compile(model?: string, parameters?: Parameters, options?: CompileOptions): Model;
  /** How the equations are solved. */
  explain(model?: string, parameters?: Parameters): Explanation;
  /** The derivations and then the explanation, as the command prints them. */
  explainAs(format: "text" | "latex", model?: string, parameters?: Parameters): string;
  /** What one stage of the compiler makes of the model. `flat` is a self-contained Modelica file. */
  dump(stage: Stage, model?: string, parameters?: Parameters): string;
  /** Compiles the model with the inputs laid open, runs it to the operating point, and linearizes it there. */
  linearize(question: LinearQuestion, model?: string, parameters?: Parameters): LinearSystem;
  documentation(className: string): Documentation;
  /** The file that a model names by a path or a `modelica:` URI, as a shape's type may. Undefined if there is none. */
  resource(name: string, model?: string): Uint8Array<ArrayBuffer> | undefined;
  /** How each `bondgraph` and `lagrangian` in the model becomes equations. */
  derivations(model?: string, parameters?: Parameters): Derivation[];
  /** Whether a student's strokes are valid or their formula equals the derivation's, and if not, what is wrong. */
  judge(attempt: Attempt, model?: string, parameters?: Parameters): Verdict;
  readonly editor: Editor;
}

export interface CompileOptions {
  /** Refuses what the specification forbids and other tools let pass. Libraries are not judged. */
  strict?: boolean;
  /** For live runs, replays and tables of inputs: top-level inputs can be set. `Model.tune` then always declines. */
  live?: boolean;
  /** With `live`, and by default: the bodies of the scene can be pulled on. */
  grabbing?: boolean;
}

export interface EngineOptions {
  /** Where `addPath` and `addLibrary` read from. */
  fileSystem?: FileSystem;
  /** Runs models in the interpreter, which is slow and serves to test the generated WebAssembly. */
  interpret?: boolean;
}
