import { computed } from "@preact/signals";
import { ChartLine, FileDown, FileSpreadsheet, Pin, Plus, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { pickFiles } from "../opening/files.ts";
import { addChart, charts } from "../plots/charts.ts";
import { pinRun } from "../plots/comparison.ts";
import { exportCsv } from "../plots/export.ts";
import { reviewTable, tableFiles } from "../plots/overlay.ts";
import { figureCharts } from "../plots/presets.ts";
import { isLive, model, pinned, result } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/Dialog.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Popover } from "../ui/Popover.tsx";
import { view } from "../workspace/state.ts";

const SaveDialog = lazy(async () => (await import("../plots/SaveDialog.tsx")).SaveDialog);

const unpinnable = computed(() => !result.value?.finished || pinned.value.some(({ id }) => id === result.value?.id));

function ChartChoices(): JSX.Element {
  const shown = new Set(charts.value.map(({ title }) => title));
  const figures = (model.value ? figureCharts(model.value) : []).filter(({ title }) => title && !shown.has(title));
  const add = (chart?: (typeof figures)[number]): void => {
    addChart(chart);
    if (!chart) view.controls.value = "variables";
  };
  return (
    <>
      <Button label="Empty chart" icon={Plus} look="item" onClick={() => add()} />
      {figures.map((chart) => (
        <Button key={chart.title} label={chart.title ?? ""} icon={ChartLine} look="item" onClick={() => add(chart)} />
      ))}
      <hr />
      <Button
        label="Overlay measured data (CSV)…"
        icon={FileSpreadsheet}
        look="item"
        onClick={() => pickFiles(".csv,.tsv")}
      />
      {tableFiles.value.map(({ path }) => (
        <Button
          key={path}
          label={`Plot ${path}…`}
          icon={FileSpreadsheet}
          look="item"
          onClick={() => reviewTable(path)}
        />
      ))}
      <Button
        label="Save all results as CSV"
        icon={FileDown}
        look="item"
        disabled={isLive}
        onClick={() => exportCsv()}
      />
      <Button
        label="Save for other tools…"
        icon={FileDown}
        look="item"
        disabled={isLive.value || !result.value}
        onClick={() => showDialog(<SaveDialog />)}
      />
      <Button
        label="Restore the model's charts"
        icon={RotateCcw}
        look="item"
        disabled={!view.charts.value}
        onClick={() => {
          view.charts.value = undefined;
        }}
      />
    </>
  );
}

/** What acts on all the charts. */
export function PlotTools(): JSX.Element {
  return (
    <div class="row plot-tools">
      <Button
        label="Pin this run"
        title="Keep these curves, to compare with the next"
        icon={Pin}
        look="pin"
        disabled={unpinnable}
        onClick={pinRun}
      >
        Pin
      </Button>
      <Popover label="Add or export charts" icon={ChartLine} look="icon">
        <ChartChoices />
      </Popover>
    </div>
  );
}
