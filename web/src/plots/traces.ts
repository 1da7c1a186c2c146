// From a chart's description and the runs to the lines that are drawn, in display units.
import type { ImpulseTrain } from "../../../wasm-bindings/api/explanation-types.ts";
import { quantityOf } from "../engine/names.ts";
import { type Result, rowAt } from "../simulation/result.ts";
import {
  type DisplayUnit,
  displayUnit,
  fromDisplay,
  recogniseUnit,
  type Shown,
  toDisplay,
  typeset,
  unitOf,
} from "../units/display.ts";
import type { Chart, Curve } from "../workspace/view.ts";
import type { Arrows } from "./arrows.ts";
import type { Measured } from "./overlay.ts";
import { curveColour, dashOf, rampColour, shadeOf } from "./palette.ts";
import type { Proposal } from "./studied.ts";

export type Side = "left" | "right";

export interface Trace {
  curve: Curve;
  role: "main" | "pinned" | "swept" | "measured" | "proposed";
  /** The run's label, for a pinned, swept or proposed one. */
  run?: string;
  label: string;
  description: string;
  colour: string;
  /** Lengths of strokes and gaps, in pixels. */
  dash?: number[];
  side: Side;
  unit: DisplayUnit;
  /** In seconds. */
  time: Float64Array;
  x: Float64Array;
  y: Float64Array;
  /** The time up to which the run is confirmed, if that is not all of it. */
  until?: number;
  /** It answers an earlier question. */
  faint?: boolean;
  /** Its impulses, in a chart over time. */
  arrows?: Arrows;
  /** The same in SI units, with the name of x. */
  source: { abscissa: string; x: Float64Array; y: Float64Array };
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
  measured: ReadonlyMap<Curve, Measured>;
  proposed?: Proposal[];
}

export function convert(values: Float64Array, unit: DisplayUnit): Float64Array {
  if (unit.scale === 1 && unit.offset === 0) return values;
  // A loop is faster than `map`, which shows on a long run.
  const shown = new Float64Array(values.length);
  for (let i = 0; i < shown.length; i++) shown[i] = toDisplay(values[i], unit);
  return shown;
}

/** Each arrow stands on the curve where that goes on after the event. */
function arrowsOn(
  y: Float64Array,
  time: Float64Array,
  train: ImpulseTrain | undefined,
  xUnit: DisplayUnit,
): Arrows | undefined {
  if (!train?.times.length || y.length === 0) return undefined;
  const { times, strengths, unit } = train;
  return { x: convert(times, xUnit), y: times.map((at) => y[rowAt(time, at)]), strengths, unit: typeset(unit) };
}

/** Gives each variable of a chart its display unit. Variables that are shown alike get the same object. */
function unitChooser(chart: Chart, abouts: Shown[], units: Plot["units"]): (about: Shown) => DisplayUnit {
  const known = new Map([...units.values()].map((unit) => [`${unit.name} ${unit.offset}`, unit]));
  // A signal without a unit, such as a set point, is in SI, so what it is drawn against must be too.
  const mixed = abouts.some(({ unit }) => unit === "");
  const onScale = ({ unit, displayUnit: own }: Shown): boolean => displayUnit(unit, own).offset !== 0;
  return (about) => {
    const chosen = chart.units?.[about.unit];
    const alike = abouts.filter(({ unit, difference }) => unit === about.unit && !difference);
    // Beside temperatures that ask for °C, one that is left in K may be a difference that does not say so.
    const doubtful = alike.some(onScale) && !alike.every(onScale);
    const wanted = chosen ?? units.get(about.unit)?.name ?? (mixed || doubtful ? undefined : about.displayUnit);
    const difference = about.difference || (doubtful && chosen !== undefined && !onScale(about));
    const unit = unitOf({ ...about, displayUnit: undefined, difference }, wanted);
    const key = `${unit.name} ${unit.offset}`;
    const shared = known.get(key) ?? unit;
    known.set(key, shared);
    if (!difference) units.set(about.unit, shared);
    return shared;
  };
}

/** A pinned run of another text may give the name to another quantity, which this axis would misstate. */
function countsAlike(name: string, ...runs: Result[]): boolean {
  return new Set(runs.flatMap(({ model }) => quantityOf(name, model.byName)?.unit || [])).size <= 1;
}

export function buildPlot(chart: Chart, runs: Runs, dark: boolean): Plot {
  const variables = runs.main.model.byName;
  const simulated = chart.curves.flatMap((curve) => {
    const about = curve.file ? undefined : quantityOf(curve.name, variables);
    return about ? [{ curve, about }] : [];
  });
  const units = new Map<string, DisplayUnit>();
  const xName = chart.x ?? "time";
  const xAbout: Shown = quantityOf(xName, variables) ?? { unit: "" };
  const abouts = simulated.map(({ about }) => about);
  const xUnit = unitOf(xAbout, chart.units?.[xAbout.unit]);
  if (!xAbout.difference) units.set(xAbout.unit, xUnit);
  const choose = unitChooser(chart, abouts, units);
  const shownIn = abouts.map(choose);
  const traces: Trace[] = [];
  let leftUnit = shownIn.find((unit) => unit.name !== "");
  const sideOf = (curve: Curve, unit: DisplayUnit): Side => {
    if (curve.axis) return curve.axis;
    if (unit.name !== "") leftUnit ??= unit;
    const fits =
      unit.name === "" ? !leftUnit || (leftUnit.scale === 1 && leftUnit.offset === 0) : unit.name === leftUnit?.name;
    return fits ? "left" : "right";
  };

  for (const [index, { curve, about }] of simulated.entries()) {
    const unit = shownIn[index];
    const { description } = about;
    const common = { curve, unit, description, label: curve.label ?? curve.name, side: sideOf(curve, unit) };
    const own = curveColour(index, simulated.length, dark);
    const abscissa = (chart.x && curve.x) || xName;
    const add = (run: Result, role: Trace["role"], look: Pick<Trace, "colour" | "dash">): void => {
      const [x, y] = [run.columns.get(abscissa), run.columns.get(curve.name)];
      const isAlike = countsAlike(curve.name, run, runs.main) && countsAlike(abscissa, run, runs.main);
      if (!(x && y && isAlike) && role !== "main") return;
      const source = x && y ? { abscissa, x, y } : { abscissa, x: new Float64Array(), y: new Float64Array() };
      const shown = { x: convert(source.x, xUnit), y: convert(source.y, unit) };
      const until = run.confirmation?.confirmed === false ? run.confirmation.until : undefined;
      const train = chart.x || role === "swept" ? undefined : run.impulses?.get(curve.name);
      const arrows = arrowsOn(shown.y, run.time, train, xUnit);
      traces.push({ ...common, ...look, ...shown, role, source, until, arrows, run: run.label, time: run.time });
    };
    // A lone variable leaves the colours to the runs. Several each keep their hue, and the runs differ otherwise.
    const alone = simulated.length === 1;
    for (const [step, run] of runs.swept.entries()) {
      const fraction = step / Math.max(1, runs.swept.length - 1);
      add(run, "swept", { colour: alone ? rampColour(fraction, dark) : shadeOf(own, fraction) });
    }
    for (const [step, run] of runs.pinned.entries()) {
      add(run, "pinned", { colour: alone ? curveColour(1 + step, 0, dark) : own, dash: dashOf(step) });
    }
    add(runs.main, "main", { colour: own });
    for (const [step, { variable, label, time, values, faint }] of (runs.proposed ?? []).entries()) {
      if (variable !== curve.name || chart.x) continue;
      const shown = { x: convert(time, xUnit), y: convert(values, unit), time, faint };
      const look = { colour: curveColour(simulated.length + step, 0, dark), run: label };
      traces.push({ ...common, ...shown, ...look, role: "proposed", source: { abscissa, x: time, y: values } });
    }
  }

  const measured = chart.x ? [] : chart.curves.filter((curve) => curve.file);
  for (const [index, curve] of measured.entries()) {
    const data = runs.measured.get(curve);
    if (!data) continue;
    const twin = traces.find((trace) => trace.role === "main" && trace.curve.name === data.twin);
    const about = quantityOf(data.twin ?? "", variables);
    const written = data.unit === undefined ? undefined : recogniseUnit(data.unit);
    // A model may itself count in a unit such as degC or mm.
    const counted = about?.unit ? recogniseUnit(about.unit) : undefined;
    const besideTwin = twin && (!written || !counted || counted.unit === written.unit) ? twin : undefined;
    const unit =
      besideTwin?.unit ??
      (written
        ? choose({ unit: written.unit, displayUnit: written.display.name, difference: about?.difference })
        : (leftUnit ?? choose({ unit: "" })));
    const from = written ? unitOf({ unit: written.unit, difference: about?.difference }, written.display.name) : unit;
    const into =
      besideTwin &&
      written &&
      counted &&
      unitOf({ unit: counted.unit, difference: about?.difference }, counted.display.name);
    const y = data.values.map((value) => (into ? toDisplay(fromDisplay(value, from), into) : fromDisplay(value, from)));
    const ownSide = data.unit === "" && leftUnit ? "right" : sideOf(curve, unit);
    traces.push({
      curve,
      unit,
      role: "measured",
      label: `${curve.name} (measured)`,
      description: `From ${curve.file}`,
      colour: besideTwin?.colour ?? curveColour(simulated.length + index, 0, dark),
      side: curve.axis ?? besideTwin?.side ?? ownSide,
      time: data.time,
      x: convert(data.time, xUnit),
      y: convert(y, unit),
      source: { abscissa: "time", x: data.time, y },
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
