import { effect, useComputed, useSignal } from "@preact/signals";
import { ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Range, widen } from "../engine/range.ts";
import { cursorTime, playhead, pointed, seek, startTime, stopTime } from "../simulation/clock.ts";
import { rowAt, valueAt } from "../simulation/result.ts";
import { family, isLive, result } from "../simulation/state.ts";
import { Button } from "../ui/Button.tsx";
import { embedded } from "../ui/framing.ts";
import { lazy } from "../ui/lazy.tsx";
import { appearance, dark } from "../ui/preferences.ts";
import { fromDisplay, toDisplay, typeset } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";
import { view } from "../workspace/state.ts";
import type { Chart } from "../workspace/view.ts";
import { describeImpulses } from "./arrows.ts";
import { ChartMenu } from "./ChartMenu.tsx";
import { ChartCanvas, type Drawing, type Line } from "./canvas.ts";
import { charts } from "./charts.ts";
import { labelledPins } from "./comparison.ts";
import { Doubts, doubts } from "./Doubts.tsx";
import { isSelected, Legend, MAX_READOUTS } from "./Legend.tsx";
import { measurements } from "./overlay.ts";
import { bands, proposals } from "./studied.ts";
import { buildPlot, convert, type Plot, type Trace } from "./traces.ts";

const Measures = lazy(async () => (await import("./Measures.tsx")).Measures);

type Area = { x: Range; y: Range } | undefined;

/** A path through space keeps its shape, so that a circular orbit looks like one. */
function isMap({ units, xUnit, traces }: Plot): boolean {
  return units.get("m") === xUnit && traces.every(({ unit, side }) => unit === xUnit && side === "left");
}

/** With no axis of time to shade, the part of a path that is not confirmed is drawn faint. */
function splitAtDoubt(line: Line & Trace): Line[] {
  if (line.until === undefined) return [line];
  const row = rowAt(line.time, line.until);
  const part = (from: number, to?: number): Line => ({
    ...line,
    x: line.x.subarray(from, to),
    y: line.y.subarray(from, to),
  });
  return [{ ...part(row), faint: true, selected: false }, part(0, row + 1)];
}

function bandsAround({ role, curve, colour, side, unit }: Trace, { xUnit }: Plot): Line[] {
  return bands.value
    .filter(({ variable }) => role === "main" && variable === curve.name)
    .map(({ time, values, faint }) => ({
      role: "band",
      colour,
      side,
      faint,
      x: convert(time, xUnit),
      y: convert(values, unit),
    }));
}

function toDrawing(chart: Chart, plot: Plot, area: Area): Drawing {
  const leftUnit = plot.traces.find((trace) => trace.side === "left")?.unit;
  const limit = (value?: number): number | undefined =>
    value === undefined || !leftUnit ? undefined : toDisplay(value, leftUnit);
  const times = view.zoom.value ?? [startTime.value, stopTime.value];
  const lines = plot.traces.map((trace) => ({ ...trace, selected: isSelected(trace) }));
  return {
    lines: chart.x ? lines.flatMap(splitAtDoubt) : [...lines.flatMap((line) => bandsAround(line, plot)), ...lines],
    xLabel: plot.xLabel,
    labels: plot.labels,
    ordered: !chart.x,
    toScale: chart.x !== undefined && !chart.logX && !chart.logY && isMap(plot),
    shadedFrom: chart.x ? [] : doubts.value.map(({ until }) => toDisplay(until, plot.xUnit)),
    logX: chart.logX,
    logY: chart.logY,
    x: chart.x ? area?.x : (times.map((time) => toDisplay(time, plot.xUnit)) as Range),
    y: area?.y ?? [limit(chart.min), limit(chart.max)],
  };
}

/** Shows the cursor's time as a rule, or in an x–y chart as a dot on each curve. */
function placeCursor(canvas: ChartCanvas, layer: HTMLElement, plot: Plot, xy: boolean): void {
  const time = cursorTime.value;
  const resting = pointed.value === undefined && (isLive.value || playhead.value === Number.POSITIVE_INFINITY);
  const { chart } = canvas;
  if (!chart) return;
  if (layer.parentElement !== chart.over) chart.over.append(layer);
  const traces = xy ? plot.traces.filter(({ role }) => role === "main") : [undefined];
  while (layer.children.length > traces.length) layer.lastChild?.remove();
  for (const [index, trace] of traces.entries()) {
    const mark = (layer.children[index] ?? layer.appendChild(document.createElement("div"))) as HTMLElement;
    const x = chart.valToPos(trace ? valueAt(trace.time, trace.x, time) : toDisplay(time, plot.xUnit), "x");
    const y = trace ? chart.valToPos(valueAt(trace.time, trace.y, time), trace.side) : 0;
    mark.className = trace ? "dot" : "rule";
    mark.hidden = Number.isNaN(x + y) || (resting && !trace);
    mark.style.color = trace?.colour ?? "";
    mark.style.transform = `translate(${x}px, ${y}px)`;
  }
}

function describePlot(plot: Plot | undefined): string {
  const curves = (plot?.traces ?? []).filter(({ role, y }) => role === "main" && y.length > 0).slice(0, MAX_READOUTS);
  const parts = curves.map(({ label, y, unit, arrows }) => {
    const [low, high] = widen(y).map((value) => formatNumber(value));
    const range = `${label} between ${low} and ${high} ${typeset(unit.name)}`.trim();
    return arrows ? `${range}, with ${describeImpulses(arrows.strengths, arrows.unit)}` : range;
  });
  return `Chart against ${plot?.xLabel ?? "time"}: ${parts.join("; ") || "empty"}`;
}

export function CurveChart({ index }: { index: number }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const area = useSignal<Area>();
  const spec = useComputed((): Chart | undefined => charts.value[index]);
  const plot = useComputed(() => {
    const main = result.value;
    return (
      main &&
      spec.value &&
      buildPlot(
        spec.value,
        {
          main,
          pinned: labelledPins.value,
          swept: family.value,
          measured: measurements.value,
          proposed: proposals.value,
        },
        dark.value,
      )
    );
  });
  const summary = useComputed(() => (result.value?.finished ? describePlot(plot.value) : "Chart, still being drawn"));
  const blank = useComputed(() => plot.value?.traces.length === 0);

  const seconds = (x: number): number => (plot.value ? fromDisplay(x, plot.value.xUnit) : x);
  const zoom = (next: Area): void => {
    if (spec.value?.x) area.value = next;
    else view.zoom.value = next && [seconds(next.x[0]), seconds(next.x[1])];
  };

  useLayoutEffect(() => {
    if (!element.current) return;
    const layer = Object.assign(document.createElement("div"), { className: "cursor-layer" });
    const showCursor = (): void => plot.value && placeCursor(canvas, layer, plot.value, spec.value?.x !== undefined);
    const canvas: ChartCanvas = new ChartCanvas(element.current, {
      point: (x) => {
        pointed.value = x === undefined || spec.value?.x ? undefined : seconds(x);
      },
      click: (x) => spec.value?.x || seek(seconds(x)),
      zoom,
      drawn: () => {
        showCursor();
        // The benchmark listens for this.
        const run = result.peek();
        dispatchEvent(new CustomEvent("drawn", { detail: run?.finished ? run.id : null }));
      },
    });
    const stops = [
      effect(() => {
        if (spec.value && plot.value) canvas.draw(toDrawing(spec.value, plot.value, area.value), appearance.value);
      }),
      effect(showCursor),
    ];
    return () => {
      for (const stop of stops) stop();
      canvas.dispose();
    };
  }, []);

  const zoomed = spec.value?.x ? area.value : view.zoom.value;
  return (
    <>
      <figcaption>
        <div class="chart-key grow">
          {spec.value?.title && <h2>{spec.value.title}</h2>}
          <Legend plot={plot} logarithmic={spec.value?.logY} />
        </div>
        {zoomed && <Button label="Reset zoom" icon={ZoomOut} look="icon small" onClick={() => zoom(undefined)} />}
        <ChartMenu index={index} plot={plot} />
      </figcaption>
      {blank.value && !embedded && <p class="empty">Tick a name under Variables to plot it here.</p>}
      <div ref={element} class="chart-canvas" role="img" aria-label={summary} hidden={blank.value} />
      {!blank.value && spec.value && <Doubts chart={spec.value} />}
      {spec.value?.measures && <Measures index={index} plot={plot} />}
    </>
  );
}
