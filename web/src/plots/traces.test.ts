import { expect, test } from "vitest";
import { withUnit } from "../units/display.ts";
import { buildPlot } from "./traces.ts";

function draw(names, units) {
  const byName = new Map([
    ["wanted", { type: "Real", dimensions: [], unit: "", displayUnit: "" }],
    ["phi", { type: "Real", dimensions: [], unit: "rad", displayUnit: "deg" }],
  ]);
  const columns = new Map(["time", ...names].map((name) => [name, Float64Array.of(Math.PI)]));
  const main = { model: { byName }, columns, time: columns.get("time") };
  const chart = { curves: names.map((name) => ({ name })), units };
  return buildPlot(chart, { main, pinned: [], swept: [], measured: new Map() }, false).traces.map(({ side, y }) => [
    side,
    y[0],
  ]);
}

test("a signal without a unit never shares an axis with converted values", () => {
  expect(draw(["phi"])).toEqual([["left", 180]]);
  expect(draw(["wanted", "phi"])).toEqual([
    ["left", Math.PI],
    ["left", Math.PI],
  ]);
  expect(draw(["wanted", "phi"], { rad: "deg" })).toEqual([
    ["right", Math.PI],
    ["left", 180],
  ]);
});

function temperatures(other, units) {
  const kelvin = { type: "Real", dimensions: [], unit: "K", displayUnit: "" };
  const byName = new Map([
    ["T", { ...kelvin, displayUnit: "degC" }],
    ["dT", { ...kelvin, ...other }],
  ]);
  const columns = new Map(
    Object.entries({ time: 0, T: 373.15, dT: 70 }).map(([name, value]) => [name, Float64Array.of(value)]),
  );
  const runs = { main: { model: { byName }, columns }, pinned: [], swept: [], measured: new Map() };
  const { traces } = buildPlot({ curves: [{ name: "T" }, { name: "dT" }], units }, runs, false);
  return traces.map(({ y, unit }) => withUnit(y[0], unit));
}

test("a difference of temperatures is never moved to the zero of a scale", () => {
  expect(temperatures({ difference: true })).toEqual(["100 °C", "70 K"]);
  expect(temperatures({ difference: true, displayUnit: "degC" })).toEqual(["100 °C", "70 K"]);
  expect(temperatures({ difference: true }, { K: "degF" })).toEqual(["212 °F", "126 °F"]);
  expect(temperatures({})).toEqual(["373.1 K", "70 K"]);
  expect(temperatures({}, { K: "degC" })).toEqual(["100 °C", "70 K"]);
});

const runOf = (variables) => {
  const entries = Object.entries(variables);
  const byName = new Map(entries.map(([name, [, unit, displayUnit]]) => [name, { dimensions: [], unit, displayUnit }]));
  const columns = new Map([["time", [0]], ...entries].map(([name, [value]]) => [name, Float64Array.of(value)]));
  return { model: { byName }, columns };
};

function shown(main, pinned = []) {
  const curves = [...main.model.byName.keys()].map((name) => ({ name }));
  const { traces } = buildPlot({ curves }, { main, pinned, swept: [], measured: new Map() }, false);
  return traces.map(({ side, y, unit }) => `${side} ${withUnit(y[0], unit)}`);
}

test("curves that are shown in one unit share an axis, whatever they are computed in", () => {
  expect(shown(runOf({ T: [293.15, "K", "degC"], read: [35, "degC"] }))).toEqual(["left 20 °C", "left 35 °C"]);
});

test("a pinned curve is not drawn in the unit of another quantity of its name", () => {
  const main = runOf({ x: [Math.PI, "rad", "deg"] });
  expect(shown(main, [runOf({ x: [1, "m"] }), runOf({ x: [Math.PI / 2, "rad"] })])).toEqual(["left 90°", "left 180°"]);
});
