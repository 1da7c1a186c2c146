import type { ReadonlySignal } from "@preact/signals";
import { ChartBarDecreasing, ChartNoAxesColumn, Ellipsis, FileDown, Image, Ruler, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { startTime, stopTime } from "../simulation/clock.ts";
import { Button } from "../ui/Button.tsx";
import { embedded } from "../ui/framing.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Popover } from "../ui/Popover.tsx";
import { type DisplayUnit, displayUnits, fromDisplay, toDisplay, typeset } from "../units/display.ts";
import { showStudy } from "../workspace/navigation.ts";
import { selection } from "../workspace/selection.ts";
import { changeStudy, view } from "../workspace/state.ts";
import type { Chart, Curve } from "../workspace/view.ts";
import { changeChart, charts, removeChart } from "./charts.ts";
import { exportChartCsv, exportPng } from "./export.ts";
import { isSetPoint } from "./presets.ts";
import type { Plot } from "./traces.ts";

interface Props {
  index: number;
  plot: ReadonlySignal<Plot | undefined>;
}

/** The chosen variable and the present abscissa trade places. */
function withAbscissa(chart: Chart, x: string): Partial<Chart> {
  const curves = chart.curves.filter((curve) => curve.name !== x).map((curve): Curve => ({ ...curve, x: undefined }));
  return {
    x: x === "time" ? undefined : x,
    curves: chart.x ? [...curves, { name: chart.x }] : curves,
    min: undefined,
    max: undefined,
  };
}

/** Zooms without a mouse. An emptied field goes back to that end of the run. */
function TimeSpan({ unit }: { unit: DisplayUnit }): JSX.Element {
  const whole = [startTime.value, stopTime.value];
  const [from, to] = view.zoom.value ?? whole;
  const field = (end: 0 | 1): JSX.Element => {
    const span = (shown?: number): [number, number] => {
      const time = shown === undefined ? whole[end] : fromDisplay(shown, unit);
      return end === 0 ? [time, to] : [from, time];
    };
    return (
      <NumberField
        label={end === 0 ? "First time shown" : "Last time shown"}
        value={toDisplay(end === 0 ? from : to, unit)}
        check={(shown) => (span(shown)[0] < span(shown)[1] ? undefined : "must leave some time to show")}
        onCommit={(shown) => {
          view.zoom.value = String(span(shown)) === String(whole) ? undefined : span(shown);
        }}
      />
    );
  };
  return (
    <div class="row time-span muted">
      <span class="grow">Zoom</span>
      {field(0)} to {field(1)}
    </div>
  );
}

function Options({ index, plot }: Props): JSX.Element | null {
  const chart = charts.value[index];
  if (!chart) return null;
  const traces = plot.value?.traces.filter(({ role }) => role === "main" || role === "measured") ?? [];
  const names = traces.filter(({ role }) => role === "main").map(({ curve }) => curve.name);
  const change = (fields: Partial<Chart>): void => changeChart(index, fields);
  const convertible = [...(plot.value?.units ?? [])].filter(([unit]) => displayUnits(unit).length > 1);
  const variable =
    names.find((name) => name === selection.value) ??
    names.find((name) => !chart.curves.some((curve) => curve.name === name && isSetPoint(curve))) ??
    names[0];
  const study = (kind: "sensitivity" | "spectrum"): void => {
    changeStudy(kind, { variable });
    showStudy(kind);
  };
  return (
    <>
      <div class="form">
        <label>
          <span class="muted">Horizontal axis</span>
          <select
            class="field"
            value={chart.x ?? "time"}
            onChange={(event) => change(withAbscissa(chart, event.currentTarget.value))}
          >
            {[...new Set(["time", chart.x ?? "time", ...(names.length > 1 || chart.x ? names : [])])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        {!chart.x && plot.value && <TimeSpan unit={plot.value.xUnit} />}
        {convertible.map(([unit, shown]) => (
          <label key={unit}>
            <span class="muted">Show {typeset(unit)} as</span>
            <select
              class="field"
              value={shown.name}
              onChange={(event) => change({ units: { ...chart.units, [unit]: event.currentTarget.value } })}
            >
              {displayUnits(unit).map(({ name }) => (
                <option key={name} value={name}>
                  {typeset(name)}
                </option>
              ))}
            </select>
          </label>
        ))}
        {(["logX", "logY"] as const).map((field) => (
          <label key={field}>
            <span class="muted">Logarithmic {field === "logX" ? "horizontal" : "vertical"} axis</span>
            <input
              type="checkbox"
              checked={chart[field]}
              onChange={(event) => change({ [field]: event.currentTarget.checked || undefined })}
            />
          </label>
        ))}
      </div>
      {traces.length > 0 && <hr />}
      <ul class="curve-list">
        {traces.map(({ curve, label, side, colour }) => (
          <li key={label} class="row">
            <span class="grow clipped" style={{ borderColor: colour }}>
              {label}
            </span>
            <Button
              label={`${label} on the right axis`}
              look="small outlined"
              aria-pressed={side === "right"}
              onClick={() =>
                change({
                  curves: chart.curves.map((other) =>
                    other === curve ? { ...curve, axis: side === "left" ? "right" : "left" } : other,
                  ),
                })
              }
            >
              Right axis
            </Button>
            <Button
              label={`Remove ${label}`}
              icon={X}
              look="icon small"
              onClick={() => change({ curves: chart.curves.filter((other) => other !== curve) })}
            />
          </li>
        ))}
      </ul>
      <hr />
      {variable && (
        <Button
          label={chart.measures ? "Hide the measures" : "Measure the curves"}
          icon={Ruler}
          look="item"
          onClick={() => change({ measures: chart.measures ? undefined : {} })}
        />
      )}
      {variable && !embedded && (
        <>
          <Button
            label="Rank the parameters"
            icon={ChartBarDecreasing}
            look="item"
            onClick={() => study("sensitivity")}
          />
          <Button label="Show the spectrum" icon={ChartNoAxesColumn} look="item" onClick={() => study("spectrum")} />
        </>
      )}
      <Button
        label="Save as PNG"
        icon={Image}
        look="item"
        disabled={traces.length === 0}
        onClick={(event) => plot.value && exportPng(event.currentTarget, plot.value, chart)}
      />
      <Button
        label="Save as CSV"
        icon={FileDown}
        look="item"
        disabled={traces.length === 0}
        onClick={() => plot.value && exportChartCsv(plot.value)}
      />
      <Button label="Remove chart" icon={Trash2} look="item" onClick={() => removeChart(index)} />
    </>
  );
}

export function ChartMenu(props: Props): JSX.Element {
  return (
    <Popover label="Chart options" icon={Ellipsis} look="icon small">
      <Options {...props} />
    </Popover>
  );
}
