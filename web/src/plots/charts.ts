// The list of charts, and the changes that the user can make to it.

import { batch, computed, signal } from "@preact/signals";
import { quantityOf } from "../engine/names.ts";
import { model } from "../simulation/state.ts";
import { watch } from "../simulation/watching.ts";
import { showPane } from "../workspace/panes.ts";
import { view } from "../workspace/state.ts";
import type { Chart, Curve } from "../workspace/view.ts";
import { openingCharts } from "./presets.ts";

const EMPTY: Chart = { curves: [] };

export const charts = computed((): Chart[] => {
  const compiled = model.value;
  if (!compiled) return [];
  const chosen = view.charts.value;
  const exists = (curve: Curve): boolean =>
    curve.file !== undefined || quantityOf(curve.name, compiled.byName) !== undefined;
  const applies = (chart: Chart): boolean =>
    chart.array ? compiled.byName.has(chart.array) : chart.curves.some(exists);
  // When the text has become another model altogether, the user's charts would all be blank.
  const stale = chosen?.some((chart) => chart.array || chart.curves.length > 0) && !chosen.some(applies);
  const list = chosen && !stale ? chosen : openingCharts(compiled);
  return list.length > 0 ? list : [EMPTY];
});

const selected = signal(0);

/** The chart that ticked variables go to; −1 if there are only array views. */
export const activeChart = computed(() => {
  const chart = charts.value[selected.value];
  return chart && !chart.array ? selected.value : charts.value.findIndex(({ array }) => !array);
});

export function selectChart(index: number): void {
  selected.value = index;
}

export function changeChart(index: number, change: Partial<Chart>): void {
  view.charts.value = charts.value.map((chart, other) => (other === index ? { ...chart, ...change } : chart));
}

export function addChart(chart: Chart = EMPTY): void {
  batch(() => {
    selected.value = charts.value.length;
    view.charts.value = [...charts.value, chart];
    showPane("plots", true);
  });
}

export function removeChart(index: number): void {
  view.charts.value = charts.value.filter((_, other) => other !== index);
}

export const plotted = computed(() => {
  return new Set(charts.value[activeChart.value]?.curves.filter(({ file }) => !file).map(({ name }) => name));
});

export function addCurves(curves: Curve[], index = activeChart.value): void {
  if (index < 0) addChart({ curves });
  else changeChart(index, { curves: [...charts.value[index].curves, ...curves], min: undefined, max: undefined });
  showPane("plots", true);
}

export function toggleVariable(name: string): void {
  const index = activeChart.value;
  if (!plotted.value.has(name)) addCurves([{ name }]);
  else changeChart(index, { curves: charts.value[index].curves.filter((curve) => curve.file || curve.name !== name) });
}

charts.subscribe((list) => {
  const names = list.flatMap((chart) => [
    chart.x,
    ...chart.curves.flatMap((curve) => (curve.file ? [] : [curve.x, curve.name])),
  ]);
  watch(
    "charts",
    names.filter((name) => name !== undefined),
  );
});
