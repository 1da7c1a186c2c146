// Copies of a class are stamped out of one that was typed. In each model the last copies differ from the first ones in
// one way, and must give their own values.
import { expect, test } from "vitest";
import { engineWith, finished, lastValue } from "./support.ts";

async function valuesOf(text, names, parameters = {}) {
  const engine = await engineWith(`model M ${text} end M;`);
  const run = finished(engine.compile("M", parameters), { stopTime: 1 });
  return names.map((name) => lastValue(run, name));
}

const ABCD = ["a.y", "b.y", "c.y", "d.y"];

test.each([
  [
    "values",
    "model C parameter Real k = 1, h = 2*k; Real y; equation y = h*time; end C; C a, b, c(k = 2), d(h = 7);",
    [2, 2, 4, 7],
  ],
  [
    "structural parameters",
    "model C parameter Integer n = 1; Real y; equation if n > 1 then y = n; else y = -time; end if; end C; C a, b, c(n = 2), d(n = 3);",
    [-1, -1, 2, 3],
  ],
  ["constants", "model C constant Real k = 1; Real y = k*time; end C; C a, b, c(k = 2), d(k = 3);", [1, 1, 2, 3]],
  [
    "sizes",
    "model C parameter Real k[:] = {1}; Real y = size(k, 1) + sum(k); end C; C a, b, c(k = {1, 2}), d(k = {5});",
    [2, 2, 5, 6],
  ],
  [
    "sizes that a call computes",
    `function f input Integer n; output Real v[n] = fill(1, n); end f;
    model C parameter Integer n = 1; Real y = size(f(n), 1); end C; C a, b, c(n = 2), d(n = 3);`,
    [1, 1, 2, 3],
  ],
  [
    "the elements that they pick",
    `model E parameter Real k; end E;
    model C parameter Integer i = 1; E e[2](k = {10, 20}); Real y = e[i].k; end C; C a, b, c(i = 2), d(e(k = {5, 6}));`,
    [10, 10, 20, 5],
  ],
  [
    "redeclared components",
    `model A constant Real k = 1; end A; model B parameter Real k = 2; end B;
    model C replaceable B part; Real y = part.k*time; end C; C a, b, c(redeclare A part), d(part(k = 3));`,
    [2, 2, 1, 3],
  ],
  [
    "redeclared packages",
    `package P constant Real k = 1; end P; package Q constant Real k = 2; end Q;
    model C replaceable package K = P; Real y = K.k*time; end C;
    C a, b, c(redeclare package K = Q), d(redeclare package K = P(k = 3));`,
    [1, 1, 2, 3],
  ],
  [
    "redeclared functions",
    `function f input Real u; input Real k = 1; output Real v = k*u; end f;
    model C replaceable function g = f; Real y = g(time); end C;
    C a, b, c(redeclare function g = f(k = 2)), d(redeclare function g = f(k = 3));`,
    [1, 1, 2, 3],
  ],
  [
    "their inner components",
    `model C outer parameter Real g; Real y = g*time; end C;
    model D parameter Real k; inner parameter Real g = k; C part; Real y = part.y; end D;
    model E C part; Real y = part.y; end E; inner parameter Real g = 1; E a, b; D c(k = 2), d(k = 3);`,
    [1, 1, 2, 3],
  ],
  [
    "conditional components",
    `connector In = input Real; connector Out = output Real;
    model C parameter Boolean on = false; Out source = 5 if on; In y; equation connect(source, y); if not on then y = time; end if; end C;
    C a, b, c(on = true), d;`,
    [1, 1, 5, 1],
  ],
  [
    "their connections",
    `connector P Real v; flow Real i; end P;
    model C P p; Real y = cardinality(p); equation p.i = p.v; end C; C a, b, c, d, e; equation connect(c.p, d.p); connect(d.p, e.p);`,
    [0, 0, 1, 2],
  ],
  ["their names", `model C Real y = if getInstanceName() == "M.c" then 1 else 0; end C; C a, b, c, d;`, [0, 0, 1, 0]],
  [
    "when they fire",
    "model C parameter Real at = 0.25; Real y(start = 0, fixed = true); equation when time >= at then y = pre(y) + at; end when; end C; C a, b, c(at = 0.5), d(at = 2);",
    [0.25, 0.25, 0.5, 0],
  ],
])("copies may differ in %s", async (_, text, expected) => {
  expect(await valuesOf(text, ABCD)).toEqual(expected);
});

const ARRAY = `model C parameter Integer n = 1; parameter Real k = 1; Real y;
  equation if n > 1 then y = n*k; else y = -k*time; end if; end C; C c[4](n = {1, 1, 2, 1}, each k = 3);`;

test("an element that is set differs from the others of its array", async () => {
  const names = [1, 2, 3, 4].map((k) => `c[${k}].y`);
  expect(await valuesOf(ARRAY, names)).toEqual([-3, -3, 6, -3]);
  expect(await valuesOf(ARRAY, names, { "c[2].n": "5", "c[4].k": "2" })).toEqual([-3, 15, 6, -2]);
});

test("what shaped the first copy is structural in all", async () => {
  const engine = await engineWith(`model M
    model C parameter Real limit = 1, k = 1; Real y; equation if limit > 0 then y = k*time; else y = 0; end if; end C;
    C c[4];
  end M;`);
  const tunable = engine
    .compile("M")
    .variables()
    .filter((variable) => variable.tunable);
  expect(tunable.map(({ name }) => name)).toEqual(["c[1].k", "c[2].k", "c[3].k", "c[4].k"]);
});

test("a fault is laid on the copy that has it", async () => {
  const engine = await engineWith(`model M
    model C parameter Integer i = 1; parameter Real k[2] = {1, 2}; Real y; equation y = k[i]; end C;
    C a, b, c, d(i = 3);
  end M;`);
  expect(engine.check("M")).toMatchObject([{ code: "index-range", instance: "d" }]);
});
