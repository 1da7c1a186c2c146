// How keys, sticks and the pointer move a control.
import type { Control } from "../../../wasm-bindings/api/live-types.ts";
import { type SliderRange, sliderRange } from "../parameters/values.ts";
import type { Binding } from "../workspace/view.ts";

/** With the range that it is moved in, in SI units. */
export type RangedControl = Omit<Control, "min" | "max"> & SliderRange;

/** A key that is held takes a slider from end to end in this time. */
const TRAVEL_S = 2;

/** The user's binding stands in place of the model's. */
export function bound(control: Control, binding: Binding | undefined): RangedControl {
  const unbound = binding && { pointer: undefined, stick: undefined, gamepadAxis: undefined, gamepadButton: undefined };
  const range =
    control.type === "Boolean"
      ? { min: 0, max: 1, step: 1 }
      : sliderRange(control, control.start, { name: control.unit, scale: 1, offset: 0 });
  return { ...control, ...range, ...unbound, ...binding };
}

/** On the slider's steps, which keeps a recording short. */
export function snapped({ min, max, step }: RangedControl, value: number): number {
  return Math.max(min, Math.min(max, Number((Math.round(value / step) * step).toPrecision(12))));
}

/** A control that springs back, pushed by an amount from −1 to 1. */
export function deflected(control: RangedControl, push: number): number {
  const { type, start, min, max } = control;
  if (type === "Boolean") return Math.abs(push) > 0.5 ? 1 - start : start;
  return push === 0 ? start : snapped(control, start + push * (push > 0 ? max - start : start - min));
}

/** A control that stays, pushed for some seconds. It is not snapped, so that a gentle push adds up. */
export function carried({ type, min, max }: RangedControl, value: number, push: number, seconds: number): number {
  if (type === "Boolean") return Math.abs(push) > 0.5 ? Number(push > 0) : value;
  return Math.max(min, Math.min(max, value + (push * seconds * (max - min)) / TRAVEL_S));
}

export const flipped = ({ min, max }: RangedControl, value: number): number => (value > (min + max) / 2 ? min : max);

/** Letters are the same key with Shift or Caps Lock. */
export const keyOf = (key: string): string => (key.length === 1 ? key.toLowerCase() : key);

const KEY_SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
};

export const keyLabel = (key: string): string =>
  Object.hasOwn(KEY_SIGNS, key) ? KEY_SIGNS[key] : key.length === 1 ? key.toUpperCase() : key;
