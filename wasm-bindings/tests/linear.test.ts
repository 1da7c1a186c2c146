import { expect, test } from "vitest";
import { sandbox } from "./support.ts";

const LEAD = `model Lead
  input Real u;
  Real x(start = 0, fixed = true), y = u - 3*x;
equation
  der(x) = u - 4*x;
end Lead;`;

const linearize = (...args) => sandbox({ "m.mo": LEAD }).orrery("linearize", "m.mo", ...args);
const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 8)));

test("linearize gives the matrices, poles and zeros of (s + 1)/(s + 4)", () => {
  expect(JSON.parse(linearize("--from", "u", "--to", "y", "--to", "x", "--json").stdout)).toMatchObject({
    states: ["x"],
    A: near([[-4]]),
    B: near([[1]]),
    C: near([[-3], [1]]),
    D: near([[1], [0]]),
    poles: near([[-4, 0]]),
    zeros: near([[-1, 0]]),
  });
  expect(linearize("--from", "u", "--to", "y").stdout).toMatch(/final value +0\.25\n/);
});

test("linearize refuses an input that the model computes", () => {
  const { status, stderr } = linearize("--from", "x", "--to", "y");
  expect([status, stderr]).toEqual([2, expect.stringContaining("x cannot be an input")]);
});
