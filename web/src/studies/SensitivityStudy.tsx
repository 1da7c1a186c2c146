import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sensitivities, Sensitivity } from "../../../wasm-bindings/api/study-types.ts";
import { Button } from "../ui/Button.tsx";
import type { DisplayUnit } from "../units/display.ts";
import { formatNumber } from "../units/numbers.ts";
import { changeStudy, view } from "../workspace/state.ts";
import { Answer } from "./Answer.tsx";
import { CurveFigure } from "./CurveFigure.tsx";
import { CurveSelect, Line } from "./fields.tsx";
import { curveOr } from "./questions.ts";
import { inquiry } from "./searching.ts";
import { aboutOf, changeUnit, shownUnit } from "./subjects.ts";

const FIRST_SHOWN = 10;

function slopeUnit({ variable, parameter }: Sensitivity): DisplayUnit {
  const [above, below] = [changeUnit(variable), changeUnit(parameter)];
  const name = ["", "1"].includes(below.name) ? above.name : `${above.name} per ${below.name}`.trim();
  return { name, scale: above.scale / below.scale, offset: 0 };
}

function Ranking({ time, sensitivities, exact }: Sensitivities): JSX.Element {
  const [all, setAll] = useState(false);
  const chosen = view.studies.value?.sensitivity?.name;
  if (sensitivities.length === 0) return <p class="muted">The model has no parameter to rank.</p>;
  const [{ variable, influence: most }] = sensitivities;
  return (
    <>
      <p class="muted">
        If a parameter changes by 1 %, {variable} moves by this share of its range. Choose one to see when.
        {sensitivities.some(({ parameter }) => shownUnit(parameter).offset !== 0) &&
          " For a temperature, that is 1 % of its value in kelvins."}
        {!exact && " These come from differences between runs."}
      </p>
      <ul class="ranking" aria-label="Parameters by influence">
        {sensitivities.map((each, rank) => {
          const { parameter, influence, slopes } = each;
          if (!all && rank >= FIRST_SHOWN && parameter !== chosen) return null;
          return (
            <li key={parameter}>
              <button
                type="button"
                title={aboutOf(parameter).description}
                aria-expanded={parameter === chosen}
                onClick={() => changeStudy("sensitivity", { name: parameter === chosen ? undefined : parameter })}
              >
                <b class="clipped">{parameter}</b>
                <span class="share" style={{ width: `${(100 * influence) / (most || 1)}%` }} />
                <span>{formatNumber(influence, 3)} %</span>
              </button>
              {parameter === chosen && (
                <CurveFigure
                  title={`Change of ${variable} with ${parameter}`}
                  unit={slopeUnit(each)}
                  series={[{ time, values: slopes }]}
                />
              )}
            </li>
          );
        })}
      </ul>
      <p class="muted">Parameters that are 0, or that follow from others, are not ranked.</p>
      {sensitivities.length > FIRST_SHOWN && (
        <Button
          label={all ? "Show fewer" : `Show all ${sensitivities.length}`}
          look="small outlined"
          onClick={() => setAll(!all)}
        />
      )}
    </>
  );
}

export function SensitivityStudy(): JSX.Element {
  const found = inquiry.answered("sensitivities");
  return (
    <>
      <Line title="Curve">
        <CurveSelect
          label="Curve to study"
          value={curveOr(view.studies.value?.sensitivity?.variable)}
          onChoose={(variable) => changeStudy("sensitivity", { variable })}
        />
      </Line>
      <Answer inquiry={inquiry}>{found && <Ranking {...found.answer} />}</Answer>
    </>
  );
}
