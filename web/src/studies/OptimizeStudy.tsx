import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Limit } from "../../../wasm-bindings/api/study-types.ts";
import { Button } from "../ui/Button.tsx";
import { narrow } from "../ui/preferences.ts";
import { Select } from "../ui/Select.tsx";
import { formatIn } from "../units/measures.ts";
import { changeStudy } from "../workspace/state.ts";
import { Answer, Remarks } from "./Answer.tsx";
import { CurveFigure } from "./CurveFigure.tsx";
import { LimitFields, Line, MeasurementFields } from "./fields.tsx";
import type { Answered } from "./inquiry.ts";
import { askedInTab, optimization, usualBounds } from "./questions.ts";
import { inquiry } from "./searching.ts";
import { nameOfMeasurement, shownUnit, unitOfMeasurement } from "./subjects.ts";
import { VaryList } from "./VaryList.tsx";

function Report({ question: { goal, limits = [] }, answer }: Answered<"optimize">): JSX.Element {
  const unit = unitOfMeasurement(goal);
  return (
    <>
      <table aria-label="Optimum">
        <tbody>
          {answer.parameters.map(({ name, value, atBound }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{formatIn(value, shownUnit(name))}</td>
              <td class="caution">{atBound && "at its bound"}</td>
            </tr>
          ))}
          <tr class="divided">
            <th scope="row">{nameOfMeasurement(goal)}</th>
            <td>{formatIn(answer.value, unit)}</td>
            <td class="muted">{answer.before !== null && `was ${formatIn(answer.before, unit)}`}</td>
          </tr>
          {answer.limits.map(({ value, met }, index) => (
            <tr key={index}>
              <th scope="row">{nameOfMeasurement(limits[index])}</th>
              <td>{formatIn(value, unitOfMeasurement(limits[index]))}</td>
              <td class={met ? "muted" : "fault"}>{met ? "within its limit" : "misses its limit"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Remarks remarks={answer.remarks} />
      {narrow.value && (
        <CurveFigure
          title={`${goal.variable}, optimised`}
          unit={shownUnit(goal.variable)}
          series={[{ time: answer.time, values: answer.curve }]}
        />
      )}
    </>
  );
}

export function OptimizeStudy(): JSX.Element {
  const { vary, goal, maximize, limits } = optimization.value;
  const found = inquiry.answered("optimize");
  const replace = (old: Limit, ...changed: Limit[]): void =>
    changeStudy("optimize", { limits: limits.flatMap((each) => (each === old ? changed : each)) });
  const addLimit = (): void => {
    const limit: Limit =
      goal.target === undefined ? { ...goal, measure: "maximum" } : { ...goal, measure: "overshoot", atMost: 5 };
    changeStudy("optimize", { limits: [...limits, limit] });
  };
  return (
    <>
      <div class="row wrap">
        <Select
          label="Direction of the goal"
          value={maximize ? "greatest" : "least"}
          options={[
            ["least", "Minimise"],
            ["greatest", "Maximise"],
          ]}
          onChoose={(direction) => changeStudy("optimize", { maximize: direction === "greatest" })}
        />
        <MeasurementFields of="the goal" value={goal} onChange={(goal) => changeStudy("optimize", { goal })} />
      </div>
      {limits.map((limit, index) => {
        const props = { of: `limit ${index + 1}`, value: limit, onChange: (changed: Limit) => replace(limit, changed) };
        return (
          <Line key={index} title="Limit">
            <MeasurementFields {...props} />
            <span class="row">
              <span class="muted">from</span>
              <LimitFields {...props} />
              <Button label={`Remove ${props.of}`} icon={X} look="icon small" onClick={() => replace(limit)} />
            </span>
          </Line>
        );
      })}
      <Button label="Add a limit" icon={Plus} look="small" onClick={addLimit} />
      <VaryList vary={vary} usual={usualBounds} onChange={(vary) => changeStudy("optimize", { vary })} />
      {askedInTab.value ? (
        <Answer inquiry={inquiry} found={found?.answer.parameters}>
          {found && <Report {...found} />}
        </Answer>
      ) : (
        <p class="muted">Tick what may change, and the search begins.</p>
      )}
    </>
  );
}
