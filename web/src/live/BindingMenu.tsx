// Lets the user say what moves a control, in place of the model's annotation.
import { Keyboard } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { Popover } from "../ui/Popover.tsx";
import { view } from "../workspace/state.ts";
import type { Binding } from "../workspace/view.ts";
import { keyLabel, keyOf, type RangedControl } from "./controls.ts";

const DIRECTIONS = { x: "Left and right", y: "Up and down" };
/** As the standard layout of a gamepad numbers them. */
const GAMEPAD = Object.fromEntries([
  ...["Left stick ↔", "Left stick ↕", "Right stick ↔", "Right stick ↕"].map((text, axis) => [`axis ${axis}`, text]),
  ...["A", "B", "X", "Y", "Left bumper", "Right bumper", "Left trigger", "Right trigger"].map((text, button) => [
    `button ${button}`,
    text,
  ]),
]);
const NOT_BINDABLE = ["Tab", "Escape", "Shift", "Control", "Alt", "Meta", "Unidentified"];

function rebind(name: string, binding: Binding | undefined): void {
  const { [name]: _old, ...rest } = view.bindings.value ?? {};
  const all = binding ? { ...rest, [name]: binding } : rest;
  view.bindings.value = Object.keys(all).length > 0 ? all : undefined;
}

function KeyField({
  label,
  value,
  onPress,
}: {
  label: string;
  value?: string;
  onPress: (key: string) => void;
}): JSX.Element {
  return (
    <label>
      <span class="muted">{label}</span>
      <input
        class="field"
        readOnly
        placeholder="Press a key"
        value={value ? keyLabel(value) : ""}
        onKeyDown={(event) => {
          if (NOT_BINDABLE.includes(event.key)) return;
          event.preventDefault();
          onPress(["Backspace", "Delete"].includes(event.key) ? "" : keyOf(event.key));
        }}
      />
    </label>
  );
}

interface ChoiceProps {
  label: string;
  choices: Record<string, string>;
  value: string | undefined;
  onChoose: (id: string) => void;
}

function ChoiceField({ label, choices, value = "", onChoose }: ChoiceProps): JSX.Element {
  return (
    <label>
      <span class="muted">{label}</span>
      <select class="field" aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {Object.entries({ "": "None", ...(value && { [value]: value }), ...choices }).map(([id, text]) => (
          <option key={id} value={id}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function BindingForm({ control }: { control: RangedControl }): JSX.Element {
  const { name, keys, pointer, stick, gamepadAxis, gamepadButton, momentary } = control;
  const change = (fields: Partial<Binding>): void =>
    rebind(name, { keys, pointer, stick, gamepadAxis, gamepadButton, momentary, ...fields });
  const [less, more = ""] = keys.length > 1 ? keys : ["", keys[0]];
  // A key for less alone keeps its place, beside a key for more that is blank.
  const setKeys = (down: string, up: string): void => change({ keys: down ? [down, up] : up ? [up] : [] });
  const direction = (id: string): Binding["stick"] => (id === "x" || id === "y" ? id : undefined);
  const pad =
    gamepadButton === undefined ? gamepadAxis !== undefined && `axis ${gamepadAxis}` : `button ${gamepadButton}`;
  const setPad = (id: string): void => {
    const numberOf = (kind: string): number | undefined => (id.startsWith(kind) ? Number(id.split(" ")[1]) : undefined);
    change({ gamepadAxis: numberOf("axis"), gamepadButton: numberOf("button") });
  };
  const ranged = control.type !== "Boolean";
  return (
    <div class="form">
      {ranged && <KeyField label="Key for less" value={less} onPress={(key) => setKeys(key, more)} />}
      <KeyField label={ranged ? "Key for more" : "Key"} value={more} onPress={(key) => setKeys(less, key)} />
      <ChoiceField
        label="Pointer"
        choices={DIRECTIONS}
        value={pointer}
        onChoose={(id) => change({ pointer: direction(id) })}
      />
      <ChoiceField
        label="Stick"
        choices={DIRECTIONS}
        value={stick}
        onChoose={(id) => change({ stick: direction(id) })}
      />
      <ChoiceField label="Gamepad" choices={GAMEPAD} value={pad || undefined} onChoose={setPad} />
      <label>
        <span class="muted">Springs back when let go</span>
        <input
          type="checkbox"
          checked={momentary}
          onChange={(event) => change({ momentary: event.currentTarget.checked })}
        />
      </label>
      <Button
        label="Use the model's own binding"
        look="outlined"
        disabled={!view.bindings.value?.[name]}
        onClick={() => rebind(name, undefined)}
      />
    </div>
  );
}

export function BindingMenu({ control }: { control: RangedControl }): JSX.Element {
  return (
    <Popover label={`Bind ${control.name}`} icon={Keyboard} look="icon small">
      <BindingForm control={control} />
    </Popover>
  );
}
