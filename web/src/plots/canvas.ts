// Draws traces with uPlot, in the mode where each series has its own abscissa.

import uPlot from "uplot";
import type { Range } from "../engine/range.ts";
import "uplot/dist/uPlot.min.css";
import { formatNumber } from "../units/numbers.ts";
import { type Arrows, drawArrows, withRoomForArrows } from "./arrows.ts";
import { envelope, sample } from "./thinning.ts";
import type { Side, Trace } from "./traces.ts";

export interface Line {
  /** A band is the outline of an area: along its lower edge, and back along its upper one. */
  role: Trace["role"] | "band";
  colour: string;
  dash?: number[];
  side: Side;
  x: Float64Array;
  y: Float64Array;
  arrows?: Arrows;
  selected?: boolean;
  faint?: boolean;
}

export interface Drawing {
  lines: Line[];
  xLabel: string;
  labels: Record<Side, string>;
  /** Whether x never decreases, as time does. */
  ordered: boolean;
  /** A unit is as long on one axis as on the other, unless that would squash the curves flat. */
  toScale?: boolean;
  logX?: boolean;
  logY?: boolean;
  /** All to the right of each of these is shaded. */
  shadedFrom?: number[];
  /** Ends that are not given fit the data. */
  x?: Partial<Range>;
  y?: Partial<Range>;
}

export interface Handlers {
  point?: (x: number | undefined) => void;
  click?: (x: number) => void;
  zoom?: (area: { x: Range; y: Range } | undefined) => void;
  /** Called after each draw, when positions may have changed. */
  drawn?: () => void;
}

/** Coordinates far off the canvas make browsers drop the whole path. */
const FAR = 1e6;
const MAX_SQUASH = 6;

function thinned(drawing: Drawing, line: Line): Line {
  if (line.role === "measured" || line.role === "band") return line;
  const [from = -Number.MAX_VALUE, to = Number.MAX_VALUE] = drawing.x ?? [];
  return { ...line, ...(drawing.ordered ? envelope(line, from, to, drawing.logX) : sample(line)) };
}

function extent(drawing: Drawing, lines: Line[], axis: "x" | "y", log = false): Range {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  const [from = -Number.MAX_VALUE, to = Number.MAX_VALUE] = axis === "y" && drawing.ordered ? (drawing.x ?? []) : [];
  for (const { x, [axis]: values } of lines) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (x[i + 1] < from || x[i - 1] > to || !Number.isFinite(value) || (log && value <= 0)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (low > high) return log ? [1, 10] : [0, 1];
  if (log) return uPlot.rangeLog(low, high, 10, true) as Range;
  if (high - low <= 1e-10 * Math.abs(high)) return [low - (Math.abs(low) / 10 || 1), high + (Math.abs(high) / 10 || 1)];
  if (axis === "y") [low, high] = withRoomForArrows([low, high], lines, [from, to]);
  return [low - (high - low) * 0.06, high + (high - low) * 0.06];
}

/** Widens whichever axis needs it, for a plotting area of this width over height. */
function scaled(drawing: Drawing, axis: "x" | "y", aspect: number): Range {
  const [x, y] = [extent(drawing, drawing.lines, "x"), extent(drawing, drawing.lines, "y")];
  const [low, high] = axis === "x" ? x : y;
  const shape = (x[1] - x[0]) / (y[1] - y[0]);
  if (!(shape < MAX_SQUASH && shape > 1 / MAX_SQUASH)) return [low, high];
  const margin = (Math.max(0, (axis === "x" ? aspect / shape : shape / aspect) - 1) * (high - low)) / 2;
  return [low - margin, high + margin];
}

function polyline(chart: uPlot, line: Line, ordered: boolean): Path2D {
  const path = new Path2D();
  let drawing = false;
  // Points in one pixel column collapse to their extremes, so a million rows draw as fast as a thousand.
  let [column, low, high, last, count] = [Number.NaN, 0, 0, 0, 0];
  const closeColumn = (): void => {
    if (count > 1) for (const y of count > 2 ? [low, high, last] : [last]) path.lineTo(column, y);
    count = 0;
  };
  for (let i = 0; i < line.y.length; i++) {
    const x = Math.max(-FAR, Math.min(FAR, chart.valToPos(line.x[i], "x", true)));
    const y = Math.max(-FAR, Math.min(FAR, chart.valToPos(line.y[i], line.side, true)));
    if (Number.isNaN(x + y)) {
      closeColumn();
      drawing = false;
    } else if (ordered && count > 0 && x - column < 0.5) {
      [low, high, last] = [Math.min(low, y), Math.max(high, y), y];
      count++;
    } else {
      closeColumn();
      if (drawing) path.lineTo(x, y);
      else path.moveTo(x, y);
      drawing = true;
      column = x;
      low = high = last = y;
      count = 1;
    }
  }
  closeColumn();
  return path;
}

function dots(chart: uPlot, line: Line, radius: number): Path2D {
  const path = new Path2D();
  let [lastX, lastY] = [-FAR, -FAR];
  for (let i = 0; i < line.y.length; i++) {
    const x = chart.valToPos(line.x[i], "x", true);
    const y = chart.valToPos(line.y[i], line.side, true);
    if (!(Math.hypot(x - lastX, y - lastY) > radius / 2)) continue;
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    [lastX, lastY] = [x, y];
  }
  return path;
}

function shade(chart: uPlot, starts: number[], colour: string): void {
  const { ctx: context, bbox } = chart;
  const right = bbox.left + bbox.width;
  context.save();
  context.fillStyle = colour;
  for (const start of starts) {
    // A logarithmic axis has no place for the time 0.
    const left = Math.min(right, Math.max(bbox.left, chart.valToPos(start, "x", true) || 0));
    context.globalAlpha = 0.14;
    context.fillRect(left, bbox.top, right - left, bbox.height);
    context.globalAlpha = 0.7;
    if (left > bbox.left && left < right) context.fillRect(left, bbox.top, uPlot.pxRatio, bbox.height);
  }
  context.restore();
}

function ticks(_chart: uPlot, splits: (number | null)[]): string[] {
  const text = (value: number): string =>
    Math.abs(value) < 1e6 ? formatNumber(value, 10) : Number(value.toPrecision(10)).toExponential().replace("e+", "e");
  return splits.map((value) => (value === null ? "" : text(value).replace(/^-/, "−")));
}

export class ChartCanvas {
  chart: uPlot | undefined;
  readonly #element: HTMLElement;
  readonly #handlers: Handlers;
  readonly #observer: ResizeObserver;
  #drawing: Drawing | undefined;
  #layout = "";
  /** Of the plotting area, as last drawn to scale. */
  #aspect = 1;
  #earlierAspect = 1;

  constructor(element: HTMLElement, handlers: Handlers) {
    this.#element = element;
    this.#handlers = handlers;
    this.#observer = new ResizeObserver(() => {
      this.#earlierAspect = 0;
      this.chart?.setSize(this.#size());
    });
    this.#observer.observe(element);
  }

  draw(whole: Drawing, appearance: string): void {
    const drawing = { ...whole, lines: whole.lines.map((line) => thinned(whole, line)) };
    this.#drawing = drawing;
    const { lines, x: _x, y: _y, shadedFrom: _shaded, ...rest } = drawing;
    const layout = JSON.stringify([
      appearance,
      rest,
      lines.map(({ role, colour, dash, side, selected, faint }) => [role, colour, dash, side, selected, faint]),
    ]);
    // uPlot scans what it is given; the paths read the lines themselves.
    const data = [
      null,
      ...lines.map(() => [
        [0, 1],
        [0, 1],
      ]),
    ] as unknown as uPlot.AlignedData;
    if (lines.length === 0) {
      this.chart?.destroy();
      this.chart = undefined;
    } else if (layout === this.#layout) this.chart?.setData(data);
    else {
      this.chart?.destroy();
      this.chart = new uPlot(this.#options(drawing, layout), data, this.#element);
      this.#listen(this.chart);
    }
    this.#layout = layout;
  }

  dispose(): void {
    this.#observer.disconnect();
    this.chart?.destroy();
  }

  #size(): { width: number; height: number } {
    return { width: Math.max(120, this.#element.clientWidth), height: Math.max(80, this.#element.clientHeight) };
  }

  /** The area's shape is known only after a draw. Labels change it too, so it must not swing between two values. */
  #keepScale(chart: uPlot): void {
    const aspect = chart.bbox.width / chart.bbox.height;
    if (!(Math.abs(Math.log(aspect / this.#aspect)) > 0.01) || aspect === this.#earlierAspect) return;
    [this.#earlierAspect, this.#aspect] = [this.#aspect, aspect];
    requestAnimationFrame(() => chart === this.chart && chart.setData(chart.data));
  }

  #listen(chart: uPlot): void {
    const { point, click, zoom } = this.#handlers;
    const at = (event: MouseEvent): number =>
      chart.posToVal(event.clientX - chart.over.getBoundingClientRect().left, "x");
    chart.over.addEventListener("pointermove", (event) => point?.(at(event)));
    chart.over.addEventListener("pointerleave", () => point?.(undefined));
    chart.over.addEventListener("click", (event) => click?.(at(event)));
    chart.over.addEventListener("dblclick", () => zoom?.(undefined));
  }

  #options(first: Drawing, layout: string): uPlot.Options {
    // A destroyed chart still makes the draw that it had queued, and must not see its successor's lines.
    const now = (): Drawing => (this.#layout === layout && this.#drawing) || first;
    const style = getComputedStyle(this.#element);
    const em = Number.parseFloat(style.fontSize);
    const bold = document.documentElement.dataset.presenting === "true" ? em / 9 : 1;
    const font = `${Math.round(em * 0.9)}px ${style.fontFamily}`;
    const sides = (["left", "right"] as const).filter((side) => first.lines.some((line) => line.side === side));

    const scale = (axis: "x" | "y", side?: Side): uPlot.Scale => {
      const log = axis === "x" ? first.logX : first.logY;
      const range = (): Range => {
        const [low, high] = side === "right" ? [] : (now()[axis] ?? []);
        const lines = now().lines.filter((line) => !side || line.side === side);
        const fixed = low !== undefined && high !== undefined && low < high && !(log && low <= 0);
        if (fixed) return [low, high];
        const fit = first.toScale ? scaled(now(), axis, this.#aspect) : extent(now(), lines, axis, log);
        const wanted: Range = [low ?? fit[0], high ?? fit[1]];
        return wanted[0] < wanted[1] && !(log && wanted[0] <= 0) ? wanted : fit;
      };
      return { time: false, distr: log ? 3 : 1, range };
    };
    const axis = (label: string, grid: boolean): uPlot.Axis => ({
      stroke: style.getPropertyValue("--muted"),
      font,
      labelFont: font,
      label: label || undefined,
      labelSize: em * 1.3,
      gap: 4,
      values: ticks,
      ticks: { show: false },
      grid: { show: grid, stroke: style.getPropertyValue("--line"), width: 1 },
    });
    const width: uPlot.Axis.Size = (_chart, values) =>
      em * (0.9 + 0.56 * Math.max(4, ...(values ?? []).map((text) => text.length)));

    const mainLines = first.lines.filter(({ role, faint }) => role === "main" && !faint).length;
    const series = first.lines.map(
      ({ role, colour, dash, side, selected, faint }, index): uPlot.Series => ({
        facets: [
          { scale: "x", auto: true },
          { scale: side, auto: true },
        ],
        scale: side,
        stroke: colour,
        width:
          bold * (selected ? 3.4 : (role === "main" || role === "proposed") && !faint && mainLines <= 8 ? 2 : 1.25),
        fill: role === "band" ? colour : undefined,
        alpha: (faint ? 0.3 : 1) * { main: 1, proposed: 1, measured: 0.9, pinned: 0.85, swept: 0.85, band: 0.15 }[role],
        dash: dash?.map((length) => length * bold * uPlot.pxRatio),
        paths: (chart) => {
          const line = now().lines[index];
          if (role === "band") return { fill: polyline(chart, line, false), flags: 1 };
          return {
            stroke:
              role === "measured"
                ? dots(chart, line, 2.5 * bold * uPlot.pxRatio)
                : polyline(chart, line, first.ordered),
            flags: 1,
          };
        },
      }),
    );

    return {
      ...this.#size(),
      mode: 2,
      pxAlign: 0,
      padding: [em * 0.5, sides.includes("right") ? 0 : em * 1.3, 0, sides.includes("left") ? 0 : em],
      legend: { show: false },
      series: [{}, ...series],
      scales: { x: scale("x"), ...Object.fromEntries(sides.map((side) => [side, scale("y", side)])) },
      axes: [
        {
          ...axis(first.xLabel, true),
          scale: "x",
          size: em * 1.5,
          space: (_chart, _axis, _low, _high, width) => Math.min(em * 5.5, Math.max(em * 3.4, width / 6)),
        },
        ...sides.map(
          (side, index): uPlot.Axis => ({
            ...axis(first.labels[side], index === 0),
            scale: side,
            side: side === "left" ? 3 : 1,
            size: width,
            space: (_chart, _axis, _low, _high, height) => Math.min(em * 3.6, Math.max(em * 1.25, height / 9)),
          }),
        ),
      ],
      cursor: {
        x: false,
        y: false,
        points: { show: false },
        dataIdx: () => null,
        bind: { dblclick: () => null },
        drag: { x: true, y: !first.ordered, setScale: false, dist: 6 },
      },
      hooks: {
        drawAxes: [(chart) => shade(chart, now().shadedFrom ?? [], style.getPropertyValue("--warning"))],
        draw: [
          (chart) =>
            drawArrows(chart, now().lines, {
              em,
              bold,
              family: style.fontFamily,
              paper: style.getPropertyValue("--surface"),
            }),
          () => this.#handlers.drawn?.(),
          (chart) => first.toScale && this.#keepScale(chart),
        ],
        setSelect: [
          (chart) => {
            const { left, top, width, height } = chart.select;
            if (width < 6) return;
            chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
            this.#handlers.zoom?.({
              x: [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")],
              y: [chart.posToVal(top + height, sides[0]), chart.posToVal(top, sides[0])],
            });
          },
        ],
      },
    };
  }
}
