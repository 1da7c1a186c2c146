import { computed, useComputed } from "@preact/signals";
import { ChartSpline, Diff, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { isLive, result, written } from "../simulation/state.ts";
import { useWatch } from "../simulation/watching.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Slider } from "../ui/Slider.tsx";
import { formatQuantity, fromDisplay, toDisplay, typeset, unitOf } from "../units/display.ts";
import { overrides, presets, view } from "../workspace/state.ts";
import { MAX_SWEEP_RUNS, type Sweep } from "../workspace/view.ts";
import { toggleTolerance, tolerances } from "./tolerances.ts";
import { compiledExpression, fromExpression, sliderRange, toExpression } from "./values.ts";

interface Props {
  variable: Variable;
}

const ToleranceFields = lazy(async () => (await import("./ToleranceFields.tsx")).ToleranceFields);

const LONGEST_SHORT_NAME = 11;

export function setParameter(name: string, expression: string | undefined = presets.value[name]): void {
  const { [name]: _old, ...rest } = overrides.value;
  overrides.value = expression === undefined ? rest : { ...overrides.value, [name]: expression };
}

const untouched = computed(() => Object.keys(overrides.value).length === 0);

function writtenValue(variable: Variable): number {
  return Number((written.value.get(variable.name) ?? variable).values?.[0] ?? 0);
}

/** A parameter that depends on a changed one has its value from the run. */
function useValue(variable: Variable): number {
  const { name } = variable;
  useWatch(`parameter ${name}`, [name]);
  const ran = useComputed(() =>
    untouched.value || result.value?.parameters[name]
      ? undefined
      : result.value?.columns.get(name)?.at(isLive.value ? -1 : 0),
  );
  const set = useComputed((): string | undefined => overrides.value[name]);
  return (
    (set.value === undefined ? undefined : fromExpression(variable, set.value)) ?? ran.value ?? writtenValue(variable)
  );
}

function limitFault(variable: Variable, value: number): string | undefined {
  if (variable.type === "Integer" && !Number.isInteger(value)) return "must be a whole number";
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = variable;
  if (value < min) return `must be at least ${formatQuantity(min, variable)}`;
  return value > max ? `must be at most ${formatQuantity(max, variable)}` : undefined;
}

function SweepFields({ variable, sweep }: Props & { sweep: Sweep }): JSX.Element {
  const unit = unitOf(variable);
  const change = (fields: Partial<Sweep>): void => {
    view.sweep.value = { ...sweep, ...fields };
  };
  const end = (field: "from" | "to"): JSX.Element => (
    <NumberField
      label={`Sweep ${field}`}
      value={toDisplay(sweep[field], unit)}
      check={(shown) => limitFault(variable, fromDisplay(shown, unit))}
      onCommit={(shown) => shown !== undefined && change({ [field]: fromDisplay(shown, unit) })}
    />
  );
  const countFault = (runs: number): string | undefined =>
    Number.isInteger(runs) && runs >= 2 && runs <= MAX_SWEEP_RUNS
      ? undefined
      : `must be a whole number from 2 to ${MAX_SWEEP_RUNS}`;
  return (
    <div class="row sweep">
      {end("from")} to {end("to")}
      <NumberField
        label="Sweep runs"
        value={sweep.runs}
        check={countFault}
        onCommit={(runs) => runs && change({ runs })}
      />
      runs
    </div>
  );
}

function Heading({ variable, children }: Props & { children: JSX.Element | JSX.Element[] }): JSX.Element {
  const { name, description } = variable;
  const changed = useComputed(() => overrides.value[name] !== presets.value[name]).value;
  return (
    <>
      <div class={name.length > LONGEST_SHORT_NAME ? "row long" : "row"}>
        <span class={changed ? "name changed" : "name"} title={name}>
          {name.split(/(?<=\.)/).flatMap((part, index) => (index > 0 ? [<wbr key={index} />, part] : part))}
        </span>
        {changed && (
          <Button
            label={`Reset ${name}`}
            icon={RotateCcw}
            look="icon small"
            onClick={() => setParameter(name, undefined)}
          />
        )}
        <span class="grow" />
        {children}
      </div>
      {description && <p class="muted description">{description}</p>}
    </>
  );
}

function NumberRow({ variable }: Props): JSX.Element {
  const { name } = variable;
  const unit = unitOf(variable);
  const value = useValue(variable);
  const shown = toDisplay(value, unit);
  const home = sliderRange(variable, writtenValue(variable), unit);
  // A typed value beyond the range widens it, and it must not shrink again under a drag.
  const reached = useMemo(() => ({ ...home }), [home.min, home.max]);
  if (shown < reached.min - home.step) reached.min = Math.floor(shown / home.step) * home.step;
  if (shown > reached.max + home.step) reached.max = shown;
  const set = (next: number | undefined): void =>
    setParameter(name, next === undefined ? undefined : toExpression(variable, fromDisplay(next, unit)));
  const sweep = view.sweep.value?.parameter === name ? view.sweep.value : undefined;
  const tolerance = tolerances.value.find((each) => each.name === name);
  const toggleSweep = (): void => {
    // Five round values inside the slider's range.
    const rough = (home.max - home.min) / 5.5;
    const decade = 10 ** Math.floor(Math.log10(rough || 1));
    const step = Math.max(home.step, Math.floor(rough / decade) * decade);
    const first = Math.ceil(((home.min + home.max) / 2 - 2.5 * step) / step) * step;
    const [from, to] = [Math.max(home.min, first), Math.min(home.max, first + 4 * step)].map((end) =>
      fromDisplay(end, unit),
    );
    view.sweep.value = sweep ? undefined : { parameter: name, from, to, runs: 5 };
  };
  return (
    <li class="parameter">
      <Heading variable={variable}>
        <NumberField
          label={`Value of ${name}`}
          value={shown}
          check={(next) => limitFault(variable, fromDisplay(next, unit))}
          onCommit={set}
        />
        <span class="muted unit">{typeset(unit.name)}</span>
      </Heading>
      <div class="row">
        <Slider
          aria-label={name}
          aria-valuetext={formatQuantity(value, variable)}
          min={reached.min}
          max={reached.max}
          step={home.step}
          value={shown}
          onSlide={set}
        />
        <Button
          label={`Sweep ${name}`}
          icon={ChartSpline}
          look="icon small"
          aria-pressed={sweep !== undefined}
          disabled={isLive.value || !written.value.has(name)}
          onClick={toggleSweep}
        />
        {variable.type === "Real" && variable.tunable && (
          <Button
            label={`Give ${name} a tolerance`}
            icon={Diff}
            look="icon small"
            aria-pressed={tolerance !== undefined}
            disabled={isLive}
            onClick={() => toggleTolerance(variable, value)}
          />
        )}
      </div>
      {sweep && <SweepFields variable={variable} sweep={sweep} />}
      {tolerance && <ToleranceFields variable={variable} tolerance={tolerance} value={value} />}
    </li>
  );
}

function ChoiceRow({ variable }: Props): JSX.Element {
  const value = useValue(variable);
  const set = (next: number): void => setParameter(variable.name, toExpression(variable, next));
  return (
    <li class="parameter">
      <Heading variable={variable}>
        {variable.enumeration ? (
          <select
            class="field"
            aria-label={variable.name}
            value={value}
            onChange={(event) => set(Number(event.currentTarget.value))}
          >
            {variable.enumeration.literals.map((literal, index) => (
              <option key={literal} value={index + 1}>
                {literal}
              </option>
            ))}
          </select>
        ) : (
          <input
            type="checkbox"
            aria-label={variable.name}
            checked={value !== 0}
            onChange={(event) => set(Number(event.currentTarget.checked))}
          />
        )}
      </Heading>
    </li>
  );
}

/** Arrays and strings are typed as Modelica, in SI units. */
function ExpressionRow({ variable }: Props): JSX.Element {
  const text = overrides.value[variable.name] ?? compiledExpression(variable);
  return (
    <li class="parameter">
      <Heading variable={variable}>
        <span class="muted unit">{typeset(variable.unit)}</span>
      </Heading>
      <input
        key={text}
        class="field expression"
        aria-label={variable.name}
        defaultValue={text}
        onChange={(event) => setParameter(variable.name, event.currentTarget.value.trim() || undefined)}
      />
    </li>
  );
}

export function ParameterRow({ variable }: Props): JSX.Element {
  if (variable.dimensions.length > 0 || variable.type === "String") return <ExpressionRow variable={variable} />;
  return variable.type === "Boolean" || variable.enumeration ? (
    <ChoiceRow variable={variable} />
  ) : (
    <NumberRow variable={variable} />
  );
}
