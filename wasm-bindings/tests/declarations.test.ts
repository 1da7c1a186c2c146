import { expect, test } from "vitest";
import { engineWith, finished, lastValue, sandbox, table } from "./support.ts";

test("a default start value follows bounds that are tuned", async () => {
  const engine = await engineWith(`model M
      parameter Real low = 2, high = 50, side = 7;
      Real x(min = low, max = high, fixed = true), root(min = side);
    equation
      der(x) = 1;
      root*(12 - root) = 20;
    end M;`);
  const model = engine.compile();
  for (const [parameters, x, root] of [
    [{}, 3, 10],
    [{ low: "-1", side: "-1" }, 1, 2],
    [{ low: "-9", high: "-4" }, -3, 10],
  ]) {
    expect(model.tune(parameters)).toBe(true);
    const run = finished(model);
    expect(lastValue(run, "x")).toBeCloseTo(x, 6);
    expect(lastValue(run, "root")).toBeCloseTo(root, 6);
  }
});

test("a library's annotations are trusted", () => {
  const { orrery } = sandbox({
    "Lax/package.mo": `package Lax
        function f input Real x; output Real y; algorithm y := x; annotation(derivative = df); end f;
        function df input Real x, dx; output Real dy; algorithm dy := 5*dx; end df;
        model Rate Real y = f(time), rate = der(y); end Rate;
      end Lax;`,
  });
  expect(table(orrery("simulate", "--library", "Lax", "--model", "Lax.Rate")).rate.at(-1)).toBe(5);
});
