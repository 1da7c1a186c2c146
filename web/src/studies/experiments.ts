// The measured curves of the charts, as the experiments of a fit: one for each file.
import { computed } from "@preact/signals";
import type { Experiment, Signal } from "../../../wasm-bindings/api/study-types.ts";
import { charts } from "../plots/charts.ts";
import { measurements } from "../plots/overlay.ts";
import { buildPlot } from "../plots/traces.ts";
import { model } from "../simulation/state.ts";
import { groupBy } from "../ui/groups.ts";
import { view } from "../workspace/state.ts";
import { anyMainRun, exists, isOwn } from "./subjects.ts";

export interface MeasuredSignal extends Signal {
  file: string;
  time: Float64Array;
  values: Float64Array;
}

/** Those that are compared with a variable, with the very numbers that the charts draw. */
function drawnSignals(): MeasuredSignal[] {
  const main = anyMainRun();
  const measured = measurements.value;
  if (!main) return [];
  return charts.value.flatMap((chart) => {
    const twins = chart.curves.map((curve) => measured.get(curve)?.twin).filter(exists);
    if (twins.length === 0) return [];
    // Measured values come into a variable's unit only beside its curve.
    const curves = [...chart.curves, ...twins.map((name) => ({ name }))];
    const { traces } = buildPlot({ ...chart, x: undefined, curves }, { main, pinned: [], swept: [], measured }, false);
    return traces.flatMap(({ curve, time, source }) => {
      const variable = measured.get(curve)?.twin;
      return curve.file && exists(variable) ? [{ file: curve.file, variable, time, values: source.y }] : [];
    });
  });
}

const alike = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, row) => Object.is(value, b[row]));

// The same columns until their numbers change, so that another change of a chart starts no new fit.
let last: MeasuredSignal[] = [];
export const measuredSignals = computed(() => {
  last = drawnSignals().map((signal) => {
    const { time, values } =
      last.find((old) => alike(old.time, signal.time) && alike(old.values, signal.values)) ?? signal;
    return { ...signal, time, values };
  });
  return last;
});

/** Measured values of a top-level input drive the model, and are not fitted. */
export function drives(name: string): boolean {
  const variable = model.value?.byName.get(name);
  return variable?.causality === "input" && isOwn(variable);
}

export function isIgnored({ file, variable }: MeasuredSignal): boolean {
  return view.studies.value?.fit?.ignored?.some((each) => each.file === file && each.variable === variable) ?? false;
}

export interface FileExperiment extends Experiment {
  data: MeasuredSignal[];
}

/** Each has something to fit. */
export const experiments = computed((): FileExperiment[] => {
  const used = measuredSignals.value.filter((signal) => !isIgnored(signal));
  const conditions = view.studies.value?.fit?.conditions?.filter(({ name }) => exists(name)) ?? [];
  return [...groupBy(used, ({ file }) => file)]
    .filter(([, data]) => data.some(({ variable }) => !drives(variable)))
    .map(([file, data]) => ({
      data,
      parameters: Object.fromEntries(
        conditions.filter((each) => each.file === file).map(({ name, value }) => [name, String(value)]),
      ),
    }));
});
