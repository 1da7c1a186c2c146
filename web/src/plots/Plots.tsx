import { computed } from "@preact/signals";
import { ChartLine, FileDown, FileSpreadsheet, Pin, Plus, RotateCcw, X } from "lucide-preact";
import type { JSX } from "preact";
import { compiles, model, phase, pinned, result } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { Popover } from "../ui/Popover.tsx";
import { pickFiles } from "../workspace/open.ts";
import { view } from "../workspace/state.ts";
import { ArrayChart } from "./ArrayChart.tsx";
import { CurveChart } from "./CurveChart.tsx";
import { activeChart, addChart, charts, selectChart } from "./charts.ts";
import { labelledPins, pinRun, unpinRun } from "./comparison.ts";
import { exportCsv } from "./export.ts";
import { tableFaults } from "./overlay.ts";
import { figureCharts } from "./presets.ts";
import "./plots.css";

const hasResult = computed(() => result.value !== undefined);
const unpinnable = computed(() => !result.value?.finished || pinned.value.some(({ id }) => id === result.value?.id));
/** The curves belong to an earlier text. */
const outdated = computed(() => phase.value === "outdated" || (phase.value === "failed" && !compiles.value));
const waiting = computed(() =>
  phase.value === "compiling" || phase.value === "running" ? "Simulating…" : "Results appear here once the model runs.",
);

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
      <Button label="Save all results as CSV" icon={FileDown} look="item" onClick={() => exportCsv()} />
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

function Pins(): JSX.Element | null {
  if (pinned.value.length === 0) return null;
  return (
    <ul class="row wrap pins" aria-label="Pinned runs">
      {labelledPins.value.map((run) => (
        <li key={run.id} class="row">
          <Pin aria-hidden="true" />
          {run.label}
          <Button label={`Unpin ${run.label}`} icon={X} look="icon small" onClick={() => unpinRun(run)} />
        </li>
      ))}
    </ul>
  );
}

export function Plots(): JSX.Element {
  const list = charts.value;
  const choosing = view.controls.value === "variables" && list.filter(({ array }) => !array).length > 1;
  return (
    <section class={outdated.value ? "panel plots outdated" : "panel plots"} aria-label="Charts">
      <Pins />
      {tableFaults.value.map((fault) => (
        <p key={fault} class="problem error" role="alert">
          {fault}
        </p>
      ))}
      {hasResult.value ? (
        <div class="scroll chart-grid">
          {list.map((chart, index) => (
            <figure
              key={`${index} ${chart.array}`}
              class={choosing && index === activeChart.value ? "chart active" : "chart"}
              onPointerDown={() => selectChart(index)}
              onFocusIn={() => selectChart(index)}
            >
              {chart.array ? <ArrayChart index={index} name={chart.array} /> : <CurveChart index={index} />}
            </figure>
          ))}
        </div>
      ) : (
        <p class="empty">{waiting}</p>
      )}
    </section>
  );
}
