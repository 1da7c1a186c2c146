import { expect, test } from "vitest";
import { CLASSROOM, engineWith, sandbox } from "./support.ts";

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

test("a filter of amplifiers has the poles and zeros of the elliptic ladder that it stands for", async () => {
  const system = (await engineWith(CLASSROOM)).linearize({ from: ["source.V"], to: ["C[9].v"] }, "Classroom.Cauer");
  const upper = (roots) => roots.filter(([, im]) => im >= 0).toSorted((a, b) => a[1] - b[1]);
  const close = (roots) => roots.map((root) => root.map((value) => expect.closeTo(value, 6)));
  expect([system.poles.length, system.zeros.length]).toEqual([5, 4]);
  // The roots of the determinant of the ladder's nodal admittance matrix.
  expect(upper(system.poles)).toEqual(
    close([
      [-0.6453911448, 0],
      [-0.3596289792, 0.7320149453],
      [-0.0832498736, 0.9307992001],
    ]),
  );
  expect(upper(system.zeros)).toEqual(
    close([
      [0, 1.179945],
      [0, 1.704992],
    ]),
  );
});

test("the bandwidth of a lag is its corner, and a lead has none", async () => {
  const engine = await engineWith(LEAD);
  expect(engine.linearize({ from: ["u"], to: ["x"] }).bandwidth).toBeCloseTo(4, 7);
  expect(engine.linearize({ from: ["u"], to: ["y"] }).bandwidth).toBeUndefined();
});

const loopOf = (blocks, chain) => `model Loop
  Modelica.Blocks.Sources.Step step;
  Modelica.Blocks.Math.Feedback error;
  ${blocks}
equation
  connect(step.y, error.u1);
  ${["error", ...chain].map((name, k) => `connect(${name}.y, ${chain[k] ? `${chain[k]}.u` : "error.u2"});`).join("\n")}
end Loop;`;
const plant = (b, a) => `Modelica.Blocks.Continuous.TransferFunction plant(b = {${b}}, a = {${a}});`;
const opened = async (...loop) => (await engineWith(loopOf(...loop))).linearize({ loop: "error.y" });

test("a repeated pole is one number, and poles that are only close stay apart", async () => {
  const triple = await opened(plant(4, [1, 3, 3, 1]), ["plant"]);
  expect(triple.transferPoles).toEqual(Array(3).fill([expect.closeTo(-1, 9), 0]));
  const close = await opened(plant(4, [1, 2.001, 1.001]), ["plant"]);
  expect(close.transferPoles).toEqual([-1, -1.001].map((pole) => [expect.closeTo(pole, 6), 0]));
});

test("an unstable plant has a gain margin downwards, at rest", async () => {
  const { gainMargin, rootLocus } = await opened(plant(2, [1, -1]), ["plant"]);
  expect(gainMargin).toEqual({ frequency: 0, value: expect.closeTo(0.5, 9) });
  expect(rootLocus.critical).toEqual([gainMargin]);
});

test("the root locus of 4/(s + 1)³ is its closed form, and is critical at twice the gain", async () => {
  const { gains, poles, critical } = (await opened(plant(4, [1, 3, 3, 1]), ["plant"])).rootLocus;
  expect(critical).toEqual([{ value: expect.closeTo(2, 7), frequency: expect.closeTo(Math.sqrt(3), 7) }]);
  for (const [k, gain] of gains.entries()) {
    for (const [re, im] of poles[k]) expect(Math.hypot(re + 1, im)).toBeCloseTo(Math.cbrt(4 * gain), 5);
  }
});

test("what is held is named, unless it only belongs to a source", async () => {
  const engine = await engineWith(`model M
    input Real u;
    Modelica.Blocks.Sources.Pulse pulse(period = 1);
    Real x(start = 1, fixed = true);
    Boolean on(start = false, fixed = true);
  equation
    on = x < 0.5 or pre(on) and x < 2;
    der(x) = u + pulse.y - x + (if on then 3 else 0);
  end M;`);
  expect(engine.linearize({ from: ["u"], to: ["x"] }).held).toEqual({ delayed: [], discrete: ["on"] });
});
