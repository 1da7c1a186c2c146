import { expect, test } from "vitest";
import { engineWith, finished, lastValue } from "./support.ts";

// The line from (k, k²) to (k + 1, (k + 1)²) lies 1/6 above the parabola, on average.
const ROWS = Array.from({ length: 41 }, (_, k) => `${k}, ${k === 20 ? "middle" : k * k}`).join("; ");
const area = (from, to) => (to ** 3 - from ** 3) / 3 + (to - from) / 6;

const engine = await engineWith(`model M
  parameter Real middle = 400;
  Modelica.Blocks.Sources.TimeTable source(table = [${ROWS}]);
  Real area(start = 0, fixed = true);
equation
  der(area) = source.y;
end M;`);

test.each([0, 17])("a TimeTable finds its row when the run starts at %d", (startTime) => {
  const run = finished(engine.compile("M"), { startTime, stopTime: 40, tolerance: 1e-10 });
  expect(lastValue(run, "area")).toBeCloseTo(area(startTime, 40), 4);
});

test("a long table of parameters follows an entry that is tuned", () => {
  const model = engine.compile("M");
  expect(model.tune({ middle: "500" })).toBe(true);
  expect(lastValue(finished(model, { stopTime: 40, tolerance: 1e-10 }), "area")).toBeCloseTo(area(0, 40) + 100, 4);
});
