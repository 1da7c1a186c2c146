import { expect, test } from "vitest";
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
