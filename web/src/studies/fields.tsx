// The controls that the studies' forms share. They show display units, and hand on SI.
import { Timer } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MEASURES, type Measurement } from "../../../wasm-bindings/api/curve-types.ts";
import type { Limit, Varied } from "../../../wasm-bindings/api/study-types.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Select } from "../ui/Select.tsx";
import { type DisplayUnit, displayUnit, fromDisplay, toDisplay, typeset } from "../units/display.ts";
import { measureName } from "../units/measures.ts";
import { formatSetting } from "../units/numbers.ts";
import { plottedNames, shownUnit, unitOfMeasurement, varying } from "./subjects.ts";

/** A longer menu would be slow to open, and whatever is plotted is offered anyway. */
const MOST_OPTIONS = 1000;
export const SECONDS = displayUnit("s", "s");

export const optionsOf = (names: string[]): [string, string][] =>
  [...new Set(names)].slice(0, MOST_OPTIONS).map((name) => [name, name]);

const curveOptions = (...first: string[]): [string, string][] =>
  optionsOf([...plottedNames.value, ...first, ...varying.value.map(({ name }) => name)]);

export function Line({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="study-line">
      <span class="muted">{title}</span>
      <div class="row wrap">{children}</div>
    </div>
  );
}

interface NameProps {
  label: string;
  value: string;
  onChoose: (name: string) => void;
}

export const CurveSelect = (props: NameProps): JSX.Element => <Select {...props} options={curveOptions(props.value)} />;

interface AdderProps {
  label: string;
  names: string[];
  onAdd: (name: string) => void;
}

/** Nothing is added until the button is pressed, since the arrow keys choose each name that they pass. */
export function Adder({ label, names, onAdd }: AdderProps): JSX.Element | null {
  const [chosen, setChosen] = useState("");
  if (names.length === 0) return null;
  return (
    <div class="row">
      <Select label={label} value={chosen} options={[["", `${label}…`], ...optionsOf(names)]} onChoose={setChosen} />
      {names.includes(chosen) && (
        <Button
          label={`Add ${chosen}`}
          look="small outlined"
          onClick={({ currentTarget }) => {
            (currentTarget.previousElementSibling as HTMLElement).focus();
            setChosen("");
            onAdd(chosen);
          }}
        >
          Add
        </Button>
      )}
    </div>
  );
}

interface QuantityProps {
  label: string;
  value: number | undefined;
  unit: DisplayUnit;
  /** What holds while the field is empty. */
  usual?: number | string;
  check?: (value: number) => string | undefined;
  onCommit: (value: number | undefined) => void;
}

export function QuantityField({ label, value, unit, usual, check, onCommit }: QuantityProps): JSX.Element {
  return (
    <NumberField
      label={label}
      value={value === undefined ? undefined : toDisplay(value, unit)}
      placeholder={typeof usual === "number" ? formatSetting(toDisplay(usual, unit)) : usual}
      check={(shown) => check?.(fromDisplay(shown, unit))}
      onCommit={(shown) => onCommit(shown === undefined ? undefined : fromDisplay(shown, unit))}
    />
  );
}

export const Unit = ({ unit }: { unit: DisplayUnit }): JSX.Element => (
  <span class="muted unit">{typeset(unit.name)}</span>
);

type Ends = [low: number | undefined, high: number | undefined];

interface RangeProps {
  labels: [string, string];
  ends: Ends;
  usual: [number | string, number | string];
  unit: DisplayUnit;
  onCommit: (ends: Ends) => void;
}

export function RangeFields({ labels, ends: [low, high], usual, unit, onCommit }: RangeProps): JSX.Element {
  return (
    <span class="row range">
      <QuantityField
        label={labels[0]}
        value={low}
        usual={usual[0]}
        unit={unit}
        check={(value) => (high === undefined || value < high ? undefined : "must be less than the other end")}
        onCommit={(value) => onCommit([value, high])}
      />
      <span class="muted">to</span>
      <QuantityField
        label={labels[1]}
        value={high}
        usual={usual[1]}
        unit={unit}
        check={(value) => (low === undefined || value > low ? undefined : "must be greater than the other end")}
        onCommit={(value) => onCommit([low, value])}
      />
      <Unit unit={unit} />
    </span>
  );
}

interface BoundsProps {
  varied: Varied;
  usual: Omit<Varied, "name">;
  onChange: (varied: Varied) => void;
}

export function BoundFields({ varied: { name, low, high }, usual, onChange }: BoundsProps): JSX.Element {
  return (
    <RangeFields
      labels={[`Least ${name}`, `Greatest ${name}`]}
      ends={[low, high]}
      usual={[usual.low ?? "any", usual.high ?? "any"]}
      unit={shownUnit(name)}
      onCommit={([low, high]) => onChange({ name, low, high })}
    />
  );
}

export const wholeNumber =
  (least: number, most: number) =>
  (value: number): string | undefined =>
    Number.isInteger(value) && value >= least && value <= most
      ? undefined
      : `must be a whole number from ${least} to ${most.toLocaleString("en")}`;

interface MeasurementProps<Value> {
  /** Completes the labels, as in "Curve of the goal". */
  of: string;
  value: Value;
  onChange: (value: Value) => void;
}

const TAKES_TARGET: Measurement["measure"][] = ["overshoot", "rise time", "settling time", "integral of error"];
const A_NUMBER = "a number";

function TargetFields({ of, value, onChange }: MeasurementProps<Measurement>): JSX.Element {
  const { target, variable } = value;
  const unit = shownUnit(variable);
  const choose = (name: string): void =>
    onChange({ ...value, target: name === A_NUMBER ? unit.offset : name || undefined });
  return (
    <span class="row">
      <span class="muted">against</span>
      <Select
        label={`Target of ${of}`}
        value={typeof target === "number" ? A_NUMBER : (target ?? "")}
        options={[
          ["", "its final value"],
          [A_NUMBER, A_NUMBER],
          ...curveOptions(...(typeof target === "string" ? [target] : [])),
        ]}
        onChoose={choose}
      />
      {typeof target === "number" && (
        <>
          <QuantityField
            label={`Target value of ${of}`}
            value={target}
            unit={unit}
            onCommit={(target) => onChange({ ...value, target })}
          />
          <Unit unit={unit} />
        </>
      )}
    </span>
  );
}

/** A limit is dropped with the measure or curve that it was typed for, whose unit it had. */
export function MeasurementFields(props: MeasurementProps<Limit>): JSX.Element {
  const { of, value, onChange } = props;
  const { measure, variable, from, to, target } = value;
  const [timed, setTimed] = useState(false);
  return (
    <>
      <Select
        label={`Measure of ${of}`}
        value={measure}
        options={MEASURES.map((each) => [each, measureName(each)] as const)}
        onChoose={(measure) => onChange({ measure, variable, from, to, target })}
      />
      <span class="row">
        <span class="muted">of</span>
        <CurveSelect
          label={`Curve of ${of}`}
          value={variable}
          onChoose={(variable) => onChange({ measure, variable, from, to })}
        />
      </span>
      {TAKES_TARGET.includes(measure) && <TargetFields {...props} />}
      {timed || from !== undefined || to !== undefined ? (
        <RangeFields
          labels={[`First time of ${of}`, `Last time of ${of}`]}
          ends={[from, to]}
          usual={["start", "end"]}
          unit={SECONDS}
          onCommit={([from, to]) => onChange({ ...value, from, to })}
        />
      ) : (
        <Button
          label={`Take ${of} over a part of the run`}
          icon={Timer}
          look="icon small"
          onClick={() => setTimed(true)}
        />
      )}
    </>
  );
}

export function LimitFields({ of, value, onChange }: MeasurementProps<Limit>): JSX.Element {
  return (
    <RangeFields
      labels={[`Least value of ${of}`, `Greatest value of ${of}`]}
      ends={[value.atLeast, value.atMost]}
      usual={["any", "any"]}
      unit={unitOfMeasurement(value)}
      onCommit={([atLeast, atMost]) => onChange({ ...value, atLeast, atMost })}
    />
  );
}
