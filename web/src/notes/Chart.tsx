import type { JSX } from "preact";
import { listItems } from "../../../wasm-bindings/teaching/lesson.ts";
import type { TrialResult } from "../../../wasm-bindings/teaching/trial.ts";
import { quantityOf } from "../engine/names.ts";
import { widen } from "../engine/range.ts";
import { curveColour } from "../plots/palette.ts";
import { envelope, sample } from "../plots/thinning.ts";
import { valueAt } from "../simulation/result.ts";
import { Graph } from "../ui/Graph.tsx";
import { dark } from "../ui/preferences.ts";
import { type Shown, toDisplay, typeset, unitOf, withUnit } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";
import { type FigureProps, useTrial } from "./setups.ts";

export function quantityIn({ variables }: TrialResult, name: string): Shown {
  return quantityOf(name, new Map(variables.map((variable) => [variable.name, variable]))) ?? { unit: "" };
}

const labelled = (name: string, unit: string): string => (typeset(unit) ? `${name} (${typeset(unit)})` : name);

/** `x, y as "Label" against z` */
export function Chart(props: FigureProps): JSX.Element | null {
  const [, list = props.words, against = "time"] = /^(.*)\sagainst\s+(.+)$/.exec(props.words) ?? [];
  const named = listItems(list).map((item) => {
    const [, subject = item, label = item] = /^(.+?)\s+as\s+"(.*)"$/.exec(item) ?? [];
    return { subject, label };
  });
  const subjects = [against, ...named.map(({ subject }) => subject)];
  const { value: run, error } = useTrial(props, subjects.slice(against === "time" ? 1 : 0));
  if (error || named.length === 0) return <p class="fault">{error ?? "Name what to plot, as in ::chart x, y"}</p>;
  const columns = run && (against === "time" ? [run.time, ...run.columns] : run.columns);
  if (!run || columns?.length !== subjects.length) return null;

  const [x, ...curves] = subjects.map((subject, index) => {
    const unit = unitOf(quantityIn(run, subject));
    return {
      unit,
      label: named[index - 1]?.label ?? subject,
      values: columns[index].map((value) => toDisplay(value, unit)),
    };
  });
  const colourOf = (index: number): string => curveColour(index, curves.length, dark.value);
  const units = [...new Set(curves.map(({ unit }) => typeset(unit.name)))];
  const [from, to] = widen(x.values);
  const readout = ({ x: at }: { x: number }): string => {
    const values = curves.map(({ values, unit }) => withUnit(valueAt(run.time, values, at), unit));
    return `${formatNumber(at, 3)} s: ${values.join(", ")}`;
  };
  return (
    <>
      <Graph
        title={`Chart of ${curves.map(({ label }) => label).join(", ")}`}
        x={{ label: labelled(x.label, x.unit.name), values: [from, to], tight: against === "time" }}
        y={{
          label:
            curves.length === 1 ? labelled(curves[0].label, curves[0].unit.name) : units.filter(Boolean).join(", "),
          values: curves.flatMap(({ values }) => widen(values)),
        }}
        readout={against === "time" ? readout : undefined}
      >
        {(pen) =>
          curves.map(({ values }, index) => {
            const points = { x: x.values, y: values };
            const drawn = against === "time" ? envelope(points, from, to) : sample(points);
            return (
              <path
                key={index}
                class="curve"
                style={{ stroke: colourOf(index) }}
                d={pen.path([...drawn.x], [...drawn.y])}
              />
            );
          })
        }
      </Graph>
      <figcaption class="row wrap key">
        {curves.length > 1 &&
          curves.map(({ label, unit }, index) => (
            <span key={index} style={{ borderColor: colourOf(index) }}>
              {units.length > 1 ? labelled(label, unit.name) : label}
            </span>
          ))}
        {run.confirmation?.confirmed === false && <i>Unconfirmed beyond {formatNumber(run.confirmation.until, 3)} s</i>}
      </figcaption>
    </>
  );
}
