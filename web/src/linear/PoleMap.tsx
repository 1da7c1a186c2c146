import type { JSX } from "preact";
import type { Root } from "../../../wasm-bindings/api/linear-types.ts";
import { rampColour } from "../plots/palette.ts";
import { Graph, type Pen, type Spot } from "../ui/Graph.tsx";
import { dark } from "../ui/preferences.ts";
import { formatNumber } from "../units/numbers.ts";
import type { Analysis, Locus } from "./analyse.ts";
import { rootText } from "./formulas.ts";

/** The pointer picks a pole within this distance, in the graph's own lengths. */
const REACH = 30;
/** Within it, a sampled system is stable. */
const CIRCLE = Array.from({ length: 121 }, (_, step) => (step * Math.PI) / 60);

/** The sweep's, or else that of an opened loop over a factor K in it. */
function locusOf({ system: { rootLocus }, swept }: Analysis): Locus | undefined {
  if (swept || !rootLocus) return swept;
  const name = (gain: number): string => `K = ${formatNumber(gain)}`;
  const { gains, poles, critical } = rootLocus;
  // The branches run on to infinity, but what matters is how they pass the model's own gain and the critical ones.
  const highest = 2 * Math.max(2, ...critical.map(({ value }) => value));
  return {
    points: gains.map((gain, k) => ({ label: name(gain), poles: poles[k], remote: gain > highest, own: gain === 1 })),
    critical: critical.map(({ value, frequency }) => ({ label: name(value), frequency })),
  };
}

function nearestTo(
  { x, y }: Spot,
  locus: Locus | undefined,
  pen: Pen,
): (Locus["points"][number] & { pole: Root }) | undefined {
  let [nearest, least] = [undefined as ReturnType<typeof nearestTo>, REACH];
  for (const point of locus?.points ?? []) {
    for (const pole of point.poles) {
      const distance = Math.hypot(pen.x(pole[0]) - pen.x(x), pen.y(pole[1]) - pen.y(y));
      if (distance < least) [nearest, least] = [{ ...point, pole }, distance];
    }
  }
  return nearest;
}

export function PoleMap(analysis: Analysis): JSX.Element {
  const { system, swept, loop } = analysis;
  const locus = locusOf(analysis);
  const points = locus?.points ?? [];
  const roots = [...system.poles, ...system.zeros, ...points.flatMap(({ poles, remote }) => (remote ? [] : poles))];
  const sampled = system.period !== undefined;
  const x = {
    label: sampled ? "Real part of z" : "Real part, 1/s",
    values: [...(sampled ? [-1, 1] : [0]), ...roots.map(([re]) => re)],
  };
  const least = sampled ? 1 : Math.max(...x.values.map(Math.abs)) / 10;
  const y = {
    label: sampled ? "Imaginary part" : "Imaginary, rad/s",
    values: [least, -least, ...roots.map(([, im]) => im)],
  };
  const readout = (spot: Spot, pen: Pen): string | undefined => {
    const near = nearestTo(spot, locus, pen);
    return near && `${near.label}: ${rootText(near.pole)}`;
  };
  return (
    <figure class={locus ? "locus" : undefined}>
      <figcaption>{locus ? "Root locus" : "Poles × and zeros ○"}</figcaption>
      <Graph title="Poles and zeros" x={x} y={y} height={locus ? 218 : undefined} readout={readout} zoomable>
        {(pen, pointed) => {
          const at = ([re, im]: Root): string => `M${pen.x(re)} ${pen.y(im)}`;
          const rings = (centres: Root[], r: number): string =>
            centres
              .map((root) => `${at(root)}m${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`)
              .join("");
          const branch = (index: number): string =>
            pen.path(
              points.map(({ poles }) => poles[index][0]),
              points.map(({ poles }) => poles[index][1]),
            );
          return (
            <>
              {sampled && <path class="guide" d={pen.path(CIRCLE.map(Math.cos), CIRCLE.map(Math.sin))} />}
              {!swept && <path class="curve thin" d={points[0]?.poles.map((_, index) => branch(index)).join("")} />}
              {points.map(
                ({ poles, own }, k) =>
                  (swept || own) && (
                    <path key={k} fill={rampColour(k / (points.length - 1), dark.value)} d={rings(poles, 3)} />
                  ),
              )}
              <path class="curve" d={rings(system.zeros, 4)} />
              <path class="mark" d={system.poles.map((pole) => `${at(pole)}m-4 -4l8 8m0 -8l-8 8`).join("")} />
              {pointed && <path class="pointed" d={rings(nearestTo(pointed, locus, pen)?.poles ?? [], 6)} />}
            </>
          );
        }}
      </Graph>
      {locus?.critical.map(({ label, frequency }) => (
        <p key={label}>
          Critical at {label},{" "}
          {frequency > 0 ? `where it rings at ${formatNumber(frequency)} rad/s` : "where it starts to drift"}
        </p>
      ))}
      <p class="muted">
        {swept && `The dots are the poles ${loop ? "of the closed loop " : ""}over the sweep.`}
        {!swept &&
          locus &&
          "The poles of the loop, closed with K times its gain, run from its own poles × to its zeros ○. The dots are at K = 1."}
        {!locus &&
          !system.delay &&
          "For their locus, open a loop, or sweep a parameter with the button beside its slider."}
      </p>
    </figure>
  );
}
