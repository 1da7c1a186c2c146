// A slider, a button or a toggle for each control of a live run.
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { quantityOf } from "../engine/names.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Slider } from "../ui/Slider.tsx";
import { formatQuantity, fromDisplay, toDisplay, typeset, unitOf } from "../units/display.ts";
import { BindingMenu } from "./BindingMenu.tsx";
import { deflected, keyLabel, type RangedControl } from "./controls.ts";
import { Stick } from "./Stick.tsx";
import type { Session } from "./session.ts";
import { session } from "./start.ts";
import "./live.css";

const MOST_CONTROLS = 60;
const ARROW_PUSHES: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

interface Props {
  live: Session;
  control: RangedControl;
}

const useValue = ({ live, control }: Props): number =>
  useComputed(() => live.inputs.value.get(control.name) ?? control.start).value;

function HoldButton({ live, control }: Props): JSX.Element {
  const value = useValue({ live, control });
  const hold = (held: boolean): void => live.devices.hold(control.name, held);
  const presses = ({ key }: KeyboardEvent): boolean => key === " " || key === "Enter";
  return (
    <button
      type="button"
      class="button outlined hold"
      aria-label={`Hold ${control.name}`}
      aria-pressed={value !== control.start}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        hold(true);
      }}
      onLostPointerCapture={() => hold(false)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        if (!presses(event)) return;
        event.preventDefault();
        hold(true);
      }}
      onKeyUp={(event) => presses(event) && hold(false)}
      onBlur={() => hold(false)}
    >
      Hold
    </button>
  );
}

function Switch({ live, control }: Props): JSX.Element {
  const on = useValue({ live, control }) !== 0;
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch"
      aria-label={control.name}
      aria-checked={on}
      checked={on}
      onChange={(event) => live.set(control.name, Number(event.currentTarget.checked))}
    />
  );
}

const shownAs = ({ live, control }: Props) => quantityOf(control.name, live.take.value.model.byName) ?? control;

function Value(props: Props): JSX.Element {
  const { live, control } = props;
  const { name, min, max, type } = control;
  const [value, about] = [useValue(props), shownAs(props)];
  const unit = unitOf(about);
  if (control.momentary) return <span class="muted amount">{formatQuantity(value, about)}</span>;
  const fault = (shown: number): string | undefined => {
    if (type === "Integer" && !Number.isInteger(shown)) return "must be a whole number";
    const declared = live.take.value.model.controls.find((each) => each.name === name);
    const si = fromDisplay(shown, unit);
    if (si < (declared?.min ?? si)) return `must be at least ${formatQuantity(min, about)}`;
    return si > (declared?.max ?? si) ? `must be at most ${formatQuantity(max, about)}` : undefined;
  };
  return (
    <>
      <NumberField
        label={`Value of ${name}`}
        value={toDisplay(value, unit)}
        check={fault}
        onCommit={(shown) => live.set(name, shown === undefined ? control.start : fromDisplay(shown, unit))}
      />
      {typeset(unit.name) && <span class="muted">{typeset(unit.name)}</span>}
    </>
  );
}

function Lever(props: Props): JSX.Element {
  const { live, control } = props;
  const { name, min, max, step, momentary } = control;
  const value = useValue(props);
  const letGo = (): void => {
    if (momentary && live.inputs.peek().get(name) !== control.start) live.set(name, control.start);
  };
  // One that springs back would never get far in steps.
  const push = (event: KeyboardEvent): void => {
    if (!momentary || !Object.hasOwn(ARROW_PUSHES, event.key)) return;
    event.preventDefault();
    live.set(name, deflected(control, ARROW_PUSHES[event.key]));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the events are those of the slider in it
    <div class="row" onMouseUp={letGo} onTouchEnd={letGo} onTouchCancel={letGo} onKeyDown={push} onKeyUp={letGo}>
      <Slider
        aria-label={name}
        aria-valuetext={formatQuantity(value, shownAs(props))}
        min={min}
        max={max}
        step={step}
        value={value}
        onSlide={(next) => live.set(name, next)}
      />
    </div>
  );
}

function Row(props: Props): JSX.Element {
  const { name, description, keys, type, momentary } = props.control;
  const Choice = momentary ? HoldButton : Switch;
  return (
    <li class="parameter">
      <div class="row">
        <span class="name" title={description}>
          {name}
        </span>
        {keys.map((key) => (
          <kbd key={key}>{keyLabel(key)}</kbd>
        ))}
        <span class="grow" />
        {type === "Boolean" ? <Choice {...props} /> : <Value {...props} />}
        <BindingMenu control={props.control} />
      </div>
      {description && <p class="muted description">{description}</p>}
      {type !== "Boolean" && <Lever {...props} />}
    </li>
  );
}

export function Controls(): JSX.Element | null {
  const live = session.value;
  const controls = live?.controls.value ?? [];
  if (!live || controls.length === 0) return null;
  const axes = controls.flatMap(({ stick }) => stick ?? []);
  return (
    <section class="live-controls" aria-label="Live controls">
      {axes.length > 0 && <Stick devices={live.devices} across={axes.includes("x")} upright={axes.includes("y")} />}
      <ul class="grow">
        {controls.slice(0, MOST_CONTROLS).map((control) => (
          <Row key={control.name} live={live} control={control} />
        ))}
        {controls.length > MOST_CONTROLS && <li class="empty">and {controls.length - MOST_CONTROLS} more</li>}
      </ul>
    </section>
  );
}
