// WebAssembly has less stack and memory than a native build, so the limits are tried here.
import { expect, test } from "vitest";
import { engineWith, finished, lastValue } from "./support.ts";

const lines = (count, line) => Array.from({ length: count }, (_, k) => line(k)).join("\n");
const nested = (count, inner) => `${"abs(".repeat(count)}${inner}${")".repeat(count)}`;
const model = (body) => `model M\n${body}\nend M;`;
const integerFunction = (name, value) =>
  `function ${name} input Integer n; output Integer y; algorithm y := ${value}; end ${name};`;

const sizes = (count, depth) =>
  model(`Real x[n0] = ones(n0);
    ${lines(count, (k) => `parameter Integer n${k} = ${nested(depth, `n${k + 1}`)};`)}
    parameter Integer n${count} = 1;`);
const recursion = (count, depth) =>
  integerFunction("f", `if n == 0 then 1 else ${nested(depth, "f(n - 1)")}`) + model(`Real x[f(${count})] = {1};`);
const calls = (count, depth) =>
  integerFunction(`f${count}`, "n") +
  lines(count, (k) => integerFunction(`f${k}`, nested(depth, `f${k + 1}(n)`))) +
  model("Real x = f0(integer(time + 0.5));");

test.each([
  ["nested expressions", model(`Real x = ${nested(390, "time")};`)],
  ["sizes that need each other", sizes(490, 0)],
  ["recursion", recursion(490, 0)],
  ["functions that call each other", calls(190, 0)],
])("%s work up to their limit", async (_, text) => {
  expect(lastValue(finished((await engineWith(text)).compile()), "x")).toBe(1);
});

test.each([
  ["nested expressions", model(`Real x = ${nested(50_000, "time")};`)],
  ["the indices of a loop", model(`Real x; equation for i in 1:1 ${", i in 1:1".repeat(50_000)} loop x = 1; end for;`)],
  ["the dimensions of an array", model(`Real x[1${", 1".repeat(50_000)}];`)],
  ["sizes, each deeply nested", sizes(450, 100)],
  ["recursion, deeply nested", recursion(490, 100)],
  ["calls, each deeply nested", calls(190, 100)],
  [
    "parameters, each declared before the one it needs",
    model(`${lines(10_000, (k) => `parameter Real p${k} = p${k + 1} + 1;`)} parameter Real p10000 = 1;`),
  ],
  [
    "components that double",
    `model A40 end A40; ${lines(40, (k) => `model A${k} A${k + 1} a, b; end A${k};`)} ${model("A0 a; annotation(experiment(StopTime = 1));")}`,
  ],
  [
    "a string that doubles",
    `function f output String s = "a"; algorithm for i in 1:40 loop s := s + s; end for; end f;
    ${model('Real x[if f() == "" then 1 else 2];')}`,
  ],
])("past the limit, %s are refused and the engine lives on", async (_, text) => {
  const engine = await engineWith(text);
  expect(engine.check()).toMatchObject([{ failure: "model", message: expect.stringContaining("limit") }]);
  engine.setFiles([{ path: "test.mo", text: model("Real x = 1;") }]);
  expect(engine.check()).toEqual([]);
});

test("runs work at addresses past 2 GB, and a full memory is a message", async () => {
  // Each run reserves room for this function's array, and touches next to none of it.
  const engine = await engineWith(`
    function f input Real t; output Real y; protected Real a[if t > 2 then 10000000 else 2];
    algorithm a := fill(t, size(a, 1)); y := sum(a); end f;
    ${model("Real x(start = 0, fixed = true); equation der(x) = f(time);")}`);
  const compiled = engine.compile();
  const runs = [];
  expect(() => {
    for (;;) runs.push(compiled.start());
  }).toThrow("limit of the engine's memory");
  for (const run of runs.splice(-3)) run.dispose();
  expect(lastValue(finished(engine.compile()), "x")).toBeCloseTo(1, 4);
});
