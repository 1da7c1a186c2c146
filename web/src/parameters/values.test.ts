import { expect, test } from "vitest";
import { displayUnit } from "../units/display.ts";
import { compiledExpression, sliderRange } from "./values.ts";

const range = (fields, value) => {
  const variable = { type: "Real", unit: "", ...fields };
  return sliderRange(variable, value, displayUnit(variable.unit, variable.displayUnit));
};

test("a slider spans the parameter's limits, in its display unit", () => {
  expect(range({ min: 0, max: Math.PI / 2, unit: "rad", displayUnit: "deg" }, 1)).toEqual({
    min: 0,
    max: 90,
    step: 0.1,
  });
  expect(range({ type: "Integer", min: 2, max: 40 }, 15)).toEqual({ min: 2, max: 40, step: 1 });
});

test("without limits it surrounds the value, and a positive one stays positive", () => {
  expect(range({ min: 0, max: 1e60 }, 5)).toEqual({ min: 0.1, max: 10, step: 0.1 });
  expect(range({}, 0)).toEqual({ min: -1, max: 1, step: 0.01 });
  expect(range({ min: 0, unit: "K", displayUnit: "degC" }, 273.15)).toEqual({ min: -20, max: 20, step: 0.1 });
});

test("arrays and strings are written as Modelica", () => {
  expect(compiledExpression({ type: "Real", dimensions: [2, 3], values: [1, 2, 3, 4, 5, 6] })).toBe(
    "{{1, 2, 3}, {4, 5, 6}}",
  );
  expect(compiledExpression({ type: "String", dimensions: [], values: ['a"b'] })).toBe('"a\\"b"');
});
