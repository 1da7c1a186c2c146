import type { ComponentChildren, JSX } from "preact";
import { formatNumber } from "../units/numbers.ts";

const WIDTH = 300;
const LEFT = 46;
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

function scaleOf({ values, decades, unit = decades ? 1 : undefined }: Axis): Scale {
  const finite = values.filter(Number.isFinite);
  const [least, most] = finite.length > 0 ? [Math.min(...finite), Math.max(...finite)] : [0, 1];
  const margin = most > least ? (most - least) * (decades ? 0 : 0.06) : Math.abs(most) || 1;
  const [low, high] = [least - margin, most + margin];
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = unit ? unit * Math.ceil(rough / unit) : power * ([1, 2, 5].find((k) => k * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return {
    low,
    high,
    ticks: Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step),
  };
}

interface Props {
  title: string;
  x: Axis;
  y: Axis;
  height?: number;
  children(pen: Pen): ComponentChildren;
}

/** Axes and a grid, on which the children draw in the data's own coordinates. */
export function Graph({ title, x, y, height = 150, children }: Props): JSX.Element {
  const [across, up] = [scaleOf(x), scaleOf(y)];
  // Far beyond the edge, a point only has to keep its side.
  const fraction = (value: number, { low, high }: Scale): number =>
    Math.max(-1e3, Math.min(1e3, (value - low) / (high - low)));
  const pen: Pen = {
    x: (value) => WIDTH * fraction(value, across),
    y: (value) => height * (1 - fraction(value, up)),
    path: (xs, ys) => xs.map((at, k) => `${k ? "L" : "M"}${pen.x(at).toFixed(1)} ${pen.y(ys[k]).toFixed(1)}`).join(""),
  };
  return (
    <svg class="linear-graph" viewBox={`${-LEFT} ${-TOP} ${WIDTH + LEFT + 14} ${height + TOP + BELOW}`} role="img">
      <title>{title}</title>
      {across.ticks.map((tick) => (
        <g key={tick}>
          <path class={tick === 0 && !x.decades ? "zero" : "grid"} d={`M${pen.x(tick)} 0V${height}`} />
          <text x={pen.x(tick)} y={height + 13} text-anchor="middle">
            {formatNumber(x.decades ? 10 ** tick : tick)}
          </text>
        </g>
      ))}
      {up.ticks.map((tick) => (
        <g key={tick}>
          <path class={tick === 0 ? "zero" : "grid"} d={`M0 ${pen.y(tick)}H${WIDTH}`} />
          <text x={-4} y={pen.y(tick) + 3.5} text-anchor="end">
            {formatNumber(tick, 3)}
          </text>
        </g>
      ))}
      <text x={WIDTH / 2} y={height + 28} text-anchor="middle">
        {x.label}
      </text>
      <text transform={`translate(${10 - LEFT} ${height / 2}) rotate(-90)`} text-anchor="middle">
        {y.label}
      </text>
      <svg width={WIDTH} height={height} aria-hidden="true">
        {children(pen)}
      </svg>
    </svg>
  );
}
