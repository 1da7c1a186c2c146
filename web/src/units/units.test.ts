import { expect, test } from "vitest";
import { displayUnit, formatQuantity, fromDisplay, typeset } from "./display.ts";
import { formatNumber, readNumber } from "./numbers.ts";

test.each([
  [373.15, "K", "degF", "212 °F"],
  [273.15, "K", "degC", "0 °C"],
  [Math.PI, "rad", "deg", "180°"],
  [2 * Math.PI, "rad/s", "rpm", "60 rpm"],
  [4.7e-6, "F", "uF", "4.7 µF"],
  [3, "m", "furlong", "3 m"],
])("%d %s is shown in %s", (value, unit, shownIn, text) => {
  expect(formatQuantity(value, { unit, displayUnit: shownIn })).toBe(text);
});

test("a value typed in a display unit becomes SI", () => {
  expect(fromDisplay(-40, displayUnit("K", "degF"))).toBeCloseTo(233.15, 10);
});

test("units are typeset", () => {
  expect(["kg.m2", "W/(m2.K)", "s-1", "1/s", "kOhm", "1"].map(typeset)).toEqual([
    "kg·m²",
    "W/(m²·K)",
    "s⁻¹",
    "1/s",
    "kΩ",
    "",
  ]);
});

test("typed numbers are read only when they can mean one thing", () => {
  expect([" 2,5", "1e-3", "−.5", "0,125"].map(readNumber)).toEqual([2.5, 0.001, -0.5, 0.125]);
  for (const text of ["1,500", "1.2.3", "0x10", "1e999", "2 m", ""]) expect(readNumber(text)).toBeUndefined();
});

test("formatted numbers can be typed back", () => {
  for (const value of [0, 1e-6, -12.5, 3e8]) expect(readNumber(formatNumber(value))).toBe(value);
});
