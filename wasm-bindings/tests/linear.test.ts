import { expect, test } from "vitest";
import { CLASSROOM, engineWith, finished, sandbox } from "./support.ts";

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

const lag = plant(2, [1, 1]);
const delayOf = (name, time) => `Modelica.Blocks.Nonlinear.FixedDelay ${name}(delayTime = ${time});`;
const sampler = (kind, name, period = 0.1) => `Modelica.Blocks.Discrete.${kind} ${name}(samplePeriod = ${period});`;

test("delays in series are one factor of the transfer function, wherever the loop is opened", async () => {
  const engine = await engineWith(loopOf(lag + delayOf("a", 0.2) + delayOf("b", 0.3), ["a", "plant", "b"]));
  for (const loop of ["error.y", "plant.u", "b.y"]) {
    const { delay, gain, transferPoles, phaseMargin, gainMargin, held } = engine.linearize({ loop });
    expect([[delay, gain], ...transferPoles]).toEqual(
      near([
        [0.5, 2],
        [-1, 0],
      ]),
    );
    expect(phaseMargin.value).toBeCloseTo((2 * Math.PI) / 3 - Math.sqrt(3) / 2, 8);
    expect(Math.atan(gainMargin.frequency) + gainMargin.frequency / 2).toBeCloseTo(Math.PI, 8);
    expect(gainMargin.value).toBeCloseTo(Math.hypot(1, gainMargin.frequency) / 2, 8);
    expect(held.delayed).toEqual([]);
  }
});

test("a closed loop with a delay has its exact frequency response, and no transfer function", async () => {
  const engine = await engineWith(loopOf(lag + delayOf("a", 0.5), ["a", "plant"]));
  const { response, responseOnly, zeros } = engine.linearize({ from: ["step.y"], to: ["plant.y"] });
  expect([responseOnly, zeros]).toEqual([true, []]);
  expect(response.frequency.at(-1)).toBeGreaterThan(20);
  for (const [k, w] of response.frequency.entries()) {
    // 2/((1 + j w) exp(j w/2) + 2)
    const [re, im] = [Math.cos(w / 2) - w * Math.sin(w / 2) + 2, Math.sin(w / 2) + w * Math.cos(w / 2)];
    expect(response.gain[k]).toBeCloseTo(2 / Math.hypot(re, im), 8);
    expect(Math.sin((response.phase[k] + Math.atan2(im, re)) / 2)).toBeCloseTo(0, 8);
    expect(Math.abs(response.phase[k] - (response.phase[k - 1] ?? 0))).toBeLessThan(1);
  }
});

test("a sampled loop is given in z, at each signal that only its ticks see or set", async () => {
  const a = Math.exp(-0.1);
  const engine = await engineWith(loopOf(lag + sampler("ZeroOrderHold", "hold"), ["hold", "plant"]));
  for (const loop of ["error.y", "hold.y", "plant.u", "plant.y"]) {
    const { period, gain, transferPoles, zeros, gainMargin } = engine.linearize({ loop });
    expect([[period, gain], ...transferPoles, ...zeros], loop).toEqual(
      near([
        [0.1, 2 * (1 - a)],
        [a, 0],
      ]),
    );
    expect([[gainMargin.value, gainMargin.frequency]]).toEqual(near([[(1 + a) / (2 * (1 - a)), 10 * Math.PI]]));
  }
});

const TICKED = {
  "a delay of one tick": loopOf(lag + sampler("Sampler", "s") + sampler("UnitDelay", "d"), ["s", "d", "plant"]),
  "a hold before a filter": loopOf(
    `${lag} ${sampler("ZeroOrderHold", "h")}
    Modelica.Blocks.Discrete.TransferFunction f(b = {1, -0.8}, a = {1, -1}, samplePeriod = 0.1);`,
    ["h", "f", "plant"],
  ),
  "a clocked controller": loopOf(
    `${lag} Modelica.Clocked.RealSignals.Sampler.SampleClocked s(clock = Clock(0.1));
    Modelica.Clocked.RealSignals.NonPeriodic.PI c(k = 2, T = 0.5); Modelica.Clocked.RealSignals.Sampler.Hold h;`,
    ["s", "c", "h", "plant"],
  ),
};

test.each(Object.entries(TICKED))(
  "with %s, the step response in z is what a simulation gives at the ticks",
  async (_, text) => {
    // The step comes between two ticks, so the first to see it is that at 0.1 s.
    const engine = await engineWith(text.replace("Step step", "Step step(startTime = 0.05)"));
    const { step, period, held } = engine.linearize({ from: ["step.y"], to: ["plant.y"] });
    expect([period, held.discrete]).toEqual([0.1, []]);
    const [times, values] = finished(engine.compile(), { stopTime: 1.1, interval: 0.1, tolerance: 1e-10 }).values([
      "time",
      "plant.y",
    ]);
    const simulated = step.time.slice(0, 10).map((time) => values[times.findIndex((each) => each > time + 0.1 - 1e-9)]);
    expect([step.value.slice(0, 10)]).toEqual([simulated.map((value) => expect.closeTo(value, 6))]);
    expect(simulated.at(-1)).toBeGreaterThan(0.3);
  },
);

test("a loop of two rates, or one that is opened between two continuous parts, stays held", async () => {
  const twoRates = await opened(lag + sampler("Sampler", "a") + sampler("Sampler", "b", 0.2), ["a", "b", "plant"]);
  expect([twoRates.period, twoRates.held.discrete]).toEqual([undefined, ["a.y", "b.y"]]);
  const blocks = `${lag} ${sampler("Sampler", "a")} Modelica.Blocks.Continuous.FirstOrder first(T = 1);`;
  const between = (await engineWith(loopOf(blocks, ["a", "first", "plant"]))).linearize({ loop: "first.y" });
  expect([between.period, between.held.discrete]).toEqual([undefined, ["a.y"]]);
});

test("a free body has two poles at exactly 0, and a slow saddle beside a fast pole stays", async () => {
  const polesOf = async (equations) =>
    (await engineWith(`model M Real x, v, y, w; equation der(x) = v; der(y) = w; ${equations} end M;`)).linearize({})
      .poles;
  const free = await polesOf("0.3*der(v) = 7.1*(y - x) + 1.3*(w - v); 1.7*der(w) = 7.1*(x - y) + 1.3*(v - w);");
  expect(free.slice(0, 2).flat()).toEqual([0, 0, 0, 0]);
  const saddle = await polesOf("der(v) = 1e-4*x; der(w) = -1e8*y - 1e4*w + x;");
  expect(saddle.slice(0, 2).map(([re]) => Math.abs(re))).toEqual([0.01, 0.01].map((size) => expect.closeTo(size, 9)));
});

test("the poles of a long cascade are those of its stages", async () => {
  const engine = await engineWith(`model Cascade
    Real h[120](each start = 1, each fixed = true);
  equation
    for k in 1:120 loop
      der(h[k]) = (if k > 1 then h[k - 1] else 0) - (1 + k/100)*h[k];
    end for;
  end Cascade;`);
  expect(engine.linearize({}).poles).toEqual(near(Array.from({ length: 120 }, (_, k) => [-1.01 - k / 100, 0])));
});

test("the poles of a pipe with flow and diffusion are real", async () => {
  const engine = await engineWith(`model Pipe
    Real c[60](each start = 1, each fixed = true);
  equation
    for k in 1:60 loop
      der(c[k]) = 10*(if k > 1 then c[k - 1] else 0) - 11*c[k] + (if k < 60 then c[k + 1] else 0);
    end for;
  end Pipe;`);
  const pole = (k) => [-11 + 2 * Math.sqrt(10) * Math.cos((k * Math.PI) / 61), 0];
  expect(engine.linearize({}).poles).toEqual(near(Array.from({ length: 60 }, (_, k) => pole(k + 1))));
});

/** Stores of different sizes in a row, with `u` held at the first one's side and the far end closed. */
const rod = (rate) => `model Rod
  input Real u;
  Real x[100](each start = 0, each fixed = true), flows[101];
equation
  flows[101] = 0;
  for k in 1:100 loop
    flows[k] = ((if k > 1 then x[k - 1] else u) - x[k])/(1 + mod(k, 5));
    der(x[k]) = ${rate}*(flows[k] - flows[k + 1]);
  end for;
end Rod;`;

/** The gain from `u` to a store, by walking back from the closed end. */
function gainOfRod(store, frequency) {
  let [x, flow, wanted] = [[1, 0], [0, 0], 0];
  for (let k = 100; k > 0; k--) {
    if (k === store) wanted = Math.hypot(...x);
    flow = [flow[0] - frequency * x[1], flow[1] + frequency * x[0]];
    x = x.map((part, axis) => part + (1 + (k % 5)) * flow[axis]);
  }
  return wanted / Math.hypot(...x);
}

test.each([
  [1e4, 50],
  [1e4, 100],
  [1e-4, 100],
])("a rod with the rate %d has its response at store %d", async (rate, store) => {
  const system = (await engineWith(rod(rate))).linearize({ from: ["u"], to: [`x[${store}]`] });
  const { frequency, gain } = system.response;
  const ratios = frequency.flatMap((at, k) => (at < 10 * rate ? gain[k] / gainOfRod(store, at / rate) : []));
  expect(ratios.length).toBeGreaterThan(100);
  expect(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(1e-5);
  // Each store on the way contributes its rate over its resistance.
  const decades = store * Math.log10(rate) - (store / 5) * Math.log10(120);
  expect(Math.log10(system.gain) + (system.gainDecades ?? 0)).toBeCloseTo(decades, 8);
});

test("a model gets the eigenvectors of a matrix whose rows had to be reordered", async () => {
  const engine = await engineWith(`model M
    function eig
      input Real A[3, 3];
      output Real re[3], im[3], V[3, 3];
    protected
      Real copy[3, 3] = A, left[1, 1], work[36];
      Integer info;
    external "FORTRAN 77" dgeev("N", "V", 3, copy, 3, re, im, left, 1, V, 3, work, 36, info);
    end eig;
    Real A[3, 3] = [1, 0, 0; 4, 2, 0; 5, 6, 3], re[3], im[3], V[3, 3];
    Real error = max(abs(A*V - V*diagonal(re))), size = sum(V.^2), roots = product(re);
  equation
    (re, im, V) = eig(A);
  end M;`);
  const values = finished(engine.compile()).values(["error", "size", "roots"]);
  expect(values.map((column) => [column[0]])).toEqual(near([[0], [3], [6]]));
});
