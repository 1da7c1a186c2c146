import { expect, test } from "vitest";
import { shareOut } from "../api/index.ts";
import { completed } from "./study-support.ts";
import { DECAY, engineWith } from "./support.ts";

const FINAL = { measure: "final value", variable: "x" };
const RATE = { name: "k", distribution: "normal", mean: 2, deviation: 0.2 };
const START = { name: "x.start", distribution: "uniform", low: 1, high: 3 };

test("each run is the solution for its draws, which follow their distributions", async () => {
  const engine = await engineWith(DECAY);
  const question = { vary: [RATE, START], runs: 4000, measurements: [FINAL, { ...FINAL, variable: "k", atMost: 2.2 }] };
  const { answer, confirmed } = completed(engine.sample(question));
  const [[k, start], [x, rate]] = [answer.parameters, answer.spreads];
  expect(confirmed).toBe(true);
  expect(Math.max(...x.values.map((value, run) => Math.abs(value / start[run] / Math.exp(-k[run]) - 1)))).toBeLessThan(
    1e-4,
  );
  expect([rate.mean, rate.deviation]).toEqual([expect.closeTo(2, 1.7), expect.closeTo(0.2, 1.8)]);
  expect(x.mean).toBeCloseTo(2 * Math.exp(-2 + 0.02), 1.8);
  const correlation =
    k.reduce((sum, value, run) => sum + (value - 2) * (start[run] - 2), 0) / 4000 / 0.2 / Math.sqrt(1 / 3);
  expect(Math.abs(correlation)).toBeLessThan(0.05);
  expect(rate.meets.share).toBeCloseTo(0.8413, 1.4);
  expect(rate.meets.interval[1] - rate.meets.interval[0]).toBeCloseTo(
    2 * 1.96 * Math.sqrt((0.8413 * 0.1587) / 4000),
    2.7,
  );
  expect(x.histogram.counts.reduce((sum, count) => sum + count)).toBe(4000);
});

test("a band holds the quantiles of the runs", async () => {
  const { answer } = completed((await engineWith(DECAY)).sample({ vary: [START], runs: 201, curves: ["x"] }));
  const starts = answer.parameters[0].toSorted();
  const row = answer.time.indexOf(0.5);
  const { least, low, median, high, greatest } = answer.bands[0];
  expect([least, low, median, high, greatest].map((edge) => edge[row])).toEqual(
    [0, 5, 100, 195, 200].map((rank) => expect.closeTo(starts[rank] / Math.E, 4)),
  );
});

test("a seed repeats the draws, whatever else is varied and however many runs there are", async () => {
  const engine = await engineWith(DECAY);
  const draws = (vary, runs, seed) =>
    completed(engine.sample({ vary, runs, seed, measurements: [FINAL] }))
      .answer.parameters.at(-1)
      .slice(0, 3);
  expect(draws([START, RATE], 9, 7)).toEqual(draws([RATE], 3, 7));
  expect(draws([RATE], 3, 8)).not.toEqual(draws([RATE], 3, 7));
});

test("failed runs are counted, and do not meet a limit", async () => {
  const engine = await engineWith(DECAY.replace("equation", 'equation assert(k < 2.1, "too fast");'));
  const { answer, failedRuns, diagnostics } = completed(
    engine.sample({ vary: [RATE], runs: 100, measurements: [{ ...FINAL, atMost: 9 }] }),
  );
  const failing = answer.parameters[0].map((k) => k >= 2.1);
  expect(answer.spreads[0].values.map(Number.isNaN)).toEqual(failing);
  expect(failedRuns).toBe(failing.filter(Boolean).length);
  expect(answer.spreads[0].meets.share).toBeCloseTo(1 - failedRuns / 100, 12);
  expect(diagnostics[0].text).toMatch(new RegExp(`${failedRuns} of 100 runs failed.*too fast`, "s"));
});

test("runs are made finer where the default tolerance would be wrong", async () => {
  const text = `model Orbit parameter Real e = 0.8;
    Real x(start = 1 - e, fixed = true), y(start = 0, fixed = true), u(start = 0, fixed = true), v(start = sqrt((1 + e)/(1 - e)), fixed = true);
    equation der(x) = u; der(y) = v; der(u) = -x/(x^2 + y^2)^1.5; der(v) = -y/(x^2 + y^2)^1.5;
    annotation(experiment(StopTime = ${40 * Math.PI})); end Orbit;`;
  const engine = await engineWith(text);
  const question = {
    vary: [{ name: "e", distribution: "uniform", low: 0.7, high: 0.9 }],
    runs: 10,
    measurements: [{ ...FINAL, variable: "y" }],
  };
  const error = (quick) =>
    Math.max(...completed(engine.sample({ ...question, quick })).answer.spreads[0].values.map(Math.abs));
  expect(error(true)).toBeGreaterThan(0.01);
  expect(error(false)).toBeLessThan(1.5e-3);
});

test("helpers give the same answer, also if one fails and one never answers", async () => {
  const question = { vary: [RATE], runs: 3000, measurements: [FINAL], curves: ["x"] };
  const [study, other] = [(await engineWith(DECAY)).sample(question), (await engineWith(DECAY)).sample(question)];
  let performed = 0;
  const helpers = [
    async (batch) => {
      performed++;
      await new Promise((resolve) => setTimeout(resolve));
      return other.perform(batch);
    },
    () => Promise.reject(new Error("gone")),
    () => new Promise(() => {}),
  ];
  const shared = await shareOut(study, helpers, () => {});
  expect(performed).toBeGreaterThan(0);
  expect(shared).toEqual(completed((await engineWith(DECAY)).sample(question)));
});

test("a map holds the measure at each pair of values, also where a parameter is zero", async () => {
  const axes = { x: { name: "k", low: 0, high: 2, count: 3 }, y: { name: "x.start", low: 1, high: 2, count: 2 } };
  const { answer } = completed(
    (await engineWith(DECAY)).map({ ...axes, measurement: { measure: "mean", variable: "x" } }),
  );
  const means = [1, 1 - Math.exp(-1), (1 - Math.exp(-2)) / 2];
  expect([...answer.values]).toEqual(
    [...means, ...means.map((mean) => 2 * mean)].map((mean) => expect.closeTo(mean, 4)),
  );
});

test("a later study follows other parameters and other files", async () => {
  const engine = await engineWith(DECAY);
  const question = { vary: [{ ...START, high: 1 }], runs: 1, measurements: [FINAL] };
  const last = (parameters) => completed(engine.sample(question, undefined, parameters)).answer.spreads[0].mean;
  expect([last({}), last({ k: "1" }), last({ k: "3" }), last({})]).toEqual(
    [2, 1, 3, 2].map((k) => expect.closeTo(Math.exp(-k), 4)),
  );
  const begun = engine.sample(question);
  engine.setFiles([{ path: "test.mo", text: DECAY.replace("-k*x", "k") }]);
  expect(last({})).toBeCloseTo(3, 4);
  expect(begun.advance().diagnostics[0].message).toContain("the files have changed");
});

const HUM = "model Hum parameter Real a = 1; Real y = a*sin(100*Modelica.Constants.pi*time); end Hum;";
const AMPLITUDE = { name: "a", distribution: "uniform", low: 1, high: 2 };

test("a measure that no rows resolve is taken of the solution", async () => {
  const question = {
    vary: [AMPLITUDE],
    runs: 3,
    settings: { stopTime: 4 },
    measurements: [{ measure: "rms", variable: "y" }],
  };
  const { answer } = completed((await engineWith(HUM)).sample(question));
  expect([...answer.spreads[0].values]).toEqual(
    [...answer.parameters[0]].map((a) => expect.closeTo(a * Math.SQRT1_2, 3)),
  );
});

test("a band reaches the peaks of a wave that even rows would miss, and says that it lacks swings", async () => {
  const question = { vary: [AMPLITUDE], runs: 3, settings: { stopTime: 80 }, curves: ["y"] };
  const { answer, diagnostics } = completed((await engineWith(HUM)).sample(question));
  expect(Math.max(...answer.bands[0].greatest)).toBeCloseTo(Math.max(...answer.parameters[0]), 2);
  expect(diagnostics.map(({ code }) => code)).toEqual(["aliased"]);
});
