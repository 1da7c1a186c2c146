import { computed } from "@preact/signals";
import { Joystick, Play, RotateCcw, Settings2, Square } from "lucide-preact";
import type { JSX } from "preact";
import { type Settings, SOLVERS, type Solver } from "../../../wasm-bindings/api/types.ts";
import { splitName } from "../engine/names.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField, positive } from "../ui/NumberField.tsx";
import { Popover } from "../ui/Popover.tsx";
import { formatSetting } from "../units/numbers.ts";
import { chooseModel } from "../workspace/history.ts";
import { settings, view } from "../workspace/state.ts";
import { live } from "./live.ts";
import { run, stop } from "./runner.ts";
import { busy, chosenClass, compiles, isLive, lingering, model, modelNames, result } from "./state.ts";

const SOLVER_NAMES: Record<Solver, string> = {
  auto: "Automatic",
  adams: "Adams",
  bdf: "BDF (stiff)",
  ida: "IDA",
  "rk-like": "Runge–Kutta",
  radau: "Radau",
};

function setting<Name extends keyof Settings>(name: Name): Settings[Name] | undefined {
  // An interval that the user did not set is only an upper bound, since the engine may add rows.
  const { recording, ...chosen } = settings.value;
  const recorded = recording && { startTime: recording.startTime, stopTime: recording.stopTime };
  const merged: Partial<Settings> = { ...model.value?.settings, interval: undefined, ...recorded, ...chosen };
  return merged[name];
}

/** Whether the user's setting stands in place of another that the model has. */
function hides(name: keyof Settings): boolean {
  return name in settings.value && model.value !== undefined && model.value.settings[name] !== settings.value[name];
}

function change<Name extends keyof Settings>(name: Name, value: Settings[Name] | undefined): void {
  const { [name]: _old, ...rest } = settings.value;
  settings.value = value === undefined ? rest : { ...rest, [name]: value };
}

function NumberSetting({ name, label }: { name: Exclude<keyof Settings, "solver">; label: string }): JSX.Element {
  const checks = {
    startTime: (value: number) =>
      value > (setting("stopTime") ?? value) ? "cannot be after the stop time" : undefined,
    stopTime: (value: number) => (value < (setting("startTime") ?? 0) ? "cannot be before the start time" : undefined),
    interval: positive,
    tolerance: (value: number) => (value > 0 && value < 1 ? undefined : "must be between 0 and 1"),
  };
  const longest = name === "interval" ? result.value?.settings.interval : undefined;
  const own = model.value?.settings[name];
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberField is an input
    <label>
      <span class={hides(name) ? "changed grow" : "muted grow"}>{label}</span>
      <NumberField
        label={label}
        value={setting(name)}
        placeholder={longest ? `at most ${formatSetting(longest)}` : undefined}
        disabled={isLive.value}
        check={checks[name]}
        onCommit={(value) => change(name, value)}
      />
      {hides(name) && own !== undefined && !isLive.value && (
        <Button
          label={`Use the model's ${formatSetting(own)}`}
          title={`The model's own ${label.toLowerCase()} is ${formatSetting(own)}. Go back to it.`}
          icon={RotateCcw}
          look="small own-setting"
          onClick={() => change(name, undefined)}
        >
          {formatSetting(own)}
        </Button>
      )}
    </label>
  );
}

function ModelPicker(): JSX.Element {
  const names = modelNames.value;
  const shown = chosenClass.value ?? "";
  return (
    <select
      class="field model-picker"
      aria-label="Model"
      title={shown}
      disabled={isLive}
      value={shown}
      onChange={(event) => chooseModel(event.currentTarget.value)}
    >
      {(names.includes(shown) ? names : [shown, ...names]).map((name) => (
        <option key={name} value={name}>
          {names.includes(name) ? name : splitName(name).at(-1) || "No model"}
        </option>
      ))}
    </select>
  );
}

export function RunButton(): JSX.Element {
  return lingering.value && !isLive.value ? (
    <Button label="Stop" icon={Square} look="outlined run" onClick={stop} />
  ) : (
    <Button label="Run" icon={Play} look="primary run" title="Run (Ctrl+Enter)" disabled={isLive} onClick={run} />
  );
}

/** An edit that is being compiled does not count, or the button would flicker while the user types. */
export const cannotGoLive = computed(() => !model.value || (!compiles.value && !busy.value));

export function goLive(): void {
  // Live starts when the worker is free, and need not wait for a long run.
  if (lingering.value && compiles.value) stop();
  view.live.value = true;
}

export function LiveButton({ look = "outlined" }: { look?: string }): JSX.Element {
  const session = live.value;
  return (
    <Button
      label={session ? "End Live" : "Live"}
      title={session ? "End Live, and keep what you did as a run" : "Run against the clock, and take the controls"}
      icon={session ? Square : Joystick}
      look={`live ${look}`}
      data-on={view.live}
      disabled={!session && cannotGoLive.value}
      onClick={session ? session.end : goLive}
    />
  );
}

/** `compact` moves the model and the stop time into the settings, for a narrow screen. */
export function RunControls({ compact }: { compact: boolean }): JSX.Element {
  const stopTime = <NumberSetting name="stopTime" label="Stop time" />;
  const { recording, ...chosen } = settings.value;
  const changed = Object.keys(chosen) as (keyof Settings)[];
  const inside = changed.filter((name) => compact || name !== "stopTime");
  return (
    <div class="row run-controls">
      {!compact && <ModelPicker />}
      {!(compact && isLive.value) && <RunButton />}
      <LiveButton look={compact && !isLive.value ? "outlined icon" : undefined} />
      {!compact && stopTime}
      <Popover
        label="Run settings"
        icon={Settings2}
        look={inside.some(hides) ? "icon changed" : "icon"}
        disabled={isLive.value}
      >
        <div class="form">
          {compact && (
            // biome-ignore lint/a11y/noLabelWithoutControl: ModelPicker is a select
            <label>
              <span class="muted">Model</span>
              <ModelPicker />
            </label>
          )}
          <NumberSetting name="startTime" label="Start time" />
          {compact && stopTime}
          <NumberSetting name="interval" label="Output interval" />
          <NumberSetting name="tolerance" label="Tolerance" />
          <label>
            <span class={hides("solver") ? "changed" : "muted"}>Solver</span>
            <select
              class="field"
              value={setting("solver")}
              onChange={(event) => change("solver", event.currentTarget.value as Solver)}
            >
              {SOLVERS.map((solver) => (
                <option key={solver} value={solver}>
                  {SOLVER_NAMES[solver]}
                </option>
              ))}
            </select>
          </label>
          <Button
            label="Use the model's own settings"
            look="outlined"
            disabled={changed.length === 0}
            onClick={() => {
              settings.value = recording ? { recording } : {};
              view.timesAside.value = undefined;
            }}
          />
        </div>
      </Popover>
    </div>
  );
}
