import { computed } from "@preact/signals";
import { Pin, X } from "lucide-preact";
import type { JSX } from "preact";
import { busy, pinned, result } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { view } from "../workspace/state.ts";
import { ArrayChart } from "./ArrayChart.tsx";
import { CurveChart } from "./CurveChart.tsx";
import { activeChart, charts, selectChart } from "./charts.ts";
import { labelledPins, unpinRun } from "./comparison.ts";
import { reviewTable, tableFaults } from "./overlay.ts";
import "./plots.css";

const hasResult = computed(() => result.value !== undefined);
const waiting = computed(() => (busy.value ? "Simulating…" : "Results appear here once the model runs."));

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
    <section class="panel plots" aria-label="Charts">
      <Pins />
      {[...tableFaults.value].map(([path, fault]) => (
        <p key={path} class="problem error row" role="alert">
          <span class="grow">{fault}</span>
          <Button label={`Check ${path}`} look="small outlined" onClick={() => reviewTable(path)}>
            Check…
          </Button>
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
