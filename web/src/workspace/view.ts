// The `view` of a stored workspace. A field that is missing or malformed takes its default, so fields can be added
// without a new format.

import * as v from "valibot";
import { fileSchema, finite, settingsSchema } from "../../../wasm-bindings/workspace/workspace.ts";
import { STUDY_KINDS, studies } from "./studies.ts";

const point = v.tuple([finite, finite, finite]);
const direction = v.picklist(["x", "y"]);

export const MAX_SWEEP_RUNS = 25;

/** How a curve is read from its file. Columns are known by their headings. */
const reading = v.object({
  column: v.string(),
  /** A display unit; empty for plain numbers. */
  unit: v.string(),
  /** The variable that it is compared with. */
  twin: v.optional(v.string()),
  time: v.string(),
  timeUnit: v.string(),
  decimal: v.picklist([".", ","]),
});

const curve = v.object({
  /** A variable, or a column of `file`. */
  name: v.string(),
  /** The workspace's CSV file that holds measured values. */
  file: v.optional(v.string()),
  reading: v.optional(reading),
  /** Its own abscissa, where a figure pairs each curve with another. */
  x: v.optional(v.string()),
  label: v.optional(v.string()),
  axis: v.optional(v.picklist(["left", "right"])),
});

const chart = v.object({
  title: v.optional(v.string()),
  /** The variable on the horizontal axis, when that is not time. */
  x: v.optional(v.string()),
  curves: v.array(curve),
  /** The unit to show for an SI unit, where that is not the variables' `displayUnit`. */
  units: v.optional(v.record(v.string(), v.string())),
  /** Fixed ends of the left axis, in SI units. */
  min: v.optional(finite),
  max: v.optional(finite),
  logX: v.optional(v.boolean()),
  logY: v.optional(v.boolean()),
  /** An array to show as a profile or heat map, in place of curves. */
  array: v.optional(v.string()),
  /** The measures of its curves are listed, against this variable if one is given. */
  measures: v.optional(v.object({ target: v.optional(v.string()) })),
});

const sweep = v.object({
  parameter: v.string(),
  from: finite,
  to: finite,
  runs: v.pipe(v.number(), v.integer(), v.minValue(2), v.maxValue(MAX_SWEEP_RUNS)),
});

const pin = v.object({
  /** Absent when they are the workspace's. */
  files: v.optional(v.array(fileSchema)),
  model: v.string(),
  parameters: v.record(v.string(), v.string()),
  settings: settingsSchema,
});

const linear = v.object({
  from: v.optional(v.string()),
  to: v.optional(v.string()),
  /** The loop is opened at `from`. */
  loop: v.optional(v.boolean()),
  point: v.optional(v.picklist(["start", "cursor", "steady"])),
});

/** What moves a control of a live run, in place of what the model says. */
const binding = v.object({
  keys: v.pipe(v.array(v.string()), v.maxLength(2)),
  pointer: v.optional(direction),
  stick: v.optional(direction),
  gamepadAxis: v.optional(finite),
  gamepadButton: v.optional(finite),
  momentary: v.boolean(),
});

/** How the charts of a live run scroll. */
const scope = v.object({
  /** In seconds. */
  width: v.optional(v.pipe(finite, v.gtValue(0))),
  /** The variable whose rise through `level`, in SI units, holds the charts still. */
  trigger: v.optional(v.string()),
  level: v.optional(finite),
});

function maybe<Schema extends v.GenericSchema>(schema: Schema) {
  return v.fallback(v.optional(schema), undefined);
}

const schema = v.object({
  file: maybe(v.string()),
  source: v.fallback(
    v.picklist(["code", "diagram", "lesson", "library", "derivation", "linear", "study", "equations"]),
    "code",
  ),
  /** The file that the Lesson tab shows; empty for the model's documentation. */
  lesson: maybe(v.string()),
  /** Which step the Equations tab shows. */
  explained: maybe(v.string()),
  diagramValues: v.fallback(v.boolean(), true),
  /** The component whose derivation is shown. */
  derived: maybe(v.string()),
  /** Absent while all of it is shown. */
  derivationStep: maybe(v.pipe(v.number(), v.integer())),
  bondPower: v.fallback(v.boolean(), false),
  controls: v.fallback(v.picklist(["parameters", "variables"]), "parameters"),
  hidden: v.fallback(v.array(v.string()), () => []),
  /** Absent while the model's own figures are shown. */
  charts: maybe(v.array(chart)),
  zoom: maybe(v.tuple([finite, finite])),
  sweep: maybe(sweep),
  pins: maybe(v.array(pin)),
  linear: maybe(linear),
  /** Which of the studies the Study tab shows. */
  study: maybe(v.picklist(STUDY_KINDS)),
  studies: maybe(studies),
  camera: maybe(v.object({ position: point, target: point })),
  trails: v.fallback(v.boolean(), false),
  speed: v.fallback(v.pipe(finite, v.gtValue(0)), 1),
  loop: v.fallback(v.boolean(), true),
  live: v.fallback(v.boolean(), false),
  bindings: maybe(v.record(v.string(), binding)),
  scope: maybe(scope),
  /** The user's start and stop time, which wait here while a replay has its own. */
  timesAside: maybe(v.pick(settingsSchema, ["startTime", "stopTime"])),
});

export type View = v.InferOutput<typeof schema>;
export type Chart = v.InferOutput<typeof chart>;
export type Curve = v.InferOutput<typeof curve>;
export type Reading = v.InferOutput<typeof reading>;
export type Pin = v.InferOutput<typeof pin>;
export type Sweep = v.InferOutput<typeof sweep>;
export type LinearChoice = v.InferOutput<typeof linear>;
export type Binding = v.InferOutput<typeof binding>;
export type Scope = v.InferOutput<typeof scope>;
export type Camera = NonNullable<View["camera"]>;

export const VIEW_FIELDS = Object.keys(schema.entries) as (keyof View)[];

/** The fields that each model has for itself. None has a default. */
export const MODEL_FIELDS = [
  "charts",
  "zoom",
  "sweep",
  "linear",
  "studies",
  "camera",
  "derived",
  "bindings",
  "scope",
  "timesAside",
] as const;

export function parseView(stored: Record<string, unknown>): View {
  return v.parse(schema, stored);
}
