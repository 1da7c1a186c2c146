import { X } from "lucide-preact";
import type { JSX } from "preact";
import type { Limit, Spread } from "../../../wasm-bindings/api/study-types.ts";
import { ToleranceFields } from "../parameters/ToleranceFields.tsx";
import { toggleTolerance, tolerances } from "../parameters/tolerances.ts";
import { Button } from "../ui/Button.tsx";
import { Graph } from "../ui/Graph.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { toDisplay, typeset, withUnit } from "../units/display.ts";
import { formatIn } from "../units/measures.ts";
import { counted, formatNumber } from "../units/numbers.ts";
import { changeStudy } from "../workspace/state.ts";
import { MAX_SAMPLE_RUNS, MAX_SEED } from "../workspace/studies.ts";
import { Answer } from "./Answer.tsx";
import { Adder, LimitFields, Line, MeasurementFields, wholeNumber } from "./fields.tsx";
import { sampler, sampling } from "./sampling.ts";
import { declarationOf, nameOfMeasurement, presentValue, shownUnit, tunables, unitOfMeasurement } from "./subjects.ts";

/** One run in 100,000 that misses must not read as 100 %. */
const perCent = (share: number): string => formatNumber(100 * share, share > 0.999 ? 6 : 3);

function Histogram({ limit, spread }: { limit: Limit; spread: Spread }): JSX.Element {
  const { histogram, mean, deviation, meets, values } = spread;
  const unit = unitOfMeasurement(limit);
  const [low, high] = [histogram.low, histogram.high].map((end) => toDisplay(end, unit));
  const { counts } = histogram;
  const edge = (bin: number): number => low + ((high - low) * bin) / counts.length;
  const marks = [limit.atLeast, limit.atMost].flatMap((end) => (end === undefined ? [] : toDisplay(end, unit)));
  const { phase, failedRuns } = sampler.standing.value;
  const lacking = phase === "done" ? values.filter(Number.isNaN).length - failedRuns : 0;
  const name = nameOfMeasurement(limit);
  const readout = ({ x }: { x: number }): string | undefined => {
    const bin = counts.findIndex((_, at) => x >= edge(at) && x < edge(at + 1));
    return bin < 0
      ? undefined
      : `${counted(counts[bin], "run")} from ${formatNumber(edge(bin))} to ${withUnit(edge(bin + 1), unit)}`;
  };
  return (
    <>
      {meets && (
        <p class="headline">
          <b>{perCent(meets.share)} %</b> of the runs meet the limit{" "}
          <span class="muted">(95 % interval: {meets.interval.map(perCent).join(" to ")} %)</span>
        </p>
      )}
      {mean !== null && (
        <figure>
          <Graph
            title={`Histogram of the ${name}`}
            height={120}
            x={{ label: typeset(unit.name) ? `${name} (${typeset(unit.name)})` : name, values: [low, high, ...marks] }}
            y={{ label: "runs", values: [0, 1.05 * Math.max(1, ...counts)], tight: true }}
            readout={readout}
          >
            {(pen) => (
              <>
                {counts.map((count, bin) => (
                  <rect
                    key={bin}
                    class="bin"
                    x={pen.x(edge(bin))}
                    y={pen.y(count)}
                    width={Math.max(2, pen.x(edge(bin + 1)) - pen.x(edge(bin)) - 1)}
                    height={pen.y(0) - pen.y(count)}
                  />
                ))}
                {marks.map((mark) => (
                  <path key={mark} class="mark" d={`M${pen.x(mark)} 0V${pen.y(0)}`} />
                ))}
              </>
            )}
          </Graph>
          <figcaption class="muted">
            Mean {formatIn(mean, unit)}, standard deviation {formatIn(deviation, { ...unit, offset: 0 }, 3)}
          </figcaption>
        </figure>
      )}
      {lacking > 0 && <p class="caution">In {counted(lacking, "run")} the curve does not have this measure.</p>}
    </>
  );
}

export function ToleranceStudy(): JSX.Element {
  const { runs, seed, limit } = sampling.value;
  const found = sampler.answered("sample");
  const [asked, spread] = [found?.question.measurements?.[0], found?.answer.spreads[0]];
  const toggle = (name: string): void => {
    const variable = declarationOf(name);
    if (variable) toggleTolerance({ ...variable, name }, presentValue(name));
  };
  const fields = { of: "the limit", value: limit, onChange: (limit: Limit) => changeStudy("tolerances", { limit }) };
  const names = tolerances.value.map(({ name }) => name);
  return (
    <>
      <fieldset class="stack tight">
        <legend>What varies</legend>
        {names.length === 0 && <p class="muted">Press ± beside a slider, or choose a parameter here.</p>}
        {tolerances.value.map((tolerance) => {
          const { name } = tolerance;
          const [variable, value] = [declarationOf(name), presentValue(name)];
          return (
            <div key={name} class="row">
              <span class="grow varied">
                <b>{name}</b> = {formatIn(value, shownUnit(name))}
              </span>
              {variable && <ToleranceFields variable={variable} tolerance={tolerance} value={value} />}
              <Button
                label={`Remove the tolerance of ${name}`}
                icon={X}
                look="icon small"
                onClick={() => toggle(name)}
              />
            </div>
          );
        })}
        <Adder
          label="Another parameter"
          names={tunables.value.map(({ name }) => name).filter((name) => !names.includes(name))}
          onAdd={toggle}
        />
      </fieldset>
      {names.length > 0 && (
        <>
          <Line title="Runs">
            <NumberField
              label="Number of runs"
              value={runs}
              check={wholeNumber(2, MAX_SAMPLE_RUNS)}
              onCommit={(runs) => changeStudy("tolerances", { runs })}
            />
            <span class="muted">with seed</span>
            <NumberField
              label="Seed"
              value={seed}
              check={wholeNumber(0, MAX_SEED)}
              onCommit={(seed) => changeStudy("tolerances", { seed })}
            />
          </Line>
          <Line title="Measure">
            <MeasurementFields {...fields} />
          </Line>
          <Line title="Limit">
            <LimitFields {...fields} />
          </Line>
          <Answer inquiry={sampler}>{asked && spread && <Histogram limit={asked} spread={spread} />}</Answer>
        </>
      )}
    </>
  );
}
