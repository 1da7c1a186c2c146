import type { JSX } from "preact";
import { widen } from "../engine/range.ts";
import { envelope } from "../plots/thinning.ts";
import { convert } from "../plots/traces.ts";
import { valueAt } from "../simulation/result.ts";
import { Graph } from "../ui/Graph.tsx";
import { type DisplayUnit, typeset, withUnit } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";

interface Series {
  time: Float64Array;
  values: Float64Array;
  dotted?: boolean;
}

interface Props {
  title: string;
  unit: DisplayUnit;
  /** The last is the one that the pointer reads. */
  series: Series[];
  height?: number;
}

export function CurveFigure({ title, unit, series, height = 110 }: Props): JSX.Element {
  const lines = series.map(({ time, values, dotted }) => ({
    ...envelope({ x: time, y: convert(values, unit) }, -Number.MAX_VALUE, Number.MAX_VALUE),
    dotted,
  }));
  const last = lines[lines.length - 1];
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <Graph
        title={title}
        height={height}
        x={{ label: "time (s)", values: lines.flatMap(({ x }) => widen(x)), tight: true }}
        y={{ label: typeset(unit.name), values: lines.flatMap(({ y }) => widen(y)) }}
        readout={({ x }) => `${withUnit(valueAt(last.x, last.y, x), unit)} at ${formatNumber(x)} s`}
      >
        {(pen) =>
          lines.map(({ x, y, dotted }, index) => {
            const rows = Array.from(y.keys()).filter((row) => Number.isFinite(y[row]));
            const [xs, ys] = [x, y].map((values) => rows.map((row) => values[row]));
            const path = pen.path(xs, ys);
            return (
              <path
                key={index}
                class={dotted ? "dots" : "curve"}
                d={dotted ? `${path.replaceAll("L", "h0M")}h0` : path}
              />
            );
          })
        }
      </Graph>
    </figure>
  );
}
