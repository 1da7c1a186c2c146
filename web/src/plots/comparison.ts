// Pinned runs. The workspace stores how each was made, and the runner makes it again when the workspace is opened.
import { batch, computed } from "@preact/signals";
import { sameFiles } from "../simulation/inputs.ts";
import type { Result } from "../simulation/result.ts";
import { type PinnedRun, pinned, result } from "../simulation/state.ts";
import { digitsToTellApart, formatQuantity } from "../units/display.ts";
import { view } from "../workspace/state.ts";
import type { Pin } from "../workspace/view.ts";

const MAX_NAMED_PARAMETERS = 2;

export function pinRun(): void {
  const shown = result.value;
  if (!shown) return;
  const pin: Pin = { files: shown.files, model: shown.model.name, parameters: shown.parameters, settings: shown.asked };
  batch(() => {
    view.pins.value = [...(view.pins.value ?? []), pin];
    pinned.value = [...pinned.value, { ...shown, pin, poses: undefined }];
  });
}

export function unpinRun({ pin }: PinnedRun): void {
  const rest = view.pins.value?.filter((other) => other !== pin);
  batch(() => {
    view.pins.value = rest?.length ? rest : undefined;
    pinned.value = pinned.value.filter((run) => run.pin !== pin);
  });
}

function parameterIn(run: Result, name: string): string | number | boolean | undefined {
  const variable = run.model.byName.get(name);
  // A parameter that was left alone may depend on one that was not.
  const untouched = Object.keys(run.parameters).length === 0 && variable?.dimensions.length === 0;
  return run.parameters[name] ?? run.columns.get(name)?.[0] ?? (untouched ? variable.values?.[0] : undefined);
}

function describe(run: Result, name: string): string {
  const variable = run.model.byName.get(name);
  const value = parameterIn(run, name);
  const numeric = variable && !variable.enumeration && variable.type !== "Boolean" && Number.isFinite(Number(value));
  if (!numeric) return name in run.parameters ? `${name} = ${value}` : `${name} as written`;
  const all = [result.value ?? run, ...pinned.value].map((each) => Number(parameterIn(each, name)));
  return `${name} = ${formatQuantity(Number(value), variable, digitsToTellApart(all, variable))}`;
}

function labelOf(run: Result, shown: Result | undefined): string | undefined {
  if (shown && shown.model.name !== run.model.name) return run.model.name;
  const own = Object.keys(run.parameters);
  const differing = Object.keys({ ...run.parameters, ...shown?.parameters }).filter(
    (name) => run.parameters[name] !== shown?.parameters[name],
  );
  const names = differing.length > 0 ? differing : own;
  if (names.length === 0 || names.length > MAX_NAMED_PARAMETERS) return undefined;
  // The parameters alone would pass for the whole difference.
  const text = shown && !sameFiles(run.files, shown.files) ? ["earlier text"] : [];
  return [...names.map((name) => describe(run, name)), ...text].join(", ");
}

/** Each named after the parameters in which it differs from the run shown, where that tells it from the others. */
export const labelledPins = computed((): PinnedRun[] => {
  const labels = pinned.value.map((run) => labelOf(run, result.value));
  return pinned.value.map((run, index) => {
    // Its parameters alone would pass for the whole difference.
    if (run.chosen.recording) return { ...run, label: `Live run ${index + 1}` };
    const [label, numbered] = [labels[index], `Pinned run ${index + 1}`];
    if (label === undefined) return { ...run, label: numbered };
    return { ...run, label: labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${numbered}, ${label}` };
  });
});
