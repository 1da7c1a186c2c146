// Measured data lives in the workspace's CSV files, so links and downloads carry it.
import { batch, computed } from "@preact/signals";
import { isTable } from "../../../wasm-bindings/workspace/kinds.ts";
import type { WorkspaceFile } from "../../../wasm-bindings/workspace/workspace.ts";
import { notify } from "../ui/Notices.tsx";
import { activeFile, addFile, files, view } from "../workspace/state.ts";
import { activeChart, addCurves, charts } from "./charts.ts";
import { type Measurements, readMeasurements } from "./measured.ts";

const MAX_OVERLAID_COLUMNS = 8;
const cache = new WeakMap<object, Measurements | Error>();

function read(file: WorkspaceFile): Measurements | Error {
  try {
    if (!cache.has(file)) cache.set(file, readMeasurements(file.text));
  } catch (error) {
    cache.set(file, new Error(`${file.path}: ${(error as Error).message}.`));
  }
  return cache.get(file) as Measurements | Error;
}

// The same list until a table changes, so that typing in a model redraws no chart.
let last: WorkspaceFile[] = [];
const tableFiles = computed(() => {
  const now = files.value.filter(({ path }) => isTable(path));
  if (now.length !== last.length || now.some((file, index) => file !== last[index])) last = now;
  return last;
});

const tables = computed(() => tableFiles.value.map((file) => [file.path, read(file)] as const));

export const measurements = computed(() => {
  return new Map(tables.value.flatMap(([path, table]) => (table instanceof Error ? [] : [[path, table] as const])));
});

/** Why a table that is in the workspace is not drawn. */
export const tableFaults = computed(() =>
  tables.value.flatMap(([, table]) => (table instanceof Error ? [table.message] : [])),
);

/** Each column joins the chart of the variable that it is named after, or else the active chart. */
export function overlayTable(name: string, text: string): void {
  const table = read({ path: name, text });
  if (table instanceof Error) throw table;
  batch(() => {
    const shown = activeFile.value?.path;
    const file = addFile(name, text);
    view.file.value = shown;
    for (const column of table.columns.slice(0, MAX_OVERLAID_COLUMNS)) {
      const twin = charts.value.findIndex(
        (chart) => !chart.x && chart.curves.some((curve) => curve.name === column.name),
      );
      const active = charts.value[activeChart.value]?.x
        ? charts.value.findIndex((chart) => !chart.x && !chart.array)
        : activeChart.value;
      addCurves([{ name: column.name, file }], twin >= 0 ? twin : active);
    }
  });
  if (table.columns.length > MAX_OVERLAID_COLUMNS)
    notify(`Only the first ${MAX_OVERLAID_COLUMNS} columns of ${name} are drawn.`);
}
