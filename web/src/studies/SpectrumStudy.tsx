import type { JSX } from "preact";
import { widen } from "../engine/range.ts";
import type { CurveSpectrum } from "../engine/spectrum-study.ts";
import { envelope } from "../plots/thinning.ts";
import { convert } from "../plots/traces.ts";
import { rowAt } from "../simulation/result.ts";
import { Button } from "../ui/Button.tsx";
import { Graph } from "../ui/Graph.tsx";
import { NumberField, positive } from "../ui/NumberField.tsx";
import { type DisplayUnit, typeset } from "../units/display.ts";
import { formatIn } from "../units/measures.ts";
import { formatNumber } from "../units/numbers.ts";
import { changeStudy, view } from "../workspace/state.ts";
import { Answer, Remarks } from "./Answer.tsx";
import { CurveSelect, Line, RangeFields, SECONDS } from "./fields.tsx";
import type { Answered } from "./inquiry.ts";
import { curveOr } from "./questions.ts";
import { inquiry } from "./searching.ts";
import { changeUnit, shownUnit } from "./subjects.ts";

const LISTED_HARMONICS = 15;
/** The frequency axis ends with the last amplitude over this share of the greatest. */
const NOTABLE = { plain: 0.03, logarithmic: 1e-3 };
/** Amplitudes under this share are below the solver's accuracy. */
const DEPTH = 1e-6;
/** Those under this share of the mean are its rounding errors. */
const ROUNDING = 1e-12;

interface Props extends CurveSpectrum {
  /** That of a swing, and that of the curve itself, which differ for a temperature. */
  unit: DisplayUnit;
  curveUnit: DisplayUnit;
  harmonic: boolean;
}

/** The mean is left out, since it often dwarfs the rest. */
function Amplitudes({ frequency, amplitude, unit, harmonic }: Props): JSX.Element {
  const logarithmic = view.studies.value?.spectrum?.logarithmic ?? false;
  const greatest = widen(amplitude.subarray(1))[1];
  const [floor, notable] = [greatest * DEPTH, greatest * NOTABLE[logarithmic ? "logarithmic" : "plain"]];
  const end = Math.max(LISTED_HARMONICS, Math.ceil(1.1 * amplitude.findLastIndex((value) => value > notable))) + 1;
  const shown = convert(
    amplitude.slice(1, end).map((value) => (logarithmic ? Math.max(floor, value) : value)),
    unit,
  );
  const { x, y } = envelope(
    { x: frequency.subarray(1, end), y: logarithmic ? shown.map(Math.log10) : shown },
    0,
    Number.MAX_VALUE,
  );
  const base = logarithmic ? Math.log10(floor / unit.scale) : 0;
  const readout = ({ x: at }: { x: number }): string => {
    const row = rowAt(frequency, at + frequency[1] / 2);
    return `${formatIn(amplitude[row], unit)} at ${formatNumber(frequency[row])} Hz`;
  };
  return (
    <figure>
      <Graph
        title="Amplitude against frequency"
        x={{ label: "frequency (Hz)", values: [0, 1.02 * x[x.length - 1]], tight: true }}
        y={{
          label: `amplitude${typeset(unit.name) && ` (${typeset(unit.name)})`}`,
          values: [base, widen(y)[1]],
          decades: logarithmic,
        }}
        readout={readout}
      >
        {(pen) =>
          harmonic ? (
            <path class="curve stems" d={Array.from(x, (at, k) => pen.path([at, at], [base, y[k]])).join("")} />
          ) : (
            <path class="curve thin" d={pen.path([...x], [...y])} />
          )
        }
      </Graph>
      <label class="row muted">
        <input
          type="checkbox"
          checked={logarithmic}
          onChange={() => changeStudy("spectrum", { logarithmic: !logarithmic })}
        />
        Logarithmic amplitudes
      </label>
    </figure>
  );
}

function Harmonics({ frequency, amplitude, sign, unit, curveUnit }: Props): JSX.Element {
  const floor = Math.max(DEPTH * widen(amplitude.subarray(1))[1], ROUNDING * amplitude[0]);
  const sizes = Array.from(amplitude.subarray(0, LISTED_HARMONICS + 1), (size) => (size > floor ? size : 0));
  return (
    <table aria-label="Harmonics">
      <thead>
        <tr>
          <th>Harmonic</th>
          <th>Frequency</th>
          <th>Amplitude</th>
          <th>Of the first</th>
        </tr>
      </thead>
      <tbody>
        {sizes.map((size, order) => (
          <tr key={order}>
            <th scope="row">{order || "mean"}</th>
            <td>{formatNumber(frequency[order], 6)} Hz</td>
            <td>{order > 0 ? formatIn(size, unit) : formatIn(sign * size, curveUnit)}</td>
            <td>
              {sizes[1] && (order > 0 || curveUnit.offset === 0)
                ? `${formatNumber((100 * size) / sizes[1], 3)} %`
                : "–"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Report({ question, answer: spectrum }: Answered<"spectrum">): JSX.Element {
  const props = {
    ...spectrum,
    unit: changeUnit(question.variable),
    curveUnit: shownUnit(question.variable),
    harmonic: question.fundamental !== undefined,
  };
  return (
    <>
      {typeof spectrum.thd === "number" && (
        <p class="headline">
          <b>THD {formatNumber(spectrum.thd > DEPTH ? 100 * spectrum.thd : 0)} %</b>{" "}
          <span class="muted">(total harmonic distortion)</span>
        </p>
      )}
      <Remarks remarks={spectrum.remarks} />
      <Amplitudes {...props} />
      <p class="muted">
        Peak values of {question.variable}, from {formatNumber(spectrum.from)} to {formatNumber(spectrum.to)} s.{" "}
        {props.harmonic ? "That is a whole number of periods." : "Give a fundamental to see its harmonics and the THD."}
      </p>
      {props.harmonic && <Harmonics {...props} />}
    </>
  );
}

export function SpectrumStudy(): JSX.Element {
  const { variable: stored, from, to, fundamental } = view.studies.value?.spectrum ?? {};
  const variable = curveOr(stored);
  const found = inquiry.answered("spectrum");
  const period = found?.answer.period ?? 0;
  const own = period > 0 ? Number((1 / period).toPrecision(5)) : undefined;
  return (
    <>
      <Line title="Curve">
        <CurveSelect
          label="Curve to study"
          value={variable}
          onChoose={(variable) => changeStudy("spectrum", { variable })}
        />
        <RangeFields
          labels={["First time of the spectrum", "Last time of the spectrum"]}
          ends={[from, to]}
          usual={["start", "end"]}
          unit={SECONDS}
          onCommit={([from, to]) => changeStudy("spectrum", { from, to })}
        />
      </Line>
      <Line title="Fundamental">
        <NumberField
          label="Fundamental"
          value={fundamental}
          placeholder="none"
          check={positive}
          onCommit={(fundamental) => changeStudy("spectrum", { fundamental })}
        />
        <span class="muted">Hz</span>
        {own && !fundamental && (
          <Button
            label={`Use the curve's ${own} Hz`}
            look="small outlined"
            onClick={() => changeStudy("spectrum", { fundamental: own })}
          />
        )}
      </Line>
      <Answer inquiry={inquiry}>{found && <Report {...found} />}</Answer>
    </>
  );
}
