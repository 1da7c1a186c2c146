import { expect, test } from "vitest";
import { bounce, completed, grid, noise, SPRING, swing, valuesOf } from "./study-support.ts";
import { DECAY, engineWith } from "./support.ts";

function signal(variable, time, solution, deviation, seed = 1) {
  const draw = noise(seed);
  return { variable, time, values: time.map((t) => solution(t) + deviation * draw()) };
}

const named = (...names) => names.map((name) => ({ name }));
const fitted = (engine, vary, data, parameters) =>
  completed(engine.fit({ vary, experiments: [{ data }] }, undefined, parameters));

function expectTruth({ answer, confirmed }, truth) {
  expect(confirmed).toBe(true);
  for (const { name, value, standardError } of answer.parameters) {
    expect(Math.abs(value - truth[name]), name).toBeLessThan(4 * standardError);
    expect(standardError, name).toBeLessThan(0.03 * Math.abs(truth[name]));
  }
}

test("a straight line gets the estimates and errors of linear regression", async () => {
  const engine = await engineWith("model Line parameter Real a = 1, b = 1; Real y = a + b*time; end Line;");
  const data = [{ variable: "y", time: [0, 1, 2, 3, 4, 5], values: [-1, 0.9, 3.2, Number.NaN, 6.8, 9.1] }];
  const { answer } = fitted(engine, named("a", "b"), data);
  const [sxx, sxy, syy] = [17.2, 34.4, 68.9];
  const variance = (syy - (sxy * sxy) / sxx) / 3;
  const [a, b] = answer.parameters;
  expect([a.value, b.value]).toEqual([expect.closeTo(-1, 5), expect.closeTo(2, 5)]);
  expect(b.standardError).toBeCloseTo(Math.sqrt(variance / sxx), 6);
  expect(a.standardError).toBeCloseTo(Math.sqrt(variance * (1 / 5 + 2.4 ** 2 / sxx)), 6);
  expect((b.interval[1] - b.value) / b.standardError).toBeCloseTo(3.182, 2);
  expect(answer.correlations[0][1]).toBeCloseTo(-2.4 / Math.sqrt(46 / 5), 6);
  expect(answer.rms).toBeCloseTo(Math.sqrt((3 * variance) / 5), 6);
});

test("exact data give the parameters to many digits", async () => {
  const data = [signal("x", grid(200, 10), (t) => swing(t, { k: 33, d: 0.4, x0: 0.7 }), 0)];
  const { answer } = fitted(await engineWith(SPRING), named("k", "d", "x.start"), data);
  expect(Object.values(valuesOf(answer))).toEqual([33, 0.4, 0.7].map((value) => expect.closeTo(value, 5)));
  expect(answer.remarks).toEqual([]);
});

test.each([
  [1, 5],
  [400, 0.01],
  [3000, 20],
  [0.1, 0],
])("a swing is found from the poor start k = %d, d = %d", async (k, d) => {
  const data = [signal("x", grid(400, 10), (t) => swing(t, { k: 90, d: 0.2 }), 0.05)];
  const progress = fitted(await engineWith(SPRING), named("k", "d"), data, { k: `${k}`, d: `${d}` });
  expectTruth(progress, { k: 90, d: 0.2 });
});

test("a ball is fitted through its impacts", async () => {
  const text = `model Ball parameter Real e(min = 0, max = 1) = 0.5, g = 5;
    Real h(start = 1, fixed = true), v(start = 0, fixed = true);
    equation der(h) = v; der(v) = -g; when h < 0 then reinit(v, -e*pre(v)); end when; end Ball;`;
  const data = [signal("h", grid(300, 4), (t) => bounce(t, { e: 0.85, g: 9.81, h0: 2 })[0], 0.02)];
  expectTruth(fitted(await engineWith(text), named("e", "g", "h.start"), data), { e: 0.85, g: 9.81, "h.start": 2 });
});

test("a dead time is fitted, for which there are no exact derivatives", async () => {
  const text = `model Lag parameter Real L(min = 0.01, max = 3) = 0.2, T = 1; Real y(start = 0, fixed = true);
    equation T*der(y) + y = delay(if time > 0.5 then 1 else 0, L); end Lag;`;
  const data = [signal("y", grid(200, 6), (t) => 1 - Math.exp(-Math.max(t - 1.3, 0) / 0.6), 0.01)];
  expectTruth(fitted(await engineWith(text), named("L", "T"), data), { L: 0.8, T: 0.6 });
});

test("the 95 % intervals cover the truth in about 95 % of seeded trials", async () => {
  const engine = await engineWith(DECAY.replace("Real y = x;", "Real y = 1000*x*x;"));
  const truth = { k: 1.5, "x.start": 2 };
  const decay = (t) => 2 * Math.exp(-1.5 * t);
  let covered = 0;
  for (let seed = 1; seed <= 400; seed++) {
    // Every second trial has a further signal, in another unit and with other noise.
    const data = [signal("x", grid(seed % 2 ? 8 : 40, 2), decay, 0.05, seed)];
    if (seed % 2 === 0) data.push(signal("y", grid(30, 1.5), (t) => 1000 * decay(t) ** 2, 400, 1000 + seed));
    for (const { name, interval } of fitted(engine, named("k", "x.start"), data).answer.parameters)
      covered += interval[0] < truth[name] && truth[name] < interval[1];
  }
  expect(Math.abs(covered / 800 - 0.95)).toBeLessThan(0.025);
});

test("it says when the data cannot tell parameters apart, and leaves them near their start", async () => {
  const engine = await engineWith(
    SPRING.replace("m*der(v) = -k*x - d*v", "der(v) = -k/m*x - d*v").replace(
      "Real x",
      "parameter Real idle = 1; Real x",
    ),
  );
  const data = [signal("x", grid(200, 10), (t) => swing(t, { k: 33, d: 0.4 }), 0.01)];
  const { answer } = fitted(engine, named("m", "k", "d", "idle"), data);
  expect(answer.remarks).toEqual([
    expect.stringContaining("nothing about idle"),
    expect.stringContaining("cannot tell m and k apart"),
  ]);
  expect(answer.parameters.map(({ standardError }) => standardError !== undefined)).toEqual([
    false,
    false,
    true,
    false,
  ]);
  const { m, k, d, idle } = valuesOf(answer);
  expect([k / m, d, idle]).toEqual([expect.closeTo(33, 1), expect.closeTo(0.4, 2), 1]);
  expect(Math.abs(Math.log(m))).toBeLessThan(0.5);
});

test("a bound holds, and the other parameters are the best there", async () => {
  const engine = await engineWith("model Line parameter Real a = 1, b = 1; Real y = a + b*time; end Line;");
  const data = [signal("y", grid(21, 2), (t) => 3 * t, 0)];
  const { answer } = fitted(engine, [{ name: "a" }, { name: "b", high: 2.5 }], data);
  expect(valuesOf(answer)).toEqual({ a: expect.closeTo(0.5, 3), b: 2.5 });
  expect(answer.remarks).toEqual([
    expect.stringContaining("b has stopped at its bound"),
    expect.stringContaining("pattern"),
  ]);
});

test("experiments may have parameters and measured inputs of their own", async () => {
  const text = `model Heater input Real u; parameter Real gain = 1, T = 1, outside = 0; Real y(start = 0, fixed = true);
    equation T*der(y) = gain*u + outside - y; end Heater;`;
  const ramp = [
    { variable: "u", time: [0, 5], values: [0, 5] },
    signal("y", grid(50, 5), (t) => 3 * (t - 0.4 * (1 - Math.exp(-t / 0.4))), 0.01),
  ];
  const { time, values } = signal("y", grid(50, 2), (t) => 13 + (4 - 13) * Math.exp(-t / 0.4), 0.01, 2);
  const file = { path: "b.csv", text: `time,y,u,outside\n${time.map((t, k) => `${t},${values[k]},1,10\n`).join("")}` };
  const experiments = [{ data: ramp }, { data: file, parameters: { "y.start": "4" } }];
  const progress = completed((await engineWith(text)).fit({ vary: named("gain", "T"), experiments }));
  expectTruth(progress, { gain: 3, T: 0.4 });
  expect(progress.answer.signals.map(({ experiment, rms }) => [experiment, rms])).toEqual([
    [0, expect.closeTo(0.01, 2)],
    [1, expect.closeTo(0.01, 2)],
  ]);
});

test("curves whose distance from the data overflows fail the fit", async () => {
  const engine = await engineWith("model M parameter Real a = 1; Real y = 1e200*(1 + a*a); end M;");
  const study = engine.fit({ vary: named("a"), experiments: [{ data: [signal("y", grid(5, 1), (t) => t, 0)] }] });
  expect(study.advance().diagnostics[0].message).toContain("too far from the data");
});

test("slices give the same answer, and show it on the way", async () => {
  const engine = await engineWith(SPRING);
  const question = {
    vary: named("k", "d"),
    experiments: [{ data: [signal("x", grid(99, 10), (t) => swing(t, { k: 28, d: 1 }), 0.01)] }],
  };
  const study = engine.fit(question);
  const answers = [];
  for (let progress = { status: "running" }; progress.status === "running"; ) {
    progress = study.advance(0);
    if (progress.answer) answers.push(progress.answer);
  }
  expect(answers[0].rms).toBeGreaterThan(5 * answers.at(-1).rms);
  expect(answers.at(-1)).toEqual(completed(engine.fit(question)).answer);
});

test.each([
  [named("kk"), "x", [0, 1], "no parameter 'kk'"],
  [named("x"), "x", [0, 1], "its start value is 'x.start'"],
  [named("k", "k"), "x", [0, 1], "varied twice"],
  [[{ name: "k", low: 2, high: 1 }], "x", [0, 1], "leave no room"],
  [named("k"), "z", [0, 1], "no variable z"],
  [named("k"), "x", [1, 0], "goes back"],
  [named("k"), "x", [-1, 0], "before the run does"],
  [named("k", "x.start"), "x", [1], "fewer points"],
])("a wrong question is refused: %j, %s, %j", async (vary, variable, time, message) => {
  const engine = await engineWith(DECAY);
  expect(() => engine.fit({ vary, experiments: [{ data: [{ variable, time, values: time }] }] })).toThrow(message);
});

test("single readings of one variable count alike, as in ordinary least squares", async () => {
  const engine = await engineWith("model Ohm parameter Real R = 1, I = 1; Real v = R*I; end Ohm;");
  const readings = [
    [0.01, 0.005],
    [1, 2.01],
    [2, 3.98],
    [3, 6.02],
    [4, 7.99],
  ];
  const experiments = readings.map(([I, v]) => ({
    parameters: { I: `${I}` },
    data: [{ variable: "v", time: [1], values: [v] }],
  }));
  const sum = (term) => readings.reduce((total, [I, v]) => total + term(I, v), 0);
  expect(valuesOf(completed(engine.fit({ vary: named("R"), experiments })).answer).R).toBeCloseTo(
    sum((I, v) => I * v) / sum((I) => I * I),
    5,
  );
});

test("a short signal beside a long one gets an interval from its own noise", async () => {
  const engine = await engineWith(DECAY.replace("Real y = x;", "parameter Real b = 1; Real y = b*time;"));
  let covered = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const data = [
      signal("x", grid(8, 6), (t) => Math.exp(-t / 2), 0.03, seed),
      signal("y", grid(60, 6), (t) => 3 * t, 0.01, 1000 + seed),
    ];
    for (const [k, { interval }] of fitted(engine, named("k", "b"), data).answer.parameters.entries())
      covered += interval[0] < [0.5, 3][k] && [0.5, 3][k] < interval[1];
  }
  expect(Math.abs(covered / 400 - 0.95)).toBeLessThan(0.035);
});

test.each([
  [10, 20],
  [66, 20],
  [50, 30],
])("from k = %d, the frequency that the points resolve wins over its alias", async (k, truth) => {
  const data = [signal("x", grid(21, 10), (t) => swing(t, { k: truth, d: 0.3 }), 0.02)];
  const { answer } = fitted(await engineWith(SPRING), named("k", "d"), data, { k: `${k}` });
  expect(valuesOf(answer).k).toBeCloseTo(truth, 0);
});

test("empty cells of a file are left out, and other text is refused", async () => {
  const engine = await engineWith(DECAY);
  const withCell = (cell) =>
    engine.fit({
      vary: named("k"),
      experiments: [{ data: { path: "d.csv", text: `time,x,y\n0,1,\n1,${cell},0.5\n2,0.25,NaN\n` } }],
    });
  expect(valuesOf(completed(withCell("")).answer).k).toBeCloseTo(Math.LN2, 5);
  expect(() => withCell("about 0.5")).toThrow("line 3");
});
