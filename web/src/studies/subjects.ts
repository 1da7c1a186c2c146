// What the present model offers a study: curves to ask about, and values to vary.
import { computed } from "@preact/signals";
import type { Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Varied } from "../../../wasm-bindings/api/study-types.ts";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import {
  elementCount,
  elementNames,
  isStartValue,
  quantityOf,
  scalarOf,
  splitName,
  startedBy,
} from "../engine/names.ts";
import { sliderRange } from "../parameters/values.ts";
import { charts } from "../plots/charts.ts";
import { buildPlot } from "../plots/traces.ts";
import type { Result } from "../simulation/result.ts";
import { mainRun, model, written } from "../simulation/state.ts";
import { type DisplayUnit, fromDisplay, type Shown, unitOf } from "../units/display.ts";
import { measureName, measureUnit } from "../units/measures.ts";
import { overrides } from "../workspace/state.ts";
import type { Curve } from "../workspace/view.ts";

/** A larger array is a table or a mesh, whose elements would only crowd the menus. */
const MOST_ELEMENTS = 100;

/** The public Real scalars, and then the elements of such arrays. */
const numbers = computed((): Variable[] => {
  const reals = model.value?.variables.filter((each) => each.type === "Real" && !each.protected) ?? [];
  const elements = reals
    .filter(({ dimensions }) => dimensions.length > 0 && elementCount(dimensions) <= MOST_ELEMENTS)
    .flatMap((array) => elementNames(array.name, array.dimensions).map((name) => ({ ...array, name })));
  return [...reals.filter(({ dimensions }) => dimensions.length === 0), ...elements];
});

/** For an element of an array, the array. */
export const declarationOf = (name: string): Variable | undefined => model.value && scalarOf(name, model.value.byName);

/** All the scalars that are declared with this one, in the order of their values. */
export function declaredWith(name: string): string[] {
  const declared = declarationOf(name);
  return declared ? elementNames(declared.name, declared.dimensions) : [name];
}

export const isOwn = ({ name }: Variable): boolean => splitName(name).length === 1;

export const isStart = (name: string): boolean => isStartValue(name, model.value?.byName);

export const tunables = computed(() => numbers.value.filter(({ name, tunable }) => tunable && !isStart(name)));
export const states = computed(() => numbers.value.filter(({ kind }) => kind === "state"));
export const varying = computed(() => numbers.value.filter(({ kind }) => !["parameter", "constant"].includes(kind)));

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

export function writtenValue(name: string): number {
  const declared = declarationOf(name);
  const { values } = written.value.get(declared?.name ?? name) ?? declared ?? {};
  return Number(values?.[declaredWith(name).indexOf(name)] ?? 0);
}

/** Those of a number or of an array in braces, row by row; undefined for any other expression. */
function numbersIn(expression: string): number[] | undefined {
  const values = expression.replace(/[{}]/g, " ").split(",").map(Number);
  return values.every(Number.isFinite) ? values : undefined;
}

/** What a parameter's slider shows. One that depends on a changed parameter has its value from the run, if it is watched. */
export function presentValue(name: string): number {
  const owner = declarationOf(name)?.name ?? name;
  const set = overrides.value[owner];
  const literal = set === undefined ? undefined : numbersIn(set)?.[declaredWith(name).indexOf(name)];
  if (literal !== undefined) return literal;
  const run = Object.keys(overrides.value).length > 0 ? mainRun.value : undefined;
  const isCurrent = run?.parameters[owner] === set;
  return (isCurrent ? run?.columns.get(name)?.[0] : undefined) ?? writtenValue(name);
}

/** The ends of a parameter's slider. */
export function sliderEnds(name: string): Required<Varied> {
  const unit = unitOf(aboutOf(name));
  const { min, max } = sliderRange(declarationOf(name) ?? { type: "Real" }, writtenValue(name), unit);
  return { name, low: fromDisplay(min, unit), high: fromDisplay(max, unit) };
}
