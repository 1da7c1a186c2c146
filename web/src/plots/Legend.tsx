import { computed, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { cursorTime } from "../simulation/clock.ts";
import { valueAt } from "../simulation/result.ts";
import { groupBy } from "../ui/groups.ts";
import { withUnit } from "../units/display.ts";
import { withoutNoise } from "../units/numbers.ts";
import { relatedTo, selection } from "../workspace/selection.ts";
import { charts } from "./charts.ts";
import type { Plot, Trace } from "./traces.ts";

/** More entries than this lose their values, which would crowd out the chart. */
export const MAX_READOUTS = 12;
/** A run's entry shows the lines of this many variables. */
const MAX_SWATCHES = 3;
const NOISE = 1e-13;

/** The curves of whatever is selected, in any chart. As text, so that other selections redraw nothing. */
const selectedCurves = computed(() => {
  const names = charts.value.flatMap(({ curves }) => curves.filter(({ file }) => !file).map(({ name }) => name));
  return [...relatedTo(selection.value, names)].map((index) => names[index]).join("\n");
});

export const isSelected = ({ role, curve }: Trace): boolean =>
  role === "main" && selectedCurves.value.split("\n").includes(curve.name);

/** One for each main or measured curve, and then one for each other run, with all of that run's curves. */
export function entriesOf({ traces }: Plot): { text: string; traces: Trace[] }[] {
  const own = traces.filter(({ role }) => role === "main" || role === "measured");
  const others = groupBy(
    traces.filter((trace) => !own.includes(trace)),
    ({ time }) => time,
  );
  return [
    ...own.map((trace) => ({ text: trace.label, traces: [trace] })),
    ...[...others.values()].map((lines) => ({ text: lines[0].run ?? "", traces: lines.slice(0, MAX_SWATCHES) })),
  ];
}

function Readout({ trace, logarithmic }: { trace: Trace; logarithmic?: boolean }): JSX.Element {
  const exact = valueAt(trace.time, trace.y, cursorTime.value);
  const value = logarithmic ? exact : withoutNoise(exact, trace.y, NOISE);
  return <span class="readout">{Number.isNaN(value) ? "–" : withUnit(value, trace.unit)}</span>;
}

function Swatches({ traces }: { traces: Trace[] }): JSX.Element {
  const [{ role, dash }] = traces;
  return (
    <svg class={`swatch ${role}`} viewBox={`0 0 ${dash ? 24 : 14} 14`} fill="none" aria-hidden="true">
      {traces.map(({ colour }, index) =>
        role === "measured" ? (
          <circle key={index} cx={7} cy={7} r={3.5} style={{ stroke: colour }} />
        ) : (
          <path
            key={index}
            d={`M0 ${7 + 4.5 * (index - (traces.length - 1) / 2)}h24`}
            style={{ stroke: colour }}
            stroke-dasharray={dash?.join(" ")}
          />
        ),
      )}
    </svg>
  );
}

interface Props {
  plot: ReadonlySignal<Plot | undefined>;
  logarithmic?: boolean;
}

export function Legend({ plot, logarithmic }: Props): JSX.Element {
  const entries = plot.value ? entriesOf(plot.value) : [];
  return (
    <ul class="legend" aria-label="Curves" tabIndex={entries.length > 4 ? 0 : undefined}>
      {entries.map(({ text, traces }, index) => {
        const [trace] = traces;
        return (
          <li key={index} title={traces.length === 1 ? trace.description : undefined}>
            <Swatches traces={traces} />
            <button
              type="button"
              aria-pressed={isSelected(trace)}
              onClick={() => {
                selection.value = selection.value === trace.curve.name ? undefined : trace.curve.name;
              }}
            >
              {text}
            </button>
            {traces.length === 1 && entries.length <= MAX_READOUTS && (
              <Readout trace={trace} logarithmic={logarithmic} />
            )}
          </li>
        );
      })}
    </ul>
  );
}
