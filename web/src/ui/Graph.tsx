import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber, roundStep } from "../units/numbers.ts";
import { usePinch, ZoomButtons } from "./zoom.tsx";
import "./graph.css";

/** Lengths are in twelfths of the type size, so that a graph grows with the page's type. */
const TYPE_SIZE = 12;
const LEFT = 54;
const RIGHT = 14;
const TOP = 6;
const BELOW = 32;

export interface Axis {
  label: string;
  /** What must be in view. */
  values: number[];
  /** The values are logarithms to base 10. */
  decades?: boolean;
  /** Ticks fall on multiples of this. */
  unit?: number;
  /** No margin is left beyond the values. */
  tight?: boolean;
}

export interface Pen {
  x(value: number): number;
  y(value: number): number;
  path(xs: number[], ys: number[]): string;
}

/** A place in the data's own coordinates. */
export interface Spot {
  x: number;
  y: number;
}

interface Scale {
  low: number;
  high: number;
  ticks: number[];
}

function scaleOf({ values, decades, unit = decades ? 1 : undefined, tight }: Axis, mostTicks: number): Scale {
  const finite = values.filter(Number.isFinite);
  const [least, most] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 1];
  const spread = most - least > 1e-9 * Math.abs(most) ? most - least : 0;
  const usual = spread > 0 ? spread * (tight ? 0 : 0.06) : Math.abs(most) || 1;
  // An axis with a unit always shows a tick or two.
  const margin = unit ? Math.max(spread > 0 ? usual : 0, (1.2 * unit - spread) / 2) : usual;
  const [low, high] = [least - margin, most + margin];
  const rough = (high - low) / mostTicks;
  const step = unit ? unit * Math.ceil(rough / unit) : roundStep(rough);
  const first = Math.ceil(low / step);
  return {
    low,
    high,
    ticks: Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step),
  };
}

const tickText = (tick: number, { decades }: Axis): string =>
  formatNumber(decades ? 10 ** tick : tick, 6).replace(/^-/, "−");

interface Props {
  title: string;
  x: Axis;
  y: Axis;
  height?: number;
  /** What to say while the pointer is here. */
  readout?(spot: Spot, pen: Pen): string | undefined;
  /** A plane, which is zoomed and dragged. Otherwise a rule follows the pointer. */
  zoomable?: boolean;
  children(pen: Pen, pointed: Spot | undefined): ComponentChildren;
}

/** Axes and a grid as wide as the room, on which the children draw in the data's own coordinates. */
export function Graph({ title, x, y, height = 150, readout, zoomable, children }: Props): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(300);
  const [pointed, setPointed] = useState<Spot | undefined>();
  const [area, setArea] = useState<Record<keyof Spot, number[]> | undefined>();
  const grabbed = useRef<Spot | undefined>(undefined);
  useLayoutEffect(() => {
    const parent = element.current?.parentElement;
    if (!parent) return;
    const measure = (): void => {
      const scale = (0.88 * Number.parseFloat(getComputedStyle(parent).fontSize)) / TYPE_SIZE;
      setWidth(Math.max(120, Math.round(parent.clientWidth / scale) - LEFT - RIGHT));
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(parent);
    measure();
    return () => observer.disconnect();
  }, []);

  const [across, up] = [
    scaleOf(area ? { ...x, values: area.x, tight: true } : x, width / 52),
    scaleOf(area ? { ...y, values: area.y, tight: true } : y, Math.max(4, height / 28)),
  ];
  // Far beyond the edge, a point only has to keep its side.
  const fraction = (value: number, { low, high }: Scale): number =>
    Math.max(-1e3, Math.min(1e3, (value - low) / (high - low)));
  const pen: Pen = {
    x: (value) => width * fraction(value, across),
    y: (value) => height * (1 - fraction(value, up)),
    path: (xs, ys) => xs.map((at, k) => `${k ? "L" : "M"}${pen.x(at).toFixed(1)} ${pen.y(ys[k]).toFixed(1)}`).join(""),
  };
  const spotOf = ({ clientX, clientY }: Pick<PointerEvent, "clientX" | "clientY">): Spot => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(element.current?.getScreenCTM()?.inverse());
    return {
      x: across.low + (at.x / width) * (across.high - across.low),
      y: up.high - (at.y / height) * (up.high - up.low),
    };
  };
  const holds = (value: number, { low, high }: Scale): boolean => value >= low && value <= high;
  /** Magnifies the view, and puts what was at `from` where `to` is now. */
  const move = (from: Spot, to: Spot, factor = 1): void => {
    const ends = (axis: keyof Spot, { low, high }: Scale): number[] =>
      [low, high].map((end) => from[axis] + (end - to[axis]) / factor);
    setArea({ x: ends("x", across), y: ends("y", up) });
  };
  const pinch = usePinch((from, to, factor) => move(spotOf(from), spotOf(to), factor));
  const follow = (event: PointerEvent): void => {
    const spot = spotOf(event);
    if (zoomable && pinch.handle(event)) grabbed.current = undefined;
    else if (event.type === "pointerdown") grabbed.current = zoomable ? spot : undefined;
    else if (grabbed.current && event.buttons === 1) move(grabbed.current, spot);
    setPointed(holds(spot.x, across) ? spot : undefined);
  };
  const magnify = (factor: number): void => {
    // What matters in the complex plane lies around its origin.
    const [x, y] = [across, up].map((scale) => (holds(0, scale) ? 0 : (scale.low + scale.high) / 2));
    move({ x, y }, { x, y }, factor);
  };
  const said = pointed && readout?.(pointed, pen);
  const drawing = (
    <svg
      ref={element}
      class={area ? "graph zoomed" : "graph"}
      viewBox={`${-LEFT} ${-TOP} ${width + LEFT + RIGHT} ${height + TOP + BELOW}`}
      role="img"
      aria-label={title}
      onPointerDown={readout && follow}
      onPointerMove={readout && follow}
      onPointerUp={pinch.handle}
      onPointerLeave={({ pointerType }) => pointerType === "touch" || setPointed(undefined)}
      onWheel={(event) => {
        // A touchpad's pinch comes as a wheel with Ctrl. The plain wheel scrolls the pane.
        if (!zoomable || !event.ctrlKey) return;
        event.preventDefault();
        move(spotOf(event), spotOf(event), 1.005 ** -event.deltaY);
      }}
    >
      {across.ticks.map((tick) => (
        <g key={tick}>
          <path class={tick === 0 && !x.decades ? "zero" : "grid"} d={`M${pen.x(tick)} 0V${height}`} />
          <text x={pen.x(tick)} y={height + 13} text-anchor="middle">
            {tickText(tick, x)}
          </text>
        </g>
      ))}
      {up.ticks.map((tick) => (
        <g key={tick}>
          <path class={tick === 0 && !y.decades ? "zero" : "grid"} d={`M0 ${pen.y(tick)}H${width}`} />
          <text x={-4} y={pen.y(tick) + 3.5} text-anchor="end">
            {tickText(tick, y)}
          </text>
        </g>
      ))}
      <text x={width / 2} y={height + 28} text-anchor="middle">
        {x.label}
      </text>
      <text transform={`translate(${10 - LEFT} ${height / 2}) rotate(-90)`} text-anchor="middle">
        {y.label}
      </text>
      <svg width={width} height={height} aria-hidden="true">
        {children(pen, pointed)}
      </svg>
      {said && (
        <>
          {!zoomable && <path class="zero" d={`M${pen.x(pointed.x)} 0V${height}`} />}
          <rect class="readout" x={-LEFT} y={height + 16} width={width + LEFT + RIGHT} height={BELOW - 16} />
          <text class="readout" x={width / 2} y={height + 28} text-anchor="middle">
            {said}
          </text>
        </>
      )}
    </svg>
  );
  if (!zoomable) return drawing;
  return (
    <div class="zoomable">
      {drawing}
      <ZoomButtons of="plane" onZoom={magnify} onReset={area && (() => setArea(undefined))} />
    </div>
  );
}
