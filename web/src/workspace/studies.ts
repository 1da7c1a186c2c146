// The questions that a workspace stores for a model. Values are in SI units, and a field that is absent has a default.

import * as v from "valibot";
import { MEASURES } from "../../../wasm-bindings/api/curve-types.ts";
import { finite } from "../../../wasm-bindings/workspace/workspace.ts";

export const STUDY_KINDS = ["sensitivity", "fit", "optimize", "tolerances", "map", "spectrum"] as const;
/** Wherever they stand, these fields hold names of the model's variables. */
export const NAMING_FIELDS = ["name", "variable", "target"];
export const MAX_SAMPLE_RUNS = 100_000;
export const MAX_SEED = 1e9;
export const MAX_MAP_POINTS = 101;

const text = v.string();
const number = v.optional(finite);
const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

/** A malformed question costs only itself. */
function question<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.fallback(v.optional(v.partial(v.object(entries))), undefined);
}

const varied = v.object({ name: text, low: number, high: number });

const limit = v.object({
  measure: v.picklist(MEASURES),
  variable: text,
  from: number,
  to: number,
  target: v.optional(v.union([finite, text])),
  atLeast: number,
  atMost: number,
});

const tolerance = v.object({
  name: text,
  distribution: v.picklist(["uniform", "normal"]),
  /** Half the width, or the standard deviation. The slider gives the middle. */
  width: finite,
  /** The width is a fraction of the slider's value. */
  relative: v.boolean(),
});

export const studies = v.object({
  sensitivity: question({ variable: text, /** The parameter whose curve is shown. */ name: text }),
  fit: question({
    vary: v.array(varied),
    /** Fit has been pressed, so the answer follows the sliders. */
    asked: v.boolean(),
    /** Measured curves that are not used. */
    ignored: v.array(v.object({ file: text, variable: text })),
    /** What was different in the experiment that a file holds. */
    conditions: v.array(v.object({ file: text, name: text, value: finite })),
  }),
  optimize: question({ vary: v.array(varied), goal: limit, maximize: v.boolean(), limits: v.array(limit) }),
  tolerances: question({ vary: v.array(tolerance), runs: whole(2, MAX_SAMPLE_RUNS), seed: whole(0, MAX_SEED), limit }),
  map: question({ x: varied, y: varied, count: whole(2, MAX_MAP_POINTS), measurement: limit }),
  spectrum: question({ variable: text, from: finite, to: finite, fundamental: finite, logarithmic: v.boolean() }),
});

export type StudyKind = (typeof STUDY_KINDS)[number];
export type Studies = v.InferOutput<typeof studies>;
export type Tolerance = v.InferOutput<typeof tolerance>;
