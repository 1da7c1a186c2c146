// What the present model offers a study: curves to ask about, and values to vary.
import { computed } from "@preact/signals";
import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Varied } from "../../../wasm-bindings/api/study-types.ts";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { isStartValue, quantityOf, splitName, startedBy } from "../engine/names.ts";
import { fromExpression, sliderRange } from "../parameters/values.ts";
import { charts } from "../plots/charts.ts";
import { buildPlot } from "../plots/traces.ts";
import type { Result } from "../simulation/result.ts";
import { mainRun, model, written } from "../simulation/state.ts";
import { type DisplayUnit, fromDisplay, type Shown, unitOf } from "../units/display.ts";
import { measureName, measureUnit } from "../units/measures.ts";
import { overrides } from "../workspace/state.ts";
import type { Curve } from "../workspace/view.ts";

const isNumber = (variable: Variable): boolean =>
  variable.type === "Real" && variable.dimensions.length === 0 && !variable.protected;

export const isOwn = ({ name }: Variable): boolean => splitName(name).length === 1;

export const isStart = (name: string): boolean => isStartValue(name, model.value?.byName);

export const tunables = computed(
  () => model.value?.variables.filter((each) => isNumber(each) && each.tunable && !isStart(each.name)) ?? [],
);
export const states = computed(
  () => model.value?.variables.filter((each) => isNumber(each) && each.kind === "state") ?? [],
);
export const varying = computed(
  () => model.value?.variables.filter((each) => isNumber(each) && !["parameter", "constant"].includes(each.kind)) ?? [],
);

/** Of a variable, a parameter or a start value; undefined if the model has none of that name. */
function lookUp(name = ""): (Shown & { description: string }) | undefined {
  const byName = model.value?.byName;
  return byName && (quantityOf(name, byName) ?? quantityOf(startedBy(name) ?? "", byName));
}

export const exists = (name: string | undefined): name is string => lookUp(name) !== undefined;
export const aboutOf = (name: string): Shown & { description: string } => lookUp(name) ?? { unit: "", description: "" };

/** The simulated curves of each chart over time. */
export const chartCurves = computed((): Curve[][] =>
  charts.value.filter(({ x }) => !x).map(({ curves }) => curves.filter(({ name, file }) => !file && exists(name))),
);
export const plottedNames = computed(() => [...new Set(chartCurves.value.flat().map(({ name }) => name))]);

const ranModel = computed(() => mainRun.value?.model);

/** For what needs the main run's model alone, and so need not follow each of its successors. */
export const anyMainRun = (): Result | undefined => ranModel.value && mainRun.peek();

const chartUnits = computed(() => {
  const main = anyMainRun();
  const plots = main
    ? charts.value.map((chart) => buildPlot(chart, { main, pinned: [], swept: [], measured: new Map() }, false))
    : [];
  return new Map(plots.toReversed().flatMap(({ traces }) => traces.map(({ curve, unit }) => [curve.name, unit])));
});

/** A value's display unit. A curve has the one that its first chart shows. */
export const shownUnit = (name: string): DisplayUnit => chartUnits.value.get(name) ?? unitOf(aboutOf(name));

/** The unit of a change of that value. */
export const changeUnit = (name: string): DisplayUnit =>
  unitOf({ ...aboutOf(name), difference: true }, shownUnit(name).name);

export const unitOfMeasurement = ({ measure, variable }: Measurement): DisplayUnit =>
  measureUnit(measure, shownUnit(variable));
export const nameOfMeasurement = ({ measure, variable }: Measurement): string =>
  `${measureName(measure)} of ${variable}`;

/** Whether the model has all that it names. */
export const applies = (measurement: Measurement | undefined): measurement is Measurement =>
  exists(measurement?.variable) && (typeof measurement.target !== "string" || exists(measurement.target));

export const writtenValue = (name: string): number =>
  Number((written.value.get(name) ?? model.value?.byName.get(name))?.values?.[0] ?? 0);

/** What a parameter's slider shows. One that depends on a changed parameter has its value from the run, if it is watched. */
export function presentValue(name: string): number {
  const [variable, set] = [model.value?.byName.get(name), overrides.value[name]];
  const literal = variable && set !== undefined ? fromExpression(variable, set) : undefined;
  if (literal !== undefined) return literal;
  const run = Object.keys(overrides.value).length > 0 ? mainRun.value : undefined;
  const isCurrent = run?.parameters[name] === set;
  return (isCurrent ? run?.columns.get(name)?.[0] : undefined) ?? writtenValue(name);
}

/** The ends of a parameter's slider. */
export function sliderEnds(name: string): Required<Varied> {
  const unit = unitOf(aboutOf(name));
  const { min, max } = sliderRange(model.value?.byName.get(name) ?? { type: "Real" }, writtenValue(name), unit);
  return { name, low: fromDisplay(min, unit), high: fromDisplay(max, unit) };
}
