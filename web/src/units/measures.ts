// How the measures of a curve are named and shown.
import type { Measure } from "../../../wasm-bindings/api/curve-types.ts";
import { type DisplayUnit, displayUnit, type Shown, toDisplay, unitOf, withUnit } from "./display.ts";

const SECONDS = displayUnit("s", "s");
const PER_CENT: DisplayUnit = { name: "%", scale: 1, offset: 0 };

export const measureName = (measure: Measure): string => (measure === "rms" ? "RMS" : measure);

/** The unit of a change of this variable. */
export const differenceUnit = (variable: Shown): DisplayUnit => unitOf({ ...variable, difference: true });

/** `curve` is the unit that the measured curve is shown in. */
export function measureUnit(measure: Measure, curve: DisplayUnit): DisplayUnit {
  if (measure === "overshoot") return PER_CENT;
  if (measure === "period" || measure.endsWith(" time")) return SECONDS;
  // It is that of the kelvins, and no shift turns it into that of the degrees.
  if (measure === "rms" && curve.offset !== 0) return displayUnit("K", "K");
  if (measure !== "integral of error") return curve;
  const name = curve.name === "degC" ? "K" : curve.name;
  const factor = name.includes("/") ? `(${name})` : name;
  return { name: name === "" || name === "1" ? "s" : `${factor}.s`, scale: curve.scale, offset: 0 };
}

/** An SI value in this unit; a dash where there is none. */
export function formatIn(value: number | null | undefined, unit: DisplayUnit, digits?: number): string {
  return typeof value === "number" && !Number.isNaN(value) ? withUnit(toDisplay(value, unit), unit, digits) : "–";
}
