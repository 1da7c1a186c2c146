// Between a parameter's control and the Modelica expression that the workspace stores for it.
import type { Variable } from "../../../wasm-bindings/api/types.ts";
import { type DisplayUnit, toDisplay } from "../units/display.ts";

export interface SliderRange {
  min: number;
  max: number;
  step: number;
}

const SLIDER_STEPS = 100;
/** Libraries write "no limit" as a huge bound, and "positive" as a tiny one. */
const HUGE = 1e9;

/** Booleans are 0 and 1, and enumerations count from 1, as in results. */
export function toExpression(variable: Variable, value: number | string): string {
  if (typeof value === "string") return `"${value.replace(/["\\]/g, "\\$&")}"`;
  if (variable.type === "Boolean") return String(value !== 0);
  if (variable.enumeration) return `${variable.enumeration.name}.${variable.enumeration.literals[value - 1]}`;
  return String(variable.type === "Integer" ? Math.round(value) : Number(value.toPrecision(15)));
}

/** Undefined for anything but a literal. */
export function fromExpression(variable: Variable, expression: string): number | undefined {
  if (expression === "true" || expression === "false") return Number(expression === "true");
  const position = variable.enumeration?.literals.indexOf(expression.split(".").at(-1) ?? "");
  const value = position === undefined ? Number(expression) : position + 1 || Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** The value that the model was compiled with, as an expression; arrays in braces. */
export function compiledExpression(variable: Variable): string {
  let parts = (variable.values ?? []).map((value) => toExpression(variable, value));
  for (const size of variable.dimensions.toReversed()) {
    parts = Array.from(
      { length: size && parts.length / size },
      (_, row) => `{${parts.slice(row * size, (row + 1) * size).join(", ")}}`,
    );
  }
  return parts[0] ?? "";
}

/** In the display unit: the parameter's `min` and `max`, or else from zero to twice its written value. */
export function sliderRange(
  variable: Pick<Variable, "min" | "max" | "type">,
  written: number,
  unit: DisplayUnit,
): SliderRange {
  const shown = toDisplay(written, unit);
  const reach = unit.offset !== 0 ? Math.max(20, Math.abs(shown)) : Math.abs(shown) || 1;
  const [floor, ceiling] = [variable.min, variable.max].map((bound) => {
    return bound !== undefined && Math.abs(bound) < HUGE * Math.max(1, Math.abs(written))
      ? toDisplay(bound, unit)
      : undefined;
  });
  const bounded = floor !== undefined && ceiling !== undefined;
  const low = bounded ? floor : Math.max(shown - reach, floor ?? Number.NEGATIVE_INFINITY);
  const high = bounded ? ceiling : Math.min(shown + reach, ceiling ?? Number.POSITIVE_INFINITY);
  const decade = 10 ** Math.floor(Math.log10((high - low) / SLIDER_STEPS || 1) + 1e-9);
  const step = variable.type === "Integer" ? Math.max(1, decade) : decade;
  const snap = (value: number, round: (value: number) => number): number =>
    Number((round(Number((value / step).toPrecision(9))) * step).toPrecision(12));
  // A positive parameter is often a divisor, so a guessed range stops short of zero.
  const min = !bounded && low === 0 && shown > 0 ? step : snap(low, Math.ceil);
  return { min, max: snap(high, Math.floor), step };
}
