// What the user has set for each model. The signals hold one model's setup, and the others wait in `setups`.
import { batch, type Signal } from "@preact/signals";
import type { Setup } from "../../../wasm-bindings/workspace/workspace.ts";
import { chosenModel, overrides, settings, setupOwner, setups, view } from "./state.ts";
import { MODEL_FIELDS, parseView } from "./view.ts";

export function currentSetup(): Setup {
  const shown = MODEL_FIELDS.map((field) => [field, view[field].peek()]).filter(([, value]) => value !== undefined);
  return { settings: settings.peek(), parameters: overrides.peek(), view: Object.fromEntries(shown) };
}

/** Sets only what differs, since a change of a signal may start a run. */
export function applySetup(setup: Setup | undefined): void {
  const set = (target: Signal<unknown>, value: unknown): void => {
    if (JSON.stringify(target.peek()) !== JSON.stringify(value)) target.value = value;
  };
  const shown = parseView(setup?.view ?? {});
  batch(() => {
    set(settings, setup?.settings ?? {});
    set(overrides, setup?.parameters ?? {});
    for (const field of MODEL_FIELDS) set(view[field], shown[field]);
  });
}

/** Puts the present setup aside, and takes up that of `model`. */
export function switchSetup(model: string): void {
  const owner = setupOwner.peek();
  batch(() => {
    setupOwner.value = model;
    if (owner === undefined || owner === model) return;
    const waiting = new Map(Object.entries(setups.peek()));
    const left = currentSetup();
    if (Object.values(left).some((part) => Object.keys(part).length > 0)) waiting.set(owner, left);
    applySetup(waiting.get(model));
    waiting.delete(model);
    setups.value = Object.fromEntries(waiting);
  });
}

/** Keeps each setup with its model, which has a new name. One that waits under that name already stays as it is. */
export function renameModels(renamed: ReadonlyMap<string | undefined, string>): void {
  const waiting = setups.peek();
  const nameFor = (old: string): string => {
    const name = renamed.get(old) ?? old;
    return Object.hasOwn(waiting, name) ? old : name;
  };
  batch(() => {
    setups.value = Object.fromEntries(Object.entries(waiting).map(([name, setup]) => [nameFor(name), setup]));
    setupOwner.value &&= nameFor(setupOwner.value);
    chosenModel.value = renamed.get(chosenModel.value) ?? chosenModel.value;
  });
}
