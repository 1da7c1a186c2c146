import { expect, test } from "vitest";
import { factors, gainText, matricesIn } from "./formulas.ts";

const system = {
  states: ["x", "v"],
  inputs: ["u"],
  outputs: [],
  A: [
    [0, 1],
    [-4, -0.5],
  ],
  B: [[0], [2]],
  C: [],
  D: [],
};

test("matrices keep their shapes in each language", () => {
  expect(matricesIn("MATLAB", system)).toContain("A = [0 1; -4 -0.5];\nB = [0; 2];\nC = zeros(0, 2);");
  expect(matricesIn("Python", system)).toContain("B = np.array([[0], [2]])\nC = np.zeros((0, 2))");
  expect(matricesIn("Julia", system)).toContain("B = [0; 2;;]");
});

test("a complex pair is one quadratic factor", () => {
  const roots = [
    [0, 0],
    [2, 0],
    [-1, 2],
    [-1, -2],
  ];
  expect(factors(roots)).toBe("s (s − 2) (s² + 2 s + 5)");
});

test("a gain past the range of a number is written with its power of ten", () => {
  expect(gainText({ gain: 2.5e50, gainDecades: 303 })).toBe("2.5e353");
  expect(gainText({ gain: 4e-20, gainDecades: -400 })).toBe("4e-420");
});

test("a long product is cut short", () => {
  const roots = Array.from({ length: 99 }, (_, k) => [-k - 1, 0]);
  expect(factors(roots)).toMatch(/^\(s \+ 1\) .* \(s \+ 10\) ⋯ \(s \+ 99\)$/);
});
