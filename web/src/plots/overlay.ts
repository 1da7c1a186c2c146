// Measured data lives in the workspace's CSV files, so links and downloads carry it. Each curve says how it is read.
import { batch, computed, effect, signal } from "@preact/signals";
import { h } from "preact";
import { isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import { namedFiles } from "../../../wasm-bindings/workspace/mentions.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { quantityOf } from "../engine/names.ts";
import { model } from "../simulation/state.ts";
import { dialog, showDialog } from "../ui/Dialog.tsx";
import { lazy } from "../ui/lazy.tsx";
import { notifyError } from "../ui/Notices.tsx";
import { activeFile, addFile, files, view } from "../workspace/state.ts";
import type { Chart, Curve } from "../workspace/view.ts";
import { activeChart, addCurves, charts } from "./charts.ts";
import { assumedReading, type Lookup, type Series, seriesOf } from "./measured/reading.ts";
import { readTable, type Table } from "./measured/table.ts";

const ImportDialog = lazy(async () => (await import("./measured/ImportDialog.tsx")).ImportDialog);

export interface Measured extends Series {
  /** The variable that it is compared with. */
  twin?: string;
  /** The display unit that the values are in. Absent where it is assumed to be that of the axis. */
  unit?: string;
  /** Something about it is not certain, and the user has not been asked. */
  assumed?: boolean;
}

const tables = new WeakMap<WorkspaceFile, Table>();

function tableOf(file: WorkspaceFile): Table {
  const table = tables.get(file) ?? readTable(file.text);
  tables.set(file, table);
  return table;
}

const lookup: Lookup = (name) => (model.value && name !== "time" ? quantityOf(name, model.value.byName) : undefined);

// The same list until a table changes, so that typing in a model redraws no chart.
let last: WorkspaceFile[] = [];
export const tableFiles = computed(() => {
  const now = files.value.filter(({ path }) => isTable(path));
  if (now.length !== last.length || now.some((file, index) => file !== last[index])) last = now;
  return last;
});

function measure({ name, reading }: Curve, file: WorkspaceFile): Measured {
  const table = tableOf(file);
  const answered = reading && seriesOf(table, reading);
  if (answered) return { ...answered, twin: reading.twin, unit: reading.unit };
  const guess = assumedReading(table, name, lookup);
  const series = guess && seriesOf(table, guess.reading);
  if (!series) throw new Error(`there is no column "${name}"`);
  return { ...series, twin: guess.reading.twin, unit: guess.unit, assumed: !guess.certain };
}

/** Reading a long file again for every change of the charts would be slow. A guess holds for one model alone. */
const measured = new WeakMap<Curve, { file: WorkspaceFile; data: Measured; model: unknown }>();

function outcomeOf(curve: Curve, file: WorkspaceFile): Measured | Error {
  const known = measured.get(curve);
  if (known?.file === file && (known.data.assumed === undefined || known.model === model.value)) return known.data;
  try {
    const data = measure(curve, file);
    measured.set(curve, { file, data, model: model.peek() });
    return data;
  } catch (error) {
    return error as Error;
  }
}

const outcomes = computed(() =>
  charts.value
    .flatMap(({ curves }) => curves)
    .flatMap((curve) =>
      tableFiles.value
        .filter(({ path }) => path === curve.file)
        .map((file) => [curve, outcomeOf(curve, file)] as const),
    ),
);

export const measurements = computed(
  () => new Map(outcomes.value.flatMap(([curve, data]) => (data instanceof Error ? [] : [[curve, data] as const]))),
);

/** By file: why a curve of it is not drawn, or is drawn only on an assumption. */
export const tableFaults = computed(() => {
  const faults = new Map<string, string>();
  for (const [{ file = "" }, data] of outcomes.value) {
    if (data instanceof Error) faults.set(file, `${file}: ${data.message}.`);
    else if (data.assumed && !faults.has(file)) faults.set(file, `The units of ${file} are only assumed.`);
  }
  return faults;
});

/** A curve joins the chart of its variable, which is plotted if it was not, or else the active chart. */
function place(curve: Curve): void {
  const twin = curve.reading?.twin;
  const overTime = ({ x, array }: Chart): boolean => !x && !array;
  const shared = charts.value.findIndex(
    (chart) => overTime(chart) && chart.curves.some(({ name, file }) => !file && name === twin),
  );
  const active = charts.value[activeChart.value]?.x ? charts.value.findIndex(overTime) : activeChart.value;
  if (shared >= 0) addCurves([curve], shared);
  else addCurves(twin ? [{ name: twin }, curve] : [curve], active);
}

/** Files wait their turn, since there is one dialog at a time. */
const waiting = signal<WorkspaceFile[]>([]);

function ask(file: WorkspaceFile): void {
  const onPlot = (curves: Curve[]): void =>
    batch(() => {
      const shown = activeFile.value?.path;
      const path = files.value.includes(file) ? file.path : addFile(file.path, file.text);
      view.file.value = shown;
      view.charts.value = charts.value.map((chart) => ({
        ...chart,
        curves: chart.curves.filter((curve) => curve.file !== path),
      }));
      for (const curve of curves) place({ ...curve, file: path });
    });
  const plotted = charts.peek().flatMap(({ curves }) => curves.flatMap(({ name, file }) => (file ? [] : [name])));
  showDialog(h(ImportDialog, { key: file.path, file: file.path, table: tableOf(file), lookup, plotted, onPlot }));
}

effect(() => {
  const [next, ...rest] = waiting.value;
  if (!next || dialog.value) return;
  waiting.value = rest;
  ask(next);
});

/** Opens the import step for a file, which joins the workspace once it is plotted. Throws if it holds no data. */
function importTable(file: WorkspaceFile): void {
  try {
    tableOf(file);
  } catch (error) {
    throw new Error(`${file.path}: ${(error as Error).message}.`);
  }
  waiting.value = [...waiting.value, file];
}

/** For a file of the workspace. */
export function reviewTable(path: string): void {
  try {
    for (const file of tableFiles.value.filter((each) => each.path === path)) importTable(file);
  } catch (error) {
    notifyError(error);
  }
}

/** A new file that a model names is there for its table block, and is only added. */
export function overlayTable(path: string, text: string): void {
  const own = files.value.find((file) => file.path === path && file.text === text);
  if (!own && namedFiles(files.value)(path)) addFile(path, text);
  else importTable(own ?? { path, text });
}
