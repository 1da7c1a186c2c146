// One whole run of a model, for a figure or a check.
import type { Measurement } from "../api/curve-types.ts";
import { orreryError } from "../api/errors.ts";
import {
  type Confirmation,
  type Engine,
  type Model,
  OrreryError,
  type Parameters,
  type Scene,
  type Settings,
  type SourceFile,
  type Variable,
} from "../api/types.ts";

export interface Trial {
  files: SourceFile[];
  /** By default the last of the files' models. */
  model?: string;
  parameters: Parameters;
  settings: Partial<Settings>;
  /** Scalar variables, or Modelica expressions in them. */
  subjects: string[];
  /** The `variable` of each is one of the subjects. */
  measurements?: Measurement[];
  poses?: boolean;
}

export interface TrialResult {
  time: Float64Array;
  /** One for each subject. */
  columns: Float64Array[];
  /** One for each measurement. */
  measured: number[];
  /** Those that the subjects mention. */
  variables: Variable[];
  confirmation?: Confirmation;
  motion?: { scene: Scene; poses: Float32Array };
}

/** Makes a trial, and rejects if it fails or takes over `seconds`. */
export type Simulate = (trial: Trial, seconds: number) => TrialResult | Promise<TrialResult>;

export const tookTooLong = (seconds: number): Error => new Error(`the run did not end within ${seconds} s`);

const PROBES = "(expressions).mo";
const SLICE_MILLISECONDS = 200;
const NAME = /^(\w+(\[[\d, ]+\])?)(\.\w+(\[[\d, ]+\])?)*$/;
const isVariable = (subject: string): boolean => NAME.test(subject) && !/^\d/.test(subject);

/** The model as it was last compiled, which serves other parameters too. */
interface Compiled {
  key: string;
  model: Model;
}

/**
 * Runs trials on an engine that nothing else uses. It cannot end a call that never returns, such as an endless loop in
 * a function: for that, call it in a worker or with a watchdog.
 */
export function trialsOn(engine: Engine): (trial: Trial, seconds: number) => TrialResult {
  let compiled: Compiled | undefined;

  /** Expressions become variables of a model that extends the one named. */
  const compile = ({ files, model: name, parameters }: Trial, expressions: string[]): Model => {
    const key = JSON.stringify([files, name, expressions]);
    if (compiled?.key === key && compiled.model.tune(parameters)) return compiled.model;
    compiled?.model.dispose();
    compiled = undefined;
    engine.setFiles(files);
    let chosen = name;
    if (expressions.length > 0) {
      const probes = expressions.map((expression, index) => `Real orreryProbe${index} = ${expression};`).join("\n");
      const text = `model OrreryProbes extends ${name ?? engine.models().at(-1)};\n${probes}\nend OrreryProbes;`;
      engine.setFiles([...files, { path: PROBES, text }]);
      chosen = "OrreryProbes";
    }
    compiled = { key, model: engine.compile(chosen, parameters) };
    return compiled.model;
  };

  return (trial, seconds) => {
    const deadline = performance.now() + 1000 * seconds;
    const expressions = trial.subjects.filter((subject) => !isVariable(subject));
    const names = trial.subjects.map((subject) =>
      isVariable(subject) ? subject.replaceAll(" ", "") : `orreryProbe${expressions.indexOf(subject)}`,
    );
    const model = compile(trial, expressions);
    const run = model.start(trial.settings, names.length > 0 ? { outputs: names } : { publicOutputs: true });
    try {
      let progress = run.advance(SLICE_MILLISECONDS);
      for (; progress.status === "running"; progress = run.advance(SLICE_MILLISECONDS)) {
        if (performance.now() > deadline) throw orreryError("run", "too-long", tookTooLong(seconds).message);
      }
      if (progress.status === "failed") throw new OrreryError(progress.diagnostics);
      const [time = new Float64Array(), ...columns] = run.values(["time", ...names]);
      const array = columns.findIndex((column) => column.length !== time.length);
      if (array >= 0) throw orreryError("model", "array", `${names[array]} is an array; name one of its elements`);
      const measurements = (trial.measurements ?? []).map((measurement) => ({
        ...measurement,
        variable: names[trial.subjects.indexOf(measurement.variable)] ?? "",
      }));
      return {
        time,
        columns,
        measured: run.measure(measurements),
        variables: model.variables().filter(({ name }) => names.some((wanted) => wanted.startsWith(name))),
        confirmation: progress.confirmation,
        motion: trial.poses ? { scene: run.scene(), poses: run.poses() } : undefined,
      };
    } finally {
      run.dispose();
    }
  };
}

/** Why a trial failed, with its place in the user's text. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const range = error instanceof OrreryError && error.diagnostics.find(({ severity }) => severity === "error")?.range;
  return range && range.file !== PROBES ? `${range.file}, line ${range.line}: ${error.message}` : error.message;
}
