import { expect, test } from "vitest";
import { engineWith, finished, lastValue } from "./support.ts";

/** Runs to time 1 with values that the compiler has not seen. */
async function tuned(text, parameters) {
  const model = (await engineWith(text)).compile();
  expect(model.tune(parameters)).toBe(true);
  return finished(model, { interval: 0.5 });
}

test.each([
  ["tuned", "parameter Real G = 1e-3;", "G", { G: "3" }],
  ["found by initialization", "parameter Real G(fixed = false); initial equation G = 3;", "G", {}],
  [
    "tuned behind a switch",
    "parameter Real G = 1e-3; Boolean on = time > 0.5;",
    "(if on then G else 1e-4)",
    { G: "3" },
  ],
])("a torn ladder is solved when its leak is %s", async (_, declarations, leak, parameters) => {
  const run = await tuned(
    `model Ladder
      Real v[61], c[61];
      ${declarations}
    equation
      v[1] = 1 + time;
      c[61] = 0;
      for i in 1:60 loop
        v[i] - v[i + 1] = c[i];
        c[i] - c[i + 1] = ${leak}*v[i + 1];
      end for;
    end Ladder;`,
    parameters,
  );
  const shape = (node) => Math.cosh((61.5 - node) * Math.acosh(1 + 3 / 2));
  for (const node of [2, 20, 61]) {
    expect(lastValue(run, `v[${node}]`) / ((2 * shape(node)) / shape(1))).toBeCloseTo(1, 9);
  }
});

/** A square grid, in which `balance` relates `v[i, j]` to its four neighbours. */
const grid = (size, balance) => `model Grid
    parameter Real k = 1;
    Real v[${size}, ${size}];
  equation
    for i in 1:${size}, j in 1:${size} loop
      ${balance(
        "(if i > 1 then v[i - 1, j] else 1)",
        `(if i < ${size} then v[i + 1, j] else 0)`,
        "(if j > 1 then v[i, j - 1] else 0)",
        `(if j < ${size} then v[i, j + 1] else 0)`,
      )};
    end for;
  end Grid;`;

/** The largest residual of that grid at the end of a run. */
function largestResidual(run, size, residual) {
  const at = (i, j) => (i < 1 ? 1 : i > size || j < 1 || j > size ? 0 : lastValue(run, `v[${i},${j}]`));
  const indices = Array.from({ length: size }, (_, k) => k + 1);
  const of = (i, j) => Math.abs(residual(at(i, j), at(i - 1, j), at(i + 1, j), at(i, j - 1), at(i, j + 1)));
  return Math.max(...indices.flatMap((i) => indices.map((j) => of(i, j))));
}

test("a torn grid is solved when its pivot is tuned to almost zero", async () => {
  const text = grid(14, (up, down, left, right) => `k*v[i, j] + ${up} - ${down} + 2.3*(${left} - ${right}) = time`);
  const run = await tuned(text, { k: "1e-9" });
  const residual = (v, up, down, left, right) => 1e-9 * v + up - down + 2.3 * (left - right) - 1;
  expect(largestResidual(run, 14, residual)).toBeLessThan(1e-9);
});

test("a loop of only two equations is solved when its pivot is tuned to almost zero", async () => {
  const text = `model M
      parameter Real k = 1;
      Real y, u;
    equation
      k*y + (1.1 + time)*u = 1 + time;
      (2 + time)*y + (3 + time)*u = 5;
    end M;`;
  expect(lastValue(await tuned(text, { k: "1e-15" }), "y")).toBeCloseTo((5 - (4 * 2) / 2.1) / 3, 12);
});

test.each([6, 10])(
  "a grid of diodes, %i wide and torn while they were off, is followed as they conduct",
  async (size) => {
    const text = grid(
      size,
      (...sides) => `4*v[i, j] + 1e-9*(exp(v[i, j]/0.04) - 1) = ${sides.join("+")} + 0.2*sin(7*time)`,
    );
    const run = finished((await engineWith(text)).compile(), { interval: 0.05, quick: true });
    const residual = (v, ...sides) =>
      4 * v + 1e-9 * Math.expm1(v / 0.04) - sides.reduce((a, b) => a + b) - 0.2 * Math.sin(7);
    expect(largestResidual(run, size, residual)).toBeLessThan(1e-7);
  },
);
