import type { JSX } from "preact";
import type { LinearSystem } from "../../../wasm-bindings/api/linear-types.ts";
import { Graph, type Spot } from "../ui/Graph.tsx";
import { formatNumber } from "../units/numbers.ts";

const decibels = (gain: number): number => 20 * Math.log10(gain);
const degrees = (angle: number): number => (angle * 180) / Math.PI;

const nearest = (values: number[], to: number): number =>
  values.reduce((best, value, k) => (Math.abs(value - to) < Math.abs(values[best] - to) ? k : best), 0);

export function StepFigure({ system: { step, period } }: { system: LinearSystem }): JSX.Element {
  const { time, value, settling } = step;
  return (
    <figure>
      <figcaption>Response to a unit step{period && ", at the ticks"}</figcaption>
      <Graph
        title="Step response"
        x={{ label: "Time, s", values: time, tight: true }}
        readout={({ x: at }) =>
          `${formatNumber(value[nearest(time, at)])} at ${formatNumber(time[nearest(time, at)])} s`
        }
        y={{ label: "Output", values: [0, ...value] }}
      >
        {(pen) => (
          <>
            {settling && <path class="guide" d={`M0 ${pen.y(settling.finalValue)}h1000`} />}
            <path class="curve" d={pen.path(time, value)} />
          </>
        )}
      </Graph>
      {settling && (
        <p class="muted">
          Ends at {formatNumber(settling.finalValue)}, overshoots by {(100 * settling.overshoot).toFixed(1)} %, rises in{" "}
          {formatNumber(settling.riseTime, 3)} s and settles in {formatNumber(settling.settlingTime, 3)} s.
        </p>
      )}
    </figure>
  );
}

export function BodeFigure({ system, loop }: { system: LinearSystem; loop: boolean }): JSX.Element {
  const { response, gainMargin, phaseMargin } = system;
  const corner = loop ? undefined : system.bandwidth;
  const x = { label: "Frequency, rad/s", values: response.frequency.map(Math.log10), decades: true, tight: true };
  const curves = [
    { label: "Gain, dB", values: response.gain.map(decibels), unit: 10 },
    { label: "Phase, °", values: response.phase.map(degrees), unit: 45 },
  ];
  const marked = [gainMargin?.frequency, phaseMargin?.frequency, corner].flatMap((at) => (at ? [Math.log10(at)] : []));
  const readout = ({ x: at }: Spot): string => {
    const k = nearest(x.values, at);
    const [gain, phase] = curves.map(({ values }) => values[k].toFixed(1));
    return `${gain} dB, ${phase}°, ${formatNumber(response.frequency[k])} rad/s`;
  };
  return (
    <figure>
      <figcaption>Bode plot</figcaption>
      {curves.map((y) => (
        <Graph key={y.label} title={y.label} x={x} y={y} height={90} readout={readout}>
          {(pen) => (
            <>
              <path class="guide" d={marked.map((at) => `M${pen.x(at)} 0v1000`).join("")} />
              <path class="curve" d={pen.path(x.values, y.values)} />
            </>
          )}
        </Graph>
      ))}
      {corner && (
        <p class="muted">
          Falls by 3 dB at {formatNumber(corner)} rad/s, or {formatNumber(corner / (2 * Math.PI))} Hz.
        </p>
      )}
      {loop && !gainMargin && <p>No gain margin to give: the phase never passes −180°</p>}
      {loop && !phaseMargin && <p>No phase margin to give: the gain never passes 0 dB</p>}
      {gainMargin && (
        <p>
          Gain margin {decibels(gainMargin.value).toFixed(1)} dB, at {formatNumber(gainMargin.frequency)} rad/s
        </p>
      )}
      {phaseMargin && (
        <p>
          Phase margin {degrees(phaseMargin.value).toFixed(1)}°, at {formatNumber(phaseMargin.frequency)} rad/s
        </p>
      )}
    </figure>
  );
}

export function NyquistFigure({ system, loop }: { system: LinearSystem; loop: boolean }): JSX.Element {
  const { gain, phase } = system.response;
  const re = gain.map((radius, k) => radius * Math.cos(phase[k]));
  const im = gain.map((radius, k) => radius * Math.sin(phase[k]));
  // Of a loop, what matters is how it passes −1; a pole on the imaginary axis sends any curve off to infinity.
  const reach =
    loop || system.transferPoles.some(([real]) => real === (system.period ? 1 : 0)) ? 3 : Number.POSITIVE_INFINITY;
  const near = (values: number[]): number[] => values.filter((_, k) => gain[k] < reach);
  const mirrored = im.map((value) => -value);
  return (
    <figure>
      <figcaption>Nyquist plot</figcaption>
      <Graph
        title="Nyquist plot"
        x={{ label: "Real part", values: [loop ? -1.2 : 0, ...near(re)] }}
        y={{ label: "Imaginary part", values: [...near(im), ...near(mirrored)] }}
        height={218}
      >
        {(pen) => (
          <>
            <path class="guide" d={pen.path(re, mirrored)} />
            <path class="curve" d={pen.path(re, im)} />
            {loop && <path class="mark" d={`M${pen.x(-1)} ${pen.y(0)}m-5 0h10m-5 -5v10`} />}
          </>
        )}
      </Graph>
    </figure>
  );
}
