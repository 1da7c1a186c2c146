export { readNumber } from "../../../wasm-bindings/workspace/numbers.ts";

/** At most `digits` significant digits, in the notation that Modelica and `readNumber` accept. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const plain = size === 0 || (size >= 1e-3 && size < 10 ** Math.max(6, digits));
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/** In full where someone could have typed it; short where it is the long result of a conversion. */
export function formatSetting(value: number): string {
  return formatNumber(value, Number(value.toPrecision(12)) === Number(value.toPrecision(9)) ? 9 : 4);
}

/** Such as "1 step" and "1,200 steps". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The round number (1, 2 or 5 times a power of ten) at or above `value`. */
export function roundStep(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= value) ?? 10);
}

/** A ball at rest lies at 0, not at the rounding error of its drop. `noise` is a fraction of the curve's largest value. */
export function withoutNoise(value: number, curve: Float64Array, noise: number): number {
  // Few values are small enough to need the search.
  const isNoise =
    value !== 0 && Math.abs(value) < noise && curve.some((other) => Math.abs(value) < noise * Math.abs(other));
  return isNoise ? 0 : value;
}
