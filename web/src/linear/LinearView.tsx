import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LinearQuestion } from "../../../wasm-bindings/api/linear-types.ts";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { playedTime, playing } from "../simulation/clock.ts";
import type { CompiledModel } from "../simulation/result.ts";
import { compiles, isLive, model, overridesOf, written } from "../simulation/state.ts";
import { sweepPoints } from "../simulation/sweep.ts";
import { settings, view } from "../workspace/state.ts";
import type { LinearChoice } from "../workspace/view.ts";
import { type Analysis, analyse, outcome } from "./analyse.ts";
import { choice, namesIn } from "./choice.ts";
import { BodeFigure, NyquistFigure, StepFigure } from "./Figures.tsx";
import { PoleMap } from "./PoleMap.tsx";
import { useWorkingSignals } from "./signals.ts";
import { Matrices, Roots, TransferFunction, Treatment } from "./Tables.tsx";
import "./linear.css";

const MOST_SUGGESTIONS = 2000;
const POINTS = { start: "At the start", cursor: "At the time cursor", steady: "In a steady state" } as const;

function choose(change: LinearChoice): void {
  view.linear.value = { ...choice.value, ...change };
}

interface NameProps {
  label: string;
  field: "from" | "to";
  variables: Variable[];
}

function NameField({ label, field, variables }: NameProps): JSX.Element {
  return (
    <label>
      {label}
      <input
        class="field"
        list={`linear-${field}`}
        spellcheck={false}
        placeholder="Names"
        title="One name, or several with commas between them"
        value={choice.value[field] ?? ""}
        onChange={({ currentTarget }) => choose({ [field]: currentTarget.value.trim() })}
      />
      <datalist id={`linear-${field}`}>
        {variables.slice(0, MOST_SUGGESTIONS).map(({ name, description }) => (
          <option key={name} value={name} label={description} />
        ))}
      </datalist>
    </label>
  );
}

function Choices({ compiled }: { compiled: CompiledModel }): JSX.Element {
  const { loop = false, point = "start" } = choice.value;
  const reals = compiled.variables.filter((variable) => variable.type === "Real" && !variable.protected);
  const varying = reals.filter(({ kind }) => kind === "state" || kind === "algebraic");
  const [visited, setVisited] = useState(false);
  const signals = useWorkingSignals(compiled, loop, visited);
  return (
    <div class="linear-choices" onFocusIn={() => setVisited(true)}>
      <NameField
        label={loop ? "Signal" : "From"}
        field="from"
        variables={loop ? signals : [...signals, ...reals.filter(({ tunable }) => tunable)]}
      />
      {!loop && <NameField label="To" field="to" variables={varying} />}
      <label>
        Operating point
        <select
          class="field"
          value={point}
          onChange={({ currentTarget }) => choose({ point: currentTarget.value as keyof typeof POINTS })}
        >
          {Object.entries(POINTS).map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label class="row">
        <input
          type="checkbox"
          checked={loop}
          onChange={({ currentTarget }) => choose({ loop: currentTarget.checked })}
        />
        Open the loop
      </label>
    </div>
  );
}

function Report(analysis: Analysis): JSX.Element {
  const { system, loop } = analysis;
  const hasChannel = system.inputs.length > 0 && system.outputs.length > 0;
  const rational = !system.responseOnly;
  const responds = system.response.frequency.length > 0;
  return (
    <>
      {system.inputs.length * system.outputs.length > 1 && (
        <p class="muted">
          The figures are from {system.inputs[0]} to {system.outputs[0]}; the matrices hold every input and output.
        </p>
      )}
      <Treatment system={system} />
      {hasChannel ? (
        rational && <TransferFunction system={system} loop={loop} />
      ) : (
        <p class="muted">Choose a signal or parameter and a variable to see the response from one to the other.</p>
      )}
      <div class="linear-figures">
        {responds && <BodeFigure system={system} loop={loop} />}
        {responds && <NyquistFigure system={system} loop={loop} />}
        {rational && <PoleMap {...analysis} />}
        {responds && rational && !loop && <StepFigure system={system} />}
      </div>
      {rational && <Roots kind="Pole" roots={system.poles} modes={system.modes} />}
      <Roots kind="Zero" roots={system.zeros} modes={system.zeroModes} />
      {rational && <Matrices system={system} />}
    </>
  );
}

function questionOf({ from, to, loop, point }: LinearChoice): LinearQuestion {
  // While the animation plays, the point stays where it was.
  const at = point === "cursor" ? (playing.value ? playedTime.peek() : playedTime.value) : undefined;
  const signals = loop ? { loop: namesIn(from)[0] } : { from: namesIn(from), to: namesIn(to) };
  return { ...signals, at, steady: point === "steady" };
}

export function LinearView(): JSX.Element {
  const compiled = model.value;
  const question = questionOf(choice.value);
  const parameters = compiled ? overridesOf(compiled) : {};
  const guess = view.linear.value ? undefined : choice.value.from;
  const variable = written.value.get(view.sweep.value?.parameter ?? "");
  const sweep = variable && {
    variable,
    values: sweepPoints(view.sweep.value, written.value).map(({ value }) => value),
  };
  // The analysis runs the model by itself, and would come to another point than the one shown.
  const steered = question.at !== undefined && (isLive.value || settings.value.recording !== undefined);
  useEffect(() => {
    if (compiled && compiles.value && !steered) analyse({ model: compiled.name, parameters, question, sweep, guess });
  }, [compiled, compiles.value, steered, JSON.stringify([question, parameters, sweep])]);
  useEffect(
    () => () => {
      outcome.value = undefined;
    },
    [compiled?.name],
  );
  const found = !steered && outcome.value?.model === compiled?.name ? outcome.value : undefined;
  if (!compiled || !compiles.value) return <p class="empty">The model has to compile before it can be linearized.</p>;
  return (
    <section class="linear scroll" aria-label="Linear analysis">
      <Choices compiled={compiled} />
      {steered && <p role="alert">A live run and its replay cannot be linearized at the time cursor.</p>}
      {found?.error !== undefined && <p role="alert">{found.error || "The analysis took too long."}</p>}
      {found?.analysis && <Report {...found.analysis} />}
    </section>
  );
}
