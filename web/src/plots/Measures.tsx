import type { ReadonlySignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { MEASURES } from "../../../wasm-bindings/api/curve-types.ts";
import { startTime, stopTime } from "../simulation/clock.ts";
import { simulator } from "../simulation/state.ts";
import { useRunAnswer } from "../simulation/useRunAnswer.ts";
import { Button } from "../ui/Button.tsx";
import { Select } from "../ui/Select.tsx";
import { formatIn, measureName, measureUnit } from "../units/measures.ts";
import { formatNumber } from "../units/numbers.ts";
import { view } from "../workspace/state.ts";
import { changeChart, charts } from "./charts.ts";
import { MAX_READOUTS } from "./Legend.tsx";
import type { Plot } from "./traces.ts";
import "./measures.css";

interface Props {
  index: number;
  plot: ReadonlySignal<Plot | undefined>;
}

/** The measures of a chart's curves, over the times that it shows. */
export function Measures({ index, plot }: Props): JSX.Element {
  const traces = plot.value?.traces.filter(({ role }) => role === "main").slice(0, MAX_READOUTS) ?? [];
  const target = traces.find(({ curve }) => curve.name === charts.value[index]?.measures?.target)?.curve.name;
  const measured = traces.filter(({ curve }) => curve.name !== target);
  const zoom = view.zoom.value;
  const span = zoom && { from: Math.max(zoom[0], startTime.value), to: Math.min(zoom[1], stopTime.value) };
  const asked = MEASURES.flatMap((measure) =>
    measured.map(({ curve }) => ({ measure, variable: curve.name, target, ...span })),
  );
  const { value, error, verdict, stale } = useRunAnswer(async (id) => {
    const values = await simulator.call("measure", id, asked);
    return new Map(asked.map(({ measure, variable }, at) => [`${measure} ${variable}`, values[at]]));
  }, JSON.stringify(asked));
  return (
    <section class="measures" aria-label="Measures" data-stale={stale}>
      <div class="row wrap muted">
        {traces.length > 1 && (
          <Select
            label="Target of the measures"
            value={target ?? ""}
            options={[
              ["", "No target"],
              ...traces.map(({ curve, label }) => [curve.name, `Target: ${label}`] as const),
            ]}
            onChoose={(name) => changeChart(index, { measures: { target: name || undefined } })}
          />
        )}
        <span class="grow">
          {span && `From ${formatNumber(span.from)} to ${formatNumber(span.to)} s · `}
          {error ?? verdict}
        </span>
        <Button
          label="Close the measures"
          icon={X}
          look="icon small"
          onClick={() => changeChart(index, { measures: undefined })}
        />
      </div>
      {value &&
        measured.map(({ curve, label, unit, colour }) => (
          <div key={curve.name} class="measured-curve" style={{ borderColor: colour }}>
            {measured.length > 1 && <h3>{label}</h3>}
            <dl>
              {MEASURES.map((measure) => (
                <div key={measure}>
                  <dt class="muted">{measureName(measure)}</dt>
                  <dd>{formatIn(value.get(`${measure} ${curve.name}`), measureUnit(measure, unit))}</dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
    </section>
  );
}
