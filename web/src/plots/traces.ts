// From a chart's description and the runs to the lines that are drawn, in display units.
import { quantityOf } from "../engine/names.ts";
import type { Result } from "../simulation/result.ts";
import { type DisplayUnit, displayUnit, toDisplay, typeset } from "../units/display.ts";
import type { Chart, Curve } from "../workspace/view.ts";
import type { Measurements } from "./measured.ts";
import { curveColour, rampColour } from "./palette.ts";

export type Side = "left" | "right";

export interface Trace {
  curve: Curve;
  role: "main" | "pinned" | "swept" | "measured";
  /** The run's label, for a pinned or swept one. */
  run?: string;
  label: string;
  description: string;
  colour: string;
  side: Side;
  unit: DisplayUnit;
  /** In seconds. */
  time: Float64Array;
  x: Float64Array;
  y: Float64Array;
}

export interface Plot {
  traces: Trace[];
  xUnit: DisplayUnit;
  xLabel: string;
  /** The display unit of each SI unit in the chart. */
  units: Map<string, DisplayUnit>;
  labels: Record<Side, string>;
}

export interface Runs {
  main: Result;
  pinned: Result[];
  swept: Result[];
  measured: ReadonlyMap<string, Measurements>;
}

function convert(values: Float64Array, unit: DisplayUnit): Float64Array {
  if (unit.scale === 1 && unit.offset === 0) return values;
  // A loop is faster than `map`, which shows on a long run.
  const shown = new Float64Array(values.length);
  for (let i = 0; i < shown.length; i++) shown[i] = toDisplay(values[i], unit);
  return shown;
}

export function buildPlot(chart: Chart, runs: Runs, dark: boolean): Plot {
  const variables = runs.main.model.byName;
  const units = new Map<string, DisplayUnit>();
  const unitOf = (about: { unit: string; displayUnit?: string } = { unit: "" }): DisplayUnit => {
    const unit = units.get(about.unit) ?? displayUnit(about.unit, chart.units?.[about.unit] ?? about.displayUnit);
    units.set(about.unit, unit);
    return unit;
  };
  const xName = chart.x ?? "time";
  const xUnit = unitOf(quantityOf(xName, variables));

  const simulated = chart.curves.filter((curve) => !curve.file && quantityOf(curve.name, variables));
  // A signal without a unit, such as a set point, is in SI, so what it is drawn against must be too.
  const abouts = simulated.map((curve) => quantityOf(curve.name, variables));
  const mixed = abouts.some((about) => about?.unit === "");
  const shownIn = abouts.map((about) => unitOf(mixed && about ? { unit: about.unit } : about));
  const traces: Trace[] = [];
  let leftUnit = shownIn.find((unit) => unit.name !== "");
  const sideOf = (curve: Curve, unit: DisplayUnit): Side => {
    if (curve.axis) return curve.axis;
    if (unit.name !== "") leftUnit ??= unit;
    const fits = unit.name === "" ? !leftUnit || (leftUnit.scale === 1 && leftUnit.offset === 0) : unit === leftUnit;
    return fits ? "left" : "right";
  };

  for (const [index, curve] of simulated.entries()) {
    const [about, unit] = [abouts[index], shownIn[index]];
    const common = {
      curve,
      unit,
      label: curve.label ?? curve.name,
      description: about?.description ?? "",
      side: sideOf(curve, unit),
    };
    const own = curveColour(index, simulated.length, dark);
    const add = (run: Result, role: Trace["role"], colour: string): void => {
      const x = run.columns.get((chart.x && curve.x) || xName);
      const y = run.columns.get(curve.name);
      if (!(x && y) && role !== "main") return;
      const [xs, ys] = x && y ? [convert(x, xUnit), convert(y, unit)] : [new Float64Array(), new Float64Array()];
      traces.push({ ...common, role, colour, run: run.label, time: run.time, x: xs, y: ys });
    };
    for (const [step, run] of runs.swept.entries()) {
      add(run, "swept", simulated.length === 1 ? rampColour(step / Math.max(1, runs.swept.length - 1), dark) : own);
    }
    for (const [step, run] of runs.pinned.entries()) {
      add(run, "pinned", simulated.length === 1 ? curveColour(1 + step, 0, dark) : own);
    }
    add(runs.main, "main", own);
  }

  const measured = chart.x ? [] : chart.curves.filter((curve) => curve.file);
  for (const [index, curve] of measured.entries()) {
    const data = runs.measured.get(curve.file ?? "");
    const column = data?.columns.find(({ name }) => name === curve.name);
    if (!data || !column) continue;
    const twin = traces.find((trace) => trace.role === "main" && trace.curve.name === curve.name);
    // Values without a unit are read as the axis shows them.
    const unit = column.unit === undefined ? (twin?.unit ?? leftUnit ?? unitOf()) : unitOf({ unit: column.unit });
    traces.push({
      curve,
      unit,
      role: "measured",
      label: `${curve.name} (measured)`,
      description: `From ${curve.file}`,
      colour: twin?.colour ?? curveColour(simulated.length + index, 0, dark),
      side: curve.axis ?? (column.unit === undefined ? (twin?.side ?? "left") : sideOf(curve, unit)),
      time: data.time,
      x: convert(data.time, xUnit),
      y: column.unit === undefined ? column.values : convert(column.values, unit),
    });
  }

  const label = (side: Side): string => {
    return [
      ...new Set(
        traces
          .filter((trace) => trace.side === side)
          .map(({ unit }) => (unit.name === "deg" ? "degrees" : typeset(unit.name))),
      ),
    ]
      .filter(Boolean)
      .join(", ");
  };
  const xUnitName = typeset(xUnit.name);
  return {
    traces,
    xUnit,
    units,
    xLabel: xUnitName ? `${xName} (${xUnitName})` : xName,
    labels: { left: label("left"), right: label("right") },
  };
}
