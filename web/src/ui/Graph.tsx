import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber, roundStep } from "../units/numbers.ts";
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
  formatNumber(decades ? 10 ** tick : tick).replace(/^-/, "−");

interface Props {
  title: string;
  x: Axis;
  y: Axis;
  height?: number;
  /** What to say while the pointer is at this abscissa. */
  readout?(x: number): string;
  children(pen: Pen): ComponentChildren;
}

/** Axes and a grid as wide as the room, on which the children draw in the data's own coordinates. */
export function Graph({ title, x, y, height = 150, readout, children }: Props): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(300);
  const [pointed, setPointed] = useState<number | undefined>();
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

  const [across, up] = [scaleOf(x, width / 52), scaleOf(y, Math.max(4, height / 28))];
  // Far beyond the edge, a point only has to keep its side.
  const fraction = (value: number, { low, high }: Scale): number =>
    Math.max(-1e3, Math.min(1e3, (value - low) / (high - low)));
  const pen: Pen = {
    x: (value) => width * fraction(value, across),
    y: (value) => height * (1 - fraction(value, up)),
    path: (xs, ys) => xs.map((at, k) => `${k ? "L" : "M"}${pen.x(at).toFixed(1)} ${pen.y(ys[k]).toFixed(1)}`).join(""),
  };
  const point = (event: PointerEvent): void => {
    const at = new DOMPoint(event.clientX, 0).matrixTransform(element.current?.getScreenCTM()?.inverse()).x / width;
    setPointed(at >= 0 && at <= 1 ? across.low + at * (across.high - across.low) : undefined);
  };
  return (
    <svg
      ref={element}
      class="graph"
      viewBox={`${-LEFT} ${-TOP} ${width + LEFT + RIGHT} ${height + TOP + BELOW}`}
      role="img"
      aria-label={title}
      onPointerMove={readout && point}
      onPointerLeave={() => setPointed(undefined)}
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
        {children(pen)}
      </svg>
      {readout && pointed !== undefined && (
        <>
          <path class="zero" d={`M${pen.x(pointed)} 0V${height}`} />
          <rect class="readout" x={-LEFT} y={height + 16} width={width + LEFT + RIGHT} height={BELOW - 16} />
          <text class="readout" x={width / 2} y={height + 28} text-anchor="middle">
            {readout(pointed)}
          </text>
        </>
      )}
    </svg>
  );
}
