import type { JSX } from "preact";
import type { Estimate, Fit } from "../../../wasm-bindings/api/study-types.ts";
import { Disclosure } from "../ui/Disclosure.tsx";
import { narrow } from "../ui/preferences.ts";
import { toDisplay } from "../units/display.ts";
import { formatIn } from "../units/measures.ts";
import { formatNumber } from "../units/numbers.ts";
import { Remarks } from "./Answer.tsx";
import { CurveFigure } from "./CurveFigure.tsx";
import type { FileExperiment } from "./experiments.ts";
import type { Answered } from "./inquiry.ts";
import { changeUnit, shownUnit } from "./subjects.ts";

function EstimateRow({
  name,
  value,
  standardError,
  interval,
  atBound,
  done,
}: Estimate & { done: boolean }): JSX.Element {
  const unit = shownUnit(name);
  // Enough digits for two of the error to show.
  const needed = standardError ? Math.log10(Math.abs(toDisplay(value, unit) * unit.scale) / standardError) + 2 : 0;
  const digits = Math.min(7, Math.max(4, Math.floor(needed)));
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {formatIn(value, unit, digits)}
        {atBound && <div class="caution">at its bound</div>}
      </td>
      <td>{formatIn(standardError, changeUnit(name), 2)}</td>
      <td>
        {interval
          ? `${formatNumber(toDisplay(interval[0], unit), digits)} to ${formatIn(interval[1], unit, digits)}`
          : done
            ? "not determined"
            : "–"}
      </td>
    </tr>
  );
}

function Correlations({ parameters, correlations }: Fit): JSX.Element {
  return (
    <div class="stack tight">
      <table aria-label="Correlations">
        <thead>
          <tr>
            <td />
            {parameters.map(({ name }) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {parameters.map(({ name }, row) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {correlations[row]?.map((value, column) => (
                <td key={column}>{value?.toFixed(3) ?? "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">Near 1 or −1, a change of one can be made up for by the other.</p>
    </div>
  );
}

export function FitReport({ question, answer }: Answered<"fit">): JSX.Element {
  const experiments = question.experiments as FileExperiment[];
  const done = answer.correlations.length > 0;
  return (
    <>
      <table aria-label="Estimates">
        <thead>
          <tr>
            <td />
            <th>Best fit</th>
            <th>Standard error</th>
            <th>95 % interval</th>
          </tr>
        </thead>
        <tbody>
          {answer.parameters.map((estimate) => (
            <EstimateRow key={estimate.name} {...estimate} done={done} />
          ))}
        </tbody>
      </table>
      <Remarks remarks={answer.remarks} />
      {answer.signals.map(({ experiment, variable, time, fitted, residuals, rms }, index) => {
        const { data } = experiments[experiment];
        const subject = experiments.length > 1 ? `${variable} in ${data[0].file}` : variable;
        const measured = data
          .filter((signal) => signal.variable === variable)
          .map((signal) => ({ ...signal, dotted: true }));
        return (
          <div key={index} class="stack">
            {narrow.value && (
              <CurveFigure
                title={`Fit of ${subject}`}
                unit={shownUnit(variable)}
                series={[...measured, { time, values: fitted }]}
              />
            )}
            <CurveFigure
              title={`Residuals of ${subject}: RMS ${formatIn(rms, changeUnit(variable), 3)}`}
              unit={changeUnit(variable)}
              series={[{ time, values: residuals, dotted: true }]}
              height={80}
            />
          </div>
        );
      })}
      <p class="muted">
        A residual is measured minus fitted. A pattern in them is something that the model lacks.
        {answer.starts > 1 && ` This is the best of ${answer.starts} starts.`}
      </p>
      {answer.correlations.length > 1 && (
        <Disclosure title="Correlations">
          <Correlations {...answer} />
        </Disclosure>
      )}
    </>
  );
}
