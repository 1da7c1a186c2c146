// The charts that a model opens with.
import type { Figure, Variable } from "../../../wasm-bindings/api/types.ts";
import { elementCount, elementNames, quantityOf, splitName } from "../engine/names.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { fromDisplay, recogniseUnit } from "../units/display.ts";
import type { Chart, Curve } from "../workspace/view.ts";

const MAX_OPENING_CHARTS = 3;
const MAX_GUESSED_CURVES = 10;

/** A guess from its name and label. */
export const isSetPoint = ({ name, label = "" }: Curve): boolean =>
  /target|set_?point|reference|wanted|desired|\bu_s\b|(\b|_)(ref|set)\b/i.test(`${name} ${label}`);

/** A chart for each plot of the `figures` annotation, the preferred figures' first. */
export function figureCharts(model: CompiledModel): Chart[] {
  const figures = model.documentation.figures.toSorted((a, b) => Number(b.preferred) - Number(a.preferred));
  return figures.flatMap((figure) => figure.plots.map((plot) => toChart(model, figure, plot)));
}

function toChart(model: CompiledModel, figure: Figure, plot: Figure["plots"][number]): Chart {
  const x = plot.curves[0]?.x || "time";
  const [xUnit, yUnit] = [plot.x, plot.y].map((axis) => recogniseUnit(axis.unit));
  const limit = (value?: number): number | undefined =>
    value === undefined ? undefined : fromDisplay(value, yUnit.display);
  const curves = plot.curves.flatMap((curve) => {
    const names = elementNames(curve.y, model.byName.get(curve.y)?.dimensions ?? [], 50);
    const label = (names.length === 1 && curve.legend) || undefined;
    return names.map((name) => ({ name, label, x: x !== "time" && curve.x !== x ? curve.x : undefined }));
  });
  return {
    title: plot.title || figure.title || undefined,
    x: x === "time" ? undefined : x,
    curves,
    units: Object.fromEntries(
      [xUnit, yUnit].filter(({ unit }) => unit).map(({ unit, display }) => [unit, display.name]),
    ),
    min: limit(plot.y.min),
    max: limit(plot.y.max),
    logX: plot.x.log || undefined,
    logY: plot.y.log || undefined,
  };
}

function isField(variable: Variable): boolean {
  return (
    variable.type === "Real" &&
    [1, 2].includes(variable.dimensions.length) &&
    elementCount(variable.dimensions) > MAX_GUESSED_CURVES
  );
}

/** The model's figures; without any, its own variables or else its states, grouped by unit. */
export function openingCharts(model: CompiledModel): Chart[] {
  const changing = model.variables.filter((v) => !["parameter", "constant"].includes(v.kind) && v.type !== "String");
  const own = changing.filter((variable) => splitName(variable.name).length === 1 && !variable.protected);
  const ownField = own.filter((variable) => isField(variable) && variable.kind === "state").slice(0, 1);
  const fields = ownField.map((variable): Chart => ({ array: variable.name, curves: [] }));
  const figures = figureCharts(model).filter((chart) =>
    chart.curves.some(({ name }) => quantityOf(name, model.byName)),
  );
  if (figures.length > 0) return [...fields, ...figures].slice(0, MAX_OPENING_CHARTS);

  const states = changing.filter((variable) => variable.kind === "state");
  const ownStates = own.filter((variable) => variable.kind === "state");
  const chosen = [ownStates, own, states, changing].find((list) => list.length > 0) ?? [];
  const byUnit = new Map<string, string[]>();
  for (const variable of chosen.filter((variable) => !ownField.includes(variable))) {
    const names = elementNames(variable.name, variable.dimensions, MAX_GUESSED_CURVES);
    byUnit.set(variable.unit, [...(byUnit.get(variable.unit) ?? []), ...names].slice(0, MAX_GUESSED_CURVES));
  }
  const guessed = [...byUnit.values()].map((names): Chart => ({ curves: names.map((name) => ({ name })) }));
  return [...fields, ...guessed].slice(0, 2);
}
